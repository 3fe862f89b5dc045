"""Changes of scope and of dates, and baselines."""

from governance.actions.replanning import change_plan
from governance.planning.changes import GateDates
from tests.access.bodies import MOVE, WHY
from tests.access.lines import LEAD, MANAGEMENT, MEMBERS, PLANNERS, get, post

SCOPE = WHY | {"remove_tasks": ["{blocked_task}"]}


def furnish(world):
    team, later = world.team, GateDates(gate="G4", target_date="2027-08-02")
    change_plan(world.program, later, actor=team.operations, reason="Late.", propose=True)
    world.name(plan_change=world.program.plan_changes.get())


def changing(name, proposers, *arguments, **body):
    yield post(name, proposers, *arguments, **body).giving(200).unrecorded()
    yield post(name, proposers, *arguments, step="propose", **body)
    yield post(name, MANAGEMENT, *arguments, step="make", **body)


def changing_by_rest(name, proposers, *arguments, **body):
    yield post(name, proposers, *arguments, dry_run=True, **body).unrecorded()
    yield post(name, proposers, *arguments, propose=True, **body)
    yield post(name, MANAGEMENT, *arguments, **body)


PAGES = [
    get("baselines", MEMBERS),
    get("baseline", MEMBERS, "BL-001"),
    get("gate-move", PLANNERS, "G3"),
    get("scope-change", PLANNERS),
    *changing("gate-move", PLANNERS, "G3", **MOVE),
    *changing("scope-change", PLANNERS, **SCOPE),
    *changing("schedule-apply", MANAGEMENT),
    post("plan-change-refresh", MANAGEMENT | LEAD, "{plan_change}"),
    post("plan-change-withdraw", MANAGEMENT | LEAD, "{plan_change}"),
]

REST = [
    get("api:baseline-list", MEMBERS),
    *(get(f"api:baseline-{part}", MEMBERS, "BL-001") for part in ("detail", "plan", "compare")),
    get("api:plan-scope", MEMBERS),
    *changing_by_rest("api:gate-move", PLANNERS, "G3", **MOVE),
    *changing_by_rest("api:plan-scope", PLANNERS, **SCOPE),
    *changing_by_rest("api:milestone-link-apply", MANAGEMENT),
    get("api:plan-change-list", MEMBERS),
    *(get(f"api:plan-change-{part}", MEMBERS, "{plan_change}") for part in ("detail", "impact")),
    *(
        post(f"api:plan-change-{verb}", MANAGEMENT | LEAD, "{plan_change}")
        for verb in ("refresh", "withdraw")
    ),
]
