"""The contract itself, with no database."""

import ast
from importlib import import_module
from pkgutil import resolve_name

import pytest

from agents.contracts.clauses import Clause, amended
from agents.contracts.learning import subject_of
from agents.contracts.rules import built_in
from agents.contracts.terms import Terms
from agents.contracts.vetting import vetted
from agents.deliverables.types import deliverable_type
from agents.drafting.row_drafts import row_drafts
from agents.registers.catalogue import register_type, register_types
from agents.registers.findings import Finding
from agents.registers.rules import Rule
from orprogram.errors import Refused
from tests.paths import ROOT

PLAN = deliverable_type("staffing_plan")
HEADCOUNT = {"type": "staffing_plan", "place": "Headcount"}


def terms(*clauses, workstream="operations", **more):
    made = (Clause(key=f"AMD-00{n}", **each) for n, each in enumerate(clauses, 1))
    return Terms(workstream, 2, tuple(made), **more)


def raised_by_the_checks():
    """Each rule's name that the checks of a model's answer put in a finding, read from their source."""
    for folder in ("drafting", "reviewing", "talks"):
        for path in (ROOT / "agents" / folder).glob("*.py"):
            names = vars(import_module(f"agents.{folder}.{path.stem}"))
            for call in (
                each for each in ast.walk(ast.parse(path.read_text())) if isinstance(each, ast.Call)
            ):
                given = [*call.args[:1], *(each.value for each in call.keywords if each.arg == "term")]
                if ast.unparse(call.func).endswith(("Finding", "defect", "fault")):
                    values = (getattr(each, "value", None) or names.get(ast.unparse(each)) for each in given)
                    yield from (each for each in values if isinstance(each, str) and each.isupper())


@pytest.mark.parametrize("rule", built_in().values(), ids=built_in())
def test_every_rule_names_the_code_that_enforces_it(rule):
    assert rule.checks
    for check in map(resolve_name, rule.checks):
        assert check.id == rule.key if isinstance(check, Rule) else callable(check)


def test_every_finding_of_a_draft_has_a_rule_and_every_rule_a_finding():
    raised = set(raised_by_the_checks()) | {each for key in row_drafts() for each in register_type(key).rules}
    guardrails = {rule for each in register_types().values() for rule in each.rules if rule.startswith("G-")}
    # A canary has a score and no finding, and ALARM is chosen as its finding is made.
    assert raised | guardrails | {"CANARY", "ALARM"} == set(built_in())


def test_a_drafted_registers_guardrails_are_in_its_specialists_contract():
    for key in row_drafts():
        assert set(register_type(key).rules) <= set(Terms(deliverable_type(key).workstream).rules)
    assert "G-HSE-3" not in Terms("operations").rules


@pytest.mark.parametrize(
    ("clause", "sound", "faulty"),
    [
        ({"change": "forbid", "text": "as needed"}, "It has neededness.", "Hire AS\u00a0nee\u200bded."),
        ({"change": "forbid", "text": "as needed"}, "Hire now.", "Hire [[assume:as needed|pace]]."),
        (
            {"change": "require", "text": "relief cover"},
            "Relief cover is planned.",
            "[[assume:2|relief cover]]",
        ),
        ({"change": "least_words", "limit": 6}, "a b c d e [[fact:x.y]]", "a b [[assume:2|c d e f g h]]"),
        ({"change": "most_assumptions", "limit": 1}, "[[assume:1|a]]", "[[assume:1|a]] [[ Share :x.y|5%|b]]"),
        ({"change": "source", "text": "staffing"}, "[[sum:staffing|fte]]", "staffing [[assume:staffing|x]]"),
    ],
)
def test_an_added_rule_is_checked_where_it_holds(clause, sound, faulty):
    contract = terms(clause | HEADCOUNT)

    def broken(text, heading="headcount", kind=PLAN):
        found = contract.judge(kind, {"sections": [{"heading": heading, "text": text}]}, [])
        return [(each.rule, each.kind, each.field) for each in found]

    assert broken(faulty) == [("AMD-001", "defect", "Headcount")]
    assert broken(sound) == broken(faulty, PLAN.outline[1].title) == []
    assert callable(resolve_name(contract.rules["AMD-001"].checks[0]))


