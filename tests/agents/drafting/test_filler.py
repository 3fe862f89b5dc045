"""What a small real model wrote when it had no answer."""

import json

import pytest

from agents.specialists.asset_management.drafts import FMECA
from agents.specialists.hse.drafts import THEMES
from orprogram.llm.loops import is_looping
from tests.agents.drafting.test_protocol import PUMP, TEXT, WEAR, Drafting, defects, failure, risk

SENTENCE = "A person must know and be able to do the following."
STEP = "Identify the competencies that the crew must hold."


def numbered(text, count):
    return " ".join(f"{number}. {text}" for number in range(1, count + 1))


@pytest.mark.parametrize(
    ("text", "looping"),
    [
        (f"{SENTENCE} " * 15, True),
        (numbered(STEP, 15) + " 16", True),
        ('{"rows": [' + json.dumps(failure(PUMP)) * 7, True),
        ('{"rows": [' + " " * 700, True),
        ('{"severity": 1' + "0" * 700, True),
        (f"{SENTENCE} " * 4, False),
        (f"{SENTENCE} " * 15 + "Then the lead signs the record.", False),
        (json.dumps([failure(f"300-PU-{number:03d}") for number in range(50)])[:-9], False),
        ("", False),
    ],
    ids=["sentence", "list", "row", "blanks", "digits", "brief", "recovered", "like pumps", "nothing"],
)
def test_a_loop_is_told_from_long_work(text, looping):
    assert is_looping(text) is looping


def test_a_loop_is_a_defect_and_not_work_that_is_too_large():
    drafting = Drafting("staffing_plan")

    steps = [drafting.take(f"{SENTENCE} " * 20, "truncated") for _attempt in range(3)]

    assert [(each.outcome, defects(each)) for each in steps] == [("rejected", ["FILLER"])] * 3
    assert steps[-1].impasse == "defects"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{asked}", ["FILLER"]),
        ("{heading}: {asked} Briefly.", ["FILLER"]),
        (f"{SENTENCE} {STEP} {SENTENCE} {STEP}", ["FILLER"]),
        (numbered(STEP, 3), ["FILLER"]),
        ("{asked} The plant superintendent settles it.", []),
        (f"{SENTENCE} {TEXT} {STEP} The lead signs each record of it. {SENTENCE}", []),
        ("Open the valve. Wait. Open the valve. Wait.", []),
    ],
)
def test_a_section_must_say_something_of_its_own(text, expected):
    drafting = Drafting("staffing_plan")
    first = drafting.form.brief.kind.outline[0]

    step = drafting.prose({first.title: text.format(heading=first.title, asked=first.guidance)})

    assert defects(step) == expected


def test_of_two_sections_with_one_text_the_later_is_the_copy():
    drafting = Drafting("staffing_plan")
    first, second = drafting.scope[:2]

    step = drafting.prose({first: SENTENCE, second: SENTENCE})

    assert [(each.rule, each.field) for each in step.findings] == [("FILLER", second)]


@pytest.mark.parametrize(
    "cells",
    [
        {"effect": WEAR},
        {"effect": "bearing"},
        {"component": "Component"},
        {"effect": FMECA.example["effect"]},
    ],
    ids=str,
)
def test_a_cell_must_not_copy_another_or_the_schema(cells):
    step = Drafting("fmeca").rows(failure(PUMP, **cells))

    assert [(each.rule, each.field) for each in step.findings if each.kind == "defect"] == [
        ("FILLER", *cells)
    ]


def test_a_hazard_must_not_be_the_description_of_its_theme():
    assert defects(Drafting("risks").rows(risk("site", hazard=THEMES["site"]))) == ["FILLER"]


def test_a_row_that_is_written_twice_enters_the_register_once():
    drafting = Drafting("risks")
    assert drafting.rows(risk("site"), risk("site", likelihood=3)).outcome == "passed"

    table = drafting.form.assemble(drafting.progress.answers(drafting.form), "a model")

    assert [row.likelihood for row in table if row.extra["theme"] == "site"] == [2, 3]


@pytest.mark.parametrize(
    ("words", "expected"),
    [("[schedule.commissioning_start]", ["SOURCE"]), ("[fact:workforce.crews]", ["SOURCE"]), ("[draft]", [])],
)
def test_a_reference_in_single_brackets_is_broken(words, expected):
    drafting = Drafting("staffing_plan")

    assert defects(drafting.prose({drafting.scope[0]: f"The plan works from {words}."})) == expected
