"""Stakeholders, the RACI, the communication plan and its updates."""

from datetime import date

from communications.actions import plans, stakeholders
from communications.actions.raci import set_roles
from orprogram.work.actions.planning import add_task
from tests.access.lines import MANAGEMENT, MEMBERS, PLANNERS, TRUSTED, delete, get, patch, post
from tests.cast import as_upload

PERSON = {"name": "Pia Prior", "influence": 4, "interest": 2}
GROUP = {"name": "Press", "audience": "external"}
LINE = {"frequency": "weekly", "channel": "email", "starts_on": "2027-06-07"}
LIST = as_upload([{"name": "Lis Listed", "group": "Listed"}])


def furnish(world):
    program, by = world.program, {"actor": world.team.manager}
    group, unused = (
        stakeholders.add_group(program, name=name, audience="external", **by)
        for name in ("Irrigators", "Unused")
    )
    person, former = (
        stakeholders.add_stakeholder(program, name=name, group=group, active=active, **by)
        for name, active in (("Ira Irrigator", True), ("Fay Former", False))
    )
    line, paused = (
        plans.add_line(program, groups=[group], frequency=each, starts_on=date(2027, 6, 1), **by)
        for each in ("monthly", "fortnightly")
    )
    plans.edit_line(paused, active=False, **by)
    task = add_task(
        program, title="Canal crossing", workstream="operations", gate=world.team.gate("G4"), **by
    )
    set_roles(task, roles={person: "C"}, **by)
    world.name(
        irrigators=group,
        unused_group=unused,
        irrigator=person,
        former_irrigator=former,
        plan_line=line,
        paused_plan_line=paused,
        raci_task=task,
    )


def _form(name, /, *arguments, **data):
    return [get(name, MANAGEMENT, *arguments), post(name, MANAGEMENT, *arguments, **data)]


PAGES = [
    get("stakeholders", MEMBERS),
    get("stakeholder", MEMBERS, "{irrigator}"),
    get("stakeholder-grid", TRUSTED),
    get("stakeholder-template", MEMBERS),
    get("stakeholder-import", MANAGEMENT),
    post("stakeholder-import", MANAGEMENT, file=LIST).giving(200).unrecorded(),
    *_form("stakeholder-add", group="{irrigators_id}", **PERSON),
    *_form("stakeholder-edit", "{irrigator}", group="{irrigators_id}", **PERSON),
    post("stakeholder-deactivate", MANAGEMENT, "{irrigator}"),
    post("stakeholder-reactivate", MANAGEMENT, "{former_irrigator}"),
    *_form("stakeholder-group-add", **GROUP),
    *_form("stakeholder-group-edit", "{irrigators_id}", **GROUP),
    post("stakeholder-group-remove", MANAGEMENT, "{unused_group_id}"),
    get("raci", MEMBERS),
    *_form("raci-edit", "{raci_task}"),
    get("communication-plan", MEMBERS),
    get("plan-line", MEMBERS, "{plan_line}"),
    *_form("plan-line-add", groups=["{irrigators_id}"], **LINE),
    *_form("plan-line-edit", "{plan_line}", groups=["{irrigators_id}"], **LINE),
    post("plan-lines-usual", MANAGEMENT),
    post("plan-line-pause", MANAGEMENT, "{plan_line}"),
    post("plan-line-resume", MANAGEMENT, "{paused_plan_line}"),
    post("plan-line-remove", MANAGEMENT, "{plan_line}"),
    get("stakeholder-update", PLANNERS),
    post("stakeholder-update", PLANNERS),
]

REST = [
    get("api:stakeholder-list", MEMBERS),
    post("api:stakeholder-list", MANAGEMENT, group="Irrigators", **PERSON),
    get("api:stakeholder-detail", MEMBERS, "{irrigator}"),
    patch("api:stakeholder-detail", MANAGEMENT, "{irrigator}", active=False),
    post("api:stakeholder-import", MANAGEMENT, file=LIST),
    get("api:stakeholder-template", MEMBERS),
    get("api:stakeholder-grid", TRUSTED),
    get("api:stakeholder-group-list", MEMBERS),
    post("api:stakeholder-group-list", MANAGEMENT, **GROUP),
    get("api:stakeholder-group-detail", MEMBERS, "{irrigators_id}"),
    patch("api:stakeholder-group-detail", MANAGEMENT, "{irrigators_id}", name="Growers"),
    delete("api:stakeholder-group-detail", MANAGEMENT, "{unused_group_id}"),
    get("api:raci-list", MEMBERS),
    get("api:raci-detail", MEMBERS, "{raci_task}"),
    patch("api:raci-detail", MANAGEMENT, "{raci_task}", roles={"Irrigators": "I"}),
    get("api:plan-line-list", MEMBERS),
    post("api:plan-line-list", MANAGEMENT, groups=["Irrigators"], **LINE),
    get("api:plan-line-detail", MEMBERS, "{plan_line}"),
    patch("api:plan-line-detail", MANAGEMENT, "{plan_line}", unaided=True),
    delete("api:plan-line-detail", MANAGEMENT, "{plan_line}"),
    post("api:plan-line-usual", MANAGEMENT),
    get("api:plan-line-reach", MEMBERS),
    post("api:stakeholder-update-list", PLANNERS, audience="external"),
]