def test_wording_is_checked_in_the_cells_of_rows():
    contract = terms(
        {"change": "forbid", "text": "TBD"}, {"change": "least_words", "limit": 9}, workstream="hse"
    )
    found = contract.judge(
        deliverable_type("risks"), {"rows": [{"controls": "Guards"}, {"controls": "tbd"}]}, []
    )
    assert [(each.rule, each.row, each.field) for each in found] == [("AMD-001", 2, "controls")]


@pytest.mark.parametrize("rule", built_in().values(), ids=built_in())
def test_only_tiers_2_and_3_yield_whatever_is_stored_or_suspended(rule):
    finding = Finding(rule.finding or rule.key, "defect", term=rule.key)
    suspended = terms(workstream=rule.of, suspended=frozenset(range(4)))
    relaxed = terms({"change": "relax", "rule": rule.key}, workstream=rule.of)
    for contract in (suspended, relaxed):
        assert contract.judge(PLAN, {}, [finding])[0].kind == ("warning" if rule.tier > 1 else "defect")


def test_a_suspension_reaches_only_its_tier_and_is_kept_from_the_model():
    contract = terms(suspended=frozenset({3}))
    found = contract.judge(
        PLAN, {}, [Finding("FILLER", "defect"), Finding("SCHEMA", "defect", term="MARKUP")]
    )
    assert [each.kind for each in found] == ["defect", "warning"]
    assert contract.block == terms().block


@pytest.mark.parametrize(
    ("clause", "field", "why"),
    [
        ({"change": "relax", "rule": "invented"}, "rule", "can never be weakened"),
        ({"change": "relax", "rule": "SOURCE"}, "rule", "can never be weakened"),
        ({"change": "repeal", "rule": "SOURCE"}, "rule", "is not one of: AMD-001"),
        ({"change": "remind", "rule": "G-HSE-1", "text": "x"}, "rule", "is not one of"),
        ({"change": "forbid", "text": "?!"}, "text", "Give the wording"),
        ({"change": "forbid", "text": "x", "tier": 0}, "tier", "tier 2 or 3"),
        ({"change": "forbid", "text": "x", "limit": 3}, "limit", "no use"),
        ({"change": "least_words"}, "limit", "Give a number"),
        ({"change": "require", "text": "x", "type": "staffing_plan"}, "place", "Name one of: Headcount"),
        ({"change": "require", "text": "x", "type": "risks"}, "type", "is not one of"),
        ({"change": "forbid", "text": " as  needed"}, "", "AMD-001 already says"),
        ({"change": "require", "text": "Hire as needed", **HEADCOUNT}, "", "could meet both"),
    ],
)
def test_a_clause_that_cannot_be_enforced_is_refused(clause, field, why):
    with pytest.raises(Refused, match=why) as refusal:
        vetted(Clause(**clause), terms({"change": "forbid", "text": "as needed", "tier": 2}))
    assert (refusal.value.field or "") == field


def test_a_repealed_rule_takes_its_guidance_along():
    before = terms(
        {"change": "forbid", "text": "x"},
        {"change": "remind", "rule": "AMD-001", "text": "Mind it."},
        {"change": "example", "rule": "SOURCE", "text": "Like so."},
    )
    assert "  Mind it." in before.block
    assert [each.key for each in amended(before.clauses, [Clause(change="repeal", rule="AMD-001")])] == [
        "AMD-003"
    ]


def test_a_gap_is_of_the_kind_that_it_names_first_or_else_of_its_type():
    assert subject_of("Was the licence granted, and at what cost?", "sop") == "permits"
    assert subject_of("It is too thin.", "staffing_plan") == "the Staffing plan"
