"""The one write path, held by reading the code: no action can forget its lock or its audit event."""

import ast

import pytest

from tests.paths import ROOT

PACKAGES = ("orprogram", "documents", "communications", "agents", "governance")
SOURCES = [
    path
    for package in PACKAGES
    for path in sorted((ROOT / package).rglob("*.py"))
    if "actions" in (path.stem, path.parent.name)
]


def functions():
    for path in SOURCES:
        for node in ast.parse(path.read_text()).body:
            if isinstance(node, ast.FunctionDef):
                yield node


def names_in(node):
    return {getattr(each, "id", None) or getattr(each, "attr", None) for each in ast.walk(node)}


USES = {}
for function in functions():
    USES.setdefault(function.name, set()).update(names_in(function))


def reaches(name):
    found, ahead = set(), [name]
    while ahead:
        new = USES.get(ahead.pop(), set()) - found
        found |= new
        ahead += new
    return found


TRANSACTIONS = sorted(name for name, used in USES.items() if "atomic" in used)


def test_the_actions_were_found():
    assert {"approve", "decide_gate", "start_program", "hand_in"} <= set(TRANSACTIONS)


@pytest.mark.parametrize("needed", [{"lock", "lock_installation"}, {"record", "record_for_installation"}])
def test_every_transaction_locks_and_leaves_an_event(needed):
    assert [name for name in TRANSACTIONS if not reaches(name) & needed] == []
