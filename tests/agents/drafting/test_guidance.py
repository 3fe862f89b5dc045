from dataclasses import replace

import pytest

from agents.deliverables.types import deliverable_type, deliverable_types
from agents.drafting.guidance import guidance_for, read_guidance, specialist
from agents.registers.catalogue import register_types
from orprogram.facts.known import KNOWN_FACTS, SECTION_OWNERS
from orprogram.programs.workstreams import Workstream

GROUPS = {
    Workstream.OPERATIONS: {"operations", "workforce", "culture_hris"},
    Workstream.ASSET_MANAGEMENT: {
        "maintenance_strategy",
        "work_management",
        "sap_implementation",
        "spare_parts_inventory",
        "turnaround",
    },
    Workstream.HSE: {"process_safety", "environmental", "permits_safety_environmental"},
    Workstream.CONTRACTS: {"procurement", "legal_compliance", "permits_regulatory"},
    Workstream.EXECUTION: {
        "project_management",
        "project_controls",
        "finance",
        "construction",
        "commissioning",
    },
    Workstream.GOVERNANCE: {"orchestration", "governance", "document_management", "communications"},
}

every_group = pytest.mark.parametrize(
    ("workstream", "key"), [(workstream, key) for workstream, keys in GROUPS.items() for key in sorted(keys)]
)


@pytest.mark.parametrize("workstream", Workstream)
def test_a_specialist_has_exactly_its_skill_groups_and_one_is_the_default(workstream):
    own = specialist(workstream)
    assert own.groups.keys() == GROUPS[workstream]
    assert own.base.default_group in own.groups


@every_group
def test_a_group_names_facts_and_registers_that_exist(workstream, key):
    group = specialist(workstream).groups[key]
    assert group.facts
    assert set(group.facts) <= KNOWN_FACTS.keys() | SECTION_OWNERS.keys()
    assert set(group.registers) <= register_types().keys()


@every_group
def test_a_group_has_a_line_to_route_by_and_a_prose_type_of_its_own(workstream, key):
    group = specialist(workstream).groups[key]
    kind = deliverable_type(group.type)
    assert len(group.summary.splitlines()) == 1
    assert (kind.workstream, kind.skill_group, kind.form) == (workstream, key, "prose")
    assert not kind.from_people


def test_every_type_belongs_to_a_group_of_its_workstream():
    for key, kind in deliverable_types().items():
        assert kind.skill_group in GROUPS[kind.workstream], key


def test_regulations_are_quoted_under_headings_that_the_outline_has():
    for key, kind in deliverable_types().items():
        assert set(kind.regulations) <= {heading.title for heading in kind.outline}, key


@pytest.mark.parametrize(
    ("skill_group", "type", "owner", "expected"),
    [
        pytest.param("finance", "or_schedule", Workstream.EXECUTION, "finance", id="the one named"),
        pytest.param("finance", "document", Workstream.EXECUTION, "finance", id="named for a general type"),
        pytest.param("", "recovery_plan", Workstream.EXECUTION, "project_controls", id="the type's"),
        pytest.param("", "document", Workstream.EXECUTION, "project_management", id="the default"),
        pytest.param(
            "orchestration", "contribution", Workstream.EXECUTION, "project_management", id="not another's"
        ),
        pytest.param("", "contract_scope", Workstream.CONTRACTS, "procurement", id="a borrowed type's"),
    ],
)
def test_a_task_loads_its_own_base_and_one_group(skill_group, type, owner, expected):
    base, group = guidance_for(Workstream.EXECUTION, skill_group, deliverable_type(type))
    assert base == specialist(Workstream.EXECUTION).base
    assert group == specialist(owner).groups[expected]


def test_a_group_loads_whole_sections_and_single_facts():
    group = replace(specialist(Workstream.EXECUTION).base, facts=("schedule", "workforce.crews"))
    assert group.loads("schedule.commissioning_start")
    assert group.loads("workforce.crews")
    assert not group.loads("workforce.total_fte")


def test_the_stamp_changes_with_the_text_even_if_the_version_does_not(tmp_path):
    def stamp(text):
        path = tmp_path / "finance.md"
        path.write_text(f"---\ntitle: Finance\nversion: 3\n---\n{text}\n", encoding="utf-8")
        return read_guidance(path).stamp

    first, again, changed = map(stamp, ("Ask for prices.", "Ask for prices.", "Ask for rates."))
    assert first == again != changed
    assert first.startswith("finance@3+")
    assert changed.startswith("finance@3+")
