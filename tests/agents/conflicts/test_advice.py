from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest

from agents.conflicts.case import CONTINGENCY, Answer, Case, Held, Kind, Line, Stance
from agents.conflicts.options import advise, ruling
from agents.conflicts.report import decider, funding

LATE = Line(label="SP-1", workstream="asset_management", source="row 2", link="", mark="a", days_late=175)


def case(answers, **more):
    stances = [
        Stance(
            workstream=workstream, question="?", answer=answer or Answer(), source="said" if answer else ""
        )
        for workstream, answer in answers.items()
    ]
    fields = {"kind": Kind.ALARM, "crossing": "spares", "lines": [LATE], "limit": Decimal(200_000)}
    fields |= {"contingency": Held(CONTINGENCY, "420000", 1)} | more
    return Case(number="CF-1", program="P", title="", issue="", opened_on=date.min, stances=stances, **fields)


def offer(cost=None, days=None):
    return Answer("Yes.", True, None if cost is None else Decimal(cost), days)


NO = Answer("No.", False)


@pytest.mark.parametrize(
    ("assets", "contracts", "execution", "title"),
    [
        (NO, offer(450_000), NO, "Expedite the spares"),
        (offer(90_000), offer(450_000), NO, "Cover the gap from another source"),
        (offer(), offer(450_000), NO, "Expedite the spares"),
        (offer(0, days=30), offer(450_000), offer(0), "Expedite the spares"),
        (NO, NO, offer(0), "Move the start of commissioning"),
        (NO, None, NO, "Require a proposal from: Contracts and compliance"),
        (NO, NO, NO, "Change nothing, and manage the risk"),
    ],
)
def test_the_advice_is_the_least_delay_and_then_the_least_cost(assets, contracts, execution, title):
    answers = {"asset_management": assets, "contracts_compliance": contracts, "execution": execution}
    assert advise(case(answers)).recommended.title.casefold() == title.casefold()


@pytest.mark.parametrize(
    ("cost", "role", "words"),
    [
        ("200000", "manager", "200,000 is within"),
        ("200000.01", "director", "200,000.01 is within"),
        ("420000", "director", "420,000 is within"),
        ("450000", "director", "450,000 exceeds the remaining contingency of 420,000 by 30,000"),
    ],
)
def test_the_limit_and_the_contingency_are_exceeded_only_by_more(cost, role, words):
    priced = case({"contracts_compliance": offer(cost)})
    advice = advise(priced)
    assert decider(priced, advice) == role
    assert funding(priced, advice.recommended).startswith(words)


def test_an_unknown_contingency_is_not_taken_for_enough():
    priced = case({"contracts_compliance": offer(5)}, contingency=None)
    assert "could not be checked" in funding(priced, advise(priced).recommended)


@pytest.mark.parametrize(
    ("owner", "other", "value"),
    [
        ("300", "285", "300"),
        ("310", None, "310"),
        (None, "300", "300"),
        (None, None, "300"),
        (None, "285", None),
        ("", None, None),
    ],
)
def test_the_owner_rules_and_its_record_stands_unless_someone_upholds_another(owner, other, value):
    held = {"operations": owner, "execution": other}
    answers = {name: None if said is None else Answer("Said.", value=said) for name, said in held.items()}
    line = replace(LATE, workstream="execution", value="285", days_late=None)
    disputed = case(answers, kind=Kind.FACT, crossing="", lines=[line], owner="operations")
    ruled = ruling(replace(disputed, current=Held("workforce.total_fte", "300", 1)))
    assert (ruled and ruled.value) == value
