"""Which area a row counts against, what holds an area, and what it takes evidence to free."""

import pytest

from agents.readiness.areas import OWN_CRITERIA, SHARED_CRITERIA
from agents.readiness.clearing import clearings
from agents.readiness.plant import plant_of
from agents.specialists.execution.rows import PSSR_SECTIONS
from tests.agents.readiness.site import CRITERION, G3, site
from tests.agents.registers.support import read

VERIFIED = {"status": "verified", "evidence": "Radio log", "verifier": "Hugo"}
CLOSED = {"cleared_by": "Ana", "verified_by": "Hugo"}
# The mill needs water. Everything is in order.
PLANT = {
    "locations": [{"description": "Water"}, {"area": "Mill"}, {"parent": "L2"}, {"description": "Gatehouse"}],
    "equipment": [{"location": "L1"}, {"location": "L3"}, {"location": "L4"}],
    "systems": [{"area": "Water", "actual_commissioning": "2026-12-01"}, {"depends_on": "S-1"}],
    "pssr": [{"section": section, "area": area} for area in ("water", "Mill") for section in PSSR_SECTIONS],
    "sops": [{"equipment_tags": "P-1"}, {"equipment_tags": "P-2"}],
    "punch": [{"system": "S-1"} | CLOSED, {"system": "S-2"} | CLOSED, {"category": "B"}],
    "checklist": [{"area": "Water"} | VERIFIED, {"area": "Mill"} | VERIFIED, {"priority": "high"}],
    "hazop_actions": [{"area": "Mill", "status": "closed"}],
}


def table(type, *changes):
    return read(type, *changes).table


def rows(type, changes):
    return table(type, *(row | changes.get(number, {}) for number, row in enumerate(PLANT[type], 2)))


def plant(**changes):
    return site(*(rows(type, changes.get(type, {})) for type in PLANT))


def held(context):
    """The rows of these registers that hold each area."""
    found = {
        area.name: {
            (blocker.register, blocker.row)
            for criterion in (*OWN_CRITERIA, *SHARED_CRITERIA)
            if criterion.name != "Maintenance"
            for blocker in criterion.assess(context, G3, area=area).blockers
            if blocker.register in PLANT
        }
        for area in plant_of(context).areas.values()
    }
    return {name: blockers for name, blockers in found.items() if blockers}


@pytest.mark.parametrize(
    ("type", "row", "names"),
    [
        ("permits", {"area": "MILL "}, ["Mill"]),
        ("permits", {"area": "Mill; Water"}, ["Water", "Mill"]),
        ("permits", {}, []),
        ("permits", {"area": "Mil"}, []),
        ("permits", {"area": "Water; Mil"}, []),
        ("punch", {"system": "s-1", "tag": "P-2"}, ["Water"]),
        ("punch", {"system": "S-1", "area": "Mill"}, ["Mill"]),
        ("punch", {"tag": "P-2"}, ["Mill"]),
        ("spares", {"equipment_tag": "P-1"}, ["Water"]),
        ("spares", {"equipment_tag": "P-3"}, []),
        ("spares", {"equipment_tag": "P-9"}, []),
        ("sops", {"equipment_tags": "P-1; P-2"}, ["Water", "Mill"]),
        ("sops", {"equipment_tags": "P-1; P-3"}, []),
    ],
)
def test_a_row_takes_its_area_from_its_column_its_system_or_its_equipment(type, row, names):
    assert plant_of(plant()).names_of(table(type, row).rows[0]) == names


def test_areas_whose_names_look_alike_have_addresses_of_their_own():
    context = site(
        table("systems", {"area": "Area 1"}, {"area": "area-1"}, {"area": "選鉱"}, {"area": "Mill"})
    )
    slugs = [area.slug for area in plant_of(context).areas.values()]
    assert (len(set(slugs)), all(slugs), slugs[-1]) == (4, True, "mill")


