"""Which rules judged a gate. They have no version of their own, so their source is hashed."""

import hashlib
from collections.abc import Iterator
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

from orprogram.ledger.chain import digest
from orprogram.programs.models import Program

PACKAGES = (
    "agents.deliverables",
    "agents.drafting",
    "agents.readiness",
    "agents.registers",
    "agents.specialists",
    "governance.gates",
    "governance.queries",
    "orprogram.facts",
    "orprogram.work",
)
SOURCES = (".py", ".yaml", ".csv", ".md")


def _sources(folder: Traversable, start: str = "") -> Iterator[tuple[str, str]]:
    for each in folder.iterdir():
        if each.is_dir():
            yield from _sources(each, f"{start}{each.name}/")
        elif each.name.endswith(SOURCES):
            # A checkout on Windows has other line ends, and the same rules.
            yield start + each.name, hashlib.sha256(each.read_bytes().replace(b"\r\n", b"\n")).hexdigest()


def digest_of(folder: Traversable) -> str:
    return digest(dict(_sources(folder)))


@cache
def code_versions() -> dict[str, Any]:
    return {
        "product": version("orprogram"),
        "source_sha256": {package: digest_of(files(package)) for package in PACKAGES},
    }


def rules_of(program: Program) -> dict[str, Any]:
    return code_versions() | {
        "settings": program.policy.model_dump(mode="json"),
        "failure_modes": list(program.failure_modes.values("code", "mechanism", "cause")),
    }
