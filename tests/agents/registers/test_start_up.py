"""The rules of the systems, punch and checklist registers."""

import pytest

from agents.registers.checking import check
from agents.registers.context import Context
from orprogram.formats.tables import fold
from tests.agents.registers.support import TODAY, read, run

VERIFIED = {"status": "verified", "evidence": "Radio log", "verifier": "Hugo"}


def found(outcome):
    return [(each.kind, each.row, each.field) for each in outcome.findings]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([{"depends_on": "s-2"}, {}], []),
        ([{"depends_on": "S-9"}], [("defect", 2, "depends_on")]),
        ([{"depends_on": "S-1"}], [("defect", 2, "depends_on")]),
        (
            [{"depends_on": "S-2"}, {"depends_on": "S-3"}, {"depends_on": "S-2"}],
            [("defect", 3, "depends_on"), ("defect", 4, "depends_on")],
        ),
        ([{"area": ""}], [("defect", 2, "area")]),
        ([{"planned_energisation": "2027-01-05", "planned_custody_transfer": "2027-01-05"}], []),
        (
            [{"planned_energisation": "2027-01-05", "planned_custody_transfer": "2027-01-04"}],
            [("defect", 2, "planned_custody_transfer")],
        ),
        ([{"actual_commissioning": "2026-11-01"}], [("defect", 2, "actual_commissioning")]),
        ([{"actual_commissioning": "2026-12-21"}], []),
        ([{"actual_commissioning": "2026-12-22"}], [("defect", 2, "actual_commissioning")]),
        (
            [{"actual_mechanical_completion": "", "actual_energisation": "2026-12-01"}],
            [("defect", 2, "actual_mechanical_completion")],
        ),
        (
            [
                {"depends_on": "S-2", "planned_commissioning": "2027-01-04"},
                {"planned_commissioning": "2027-01-05"},
            ],
            [("defect", 2, "planned_commissioning")],
        ),
        (
            [{"depends_on": "S-2", "actual_commissioning": "2026-12-01"}, {}],
            [("warning", 2, "actual_commissioning")],
        ),
    ],
)
def test_systems(rows, expected):
    assert found(run("systems", *rows)) == expected


def test_systems_need_an_area_column():
    assert found(run("systems", {}, without=["area"])) == [("defect", None, "area")]


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ({"due_date": "2026-12-21"}, []),
        ({"due_date": "2026-12-20"}, [("alarm", 2, "due_date")]),
        ({"due_date": "2026-12-20", "cleared_by": "Ana"}, [("alarm", 2, "due_date")]),
        ({"due_date": "2026-12-20", "cleared_by": "Ana", "verified_by": "Hugo"}, []),
        ({"due_date": "2026-12-20", "category": "Cat B"}, []),
        ({"due_date": ""}, [("warning", 2, "due_date")]),
        ({"category": "D"}, [("defect", 2, "category")]),
        ({"cleared_by": "Tomás Vega", "verified_by": "tomas  VEGA"}, [("defect", 2, "verified_by")]),
        ({"verified_by": "Hugo"}, [("defect", 2, "cleared_by")]),
        ({"system": "s-1", "tag": "P-1"}, []),
        ({"system": "S-9"}, [("defect", 2, "system")]),
        ({"system": "S-1", "area": "Port"}, [("warning", 2, "area")]),
        ({"tag": "6in-PW-001"}, [("warning", 2, "tag")]),
    ],
)
def test_punch(row, expected):
    assert found(run("punch", row, systems=[{}], equipment=[{}])) == expected


def test_a_member_cannot_verify_their_own_work_under_another_name():
    reading = read("punch", {"cleared_by": "Ana Rojas", "verified_by": "ana@example.com"})
    assert found(check(reading, Context(TODAY))) == []
    people = {fold("Ana Rojas"): "ana", fold("ana@example.com"): "ana"}
    assert found(check(reading, Context(TODAY, people=people))) == [("defect", 2, "verified_by")]


@pytest.mark.parametrize(
    ("row", "fields"),
    [
        ({"status": ""}, []),
        ({"status": "Complete"}, []),
        (VERIFIED, []),
        ({"status": "verified"}, ["evidence", "verifier"]),
        ({"status": "not applicable", "verifier": "Hugo"}, ["evidence"]),
        (VERIFIED | {"verifier": "ana"}, ["verifier"]),
        (VERIFIED | {"verifier": "Ana", "done_by": "Hugo"}, []),
        ({"workstream": "Catering", "priority": ""}, ["workstream", "priority"]),
    ],
)
def test_checklist(row, fields):
    assert found(run("checklist", row)) == [("defect", 2, field) for field in fields]