OPEN = {"cleared_by": "", "verified_by": ""}
GAP = {"status": "GAP", "action": "Prove it", "owner": "Ana", "deadline": "2027-01-11"}


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, {}),
        ({"pssr": {13: GAP}}, {"Mill": {("pssr", 13)}}),
        ({"pssr": {13: GAP | {"needed_by": "G4"}}}, {"Mill": {("pssr", 13)}}),
        ({"pssr": {row: {"area": ""} for row in range(9, 16)}}, {"Mill": {("pssr", None)}}),
        ({"sops": {2: {"status": "draft"}}}, {"Water": {("sops", 2)}}),
        ({"sops": {3: {"equipment_tags": "P-3"}}}, {"Mill": {("sops", None)}}),
        ({"punch": {3: {"verified_by": "", "needed_by": "G4"}}}, {"Mill": {("punch", 3)}}),
        ({"punch": {2: OPEN}}, {"Water": {("punch", 2)}, "Mill": {("punch", 2)}}),
        ({"punch": {4: {"category": "A"}}}, {"Water": {("punch", 4)}, "Mill": {("punch", 4)}}),
        ({"checklist": {3: {"status": "done"}}}, {"Mill": {("checklist", 3)}}),
        ({"checklist": {3: {"status": "open", "needed_by": "G4"}}}, {}),
        ({"checklist": {3: {"area": "Water"}}}, {"Mill": {("checklist", None)}}),
        ({"systems": {2: {"actual_commissioning": ""}}}, {"Mill": {("systems", 2)}}),
        ({"systems": {3: {"actual_mechanical_completion": ""}}}, {"Mill": {("systems", 3)}}),
        ({"hazop_actions": {2: {"status": "open"}}}, {"Mill": {("hazop_actions", 2)}}),
    ],
)
def test_a_row_holds_its_own_area_and_no_other(changes, expected):
    assert held(plant(**changes)) == expected


def test_an_a_item_counts_under_process_safety_only_where_there_is_a_punch_list():
    def blocking(context):
        return {each.register for each in CRITERION["Process safety"].assess(context, G3).blockers}

    assert "punch" in blocking(plant(punch={2: OPEN}))
    assert "punch" not in blocking(plant()) | blocking(site())


@pytest.mark.parametrize(
    ("before", "type", "after", "expected"),
    [
        ({"punch": {3: OPEN}}, "punch", {}, [("punch", "closed", True)]),
        ({"punch": {3: OPEN}}, "punch", {3: {"verified_by": ""}}, []),
        ({"punch": {3: OPEN}}, "punch", {3: OPEN | {"category": "B"}}, [("punch", "downgraded", True)]),
        (
            {"punch": {3: OPEN}},
            "punch",
            {3: OPEN | {"due_date": "2027-03-01"}},
            [("punch", "postponed", True)],
        ),
        ({"punch": {3: OPEN}}, "punch", {3: OPEN | {"system": "S-1", "area": "Water"}}, []),
        ({"punch": {2: OPEN}}, "punch", {2: OPEN | {"system": "S-2"}}, [("punch", "moved", True)]),
        ({}, "punch", {4: CLOSED}, []),
        ({"checklist": {3: {"status": "done"}}}, "checklist", {}, [("checklist", "closed", False)]),
        (
            {"checklist": {3: {"status": "open"}}},
            "checklist",
            {3: {"status": "open", "priority": "high"}},
            [("checklist", "downgraded", False)],
        ),
        ({}, "checklist", {4: VERIFIED}, []),
        ({"systems": {2: {"actual_commissioning": ""}}}, "systems", {}, [("systems", "closed", False)]),
        (
            {"systems": {2: {"actual_commissioning": ""}}},
            "systems",
            {2: {"actual_commissioning": ""}, 3: {"depends_on": ""}},
            [("systems", "closed", False)],
        ),
        (
            {"hazop_actions": {2: {"status": "open"}}},
            "hazop_actions",
            {2: {"status": "open", "area": "Water"}},
            [("hazop_actions", "moved", True)],
        ),
        (
            {"sops": {3: {"status": "draft"}}},
            "equipment",
            {3: {"location": "L1"}},
            [("sops", "moved", False)],
        ),
    ],
)
def test_freeing_an_area_takes_evidence_however_it_is_done(before, type, after, expected):
    found = clearings(rows(type, after), plant(**before), [G3], start_up=G3)
    assert [(each.register, each.change, each.safety) for each in found] == expected
