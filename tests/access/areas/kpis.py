"""KPIs, their targets and their corrective actions."""

from decimal import Decimal

from governance.actions.kpis import add_kpi, set_target
from governance.actions.snapshots import take_snapshot
from tests.access.lines import KEEPERS, LEAD, MANAGEMENT, MEMBERS, get, post
from tests.governance.kpis.support import corrective, enter

OWN = {"title": "Spills", "perspective": "quality", "better": "higher", "target": 9, "limit": 5}
READING = {"value": 7, "day": "2026-12-21"}


def furnish(world):
    team, kept = world.team, {"title": "Shifts", "target": Decimal(9), "limit": Decimal(5)}
    add_kpi(world.program, actor=team.manager, workstream="operations", **OWN | kept)
    set_target(world.program, "shifts", actor=team.manager, target=Decimal(10))
    enter(team, "shifts", 1)
    take_snapshot(world.program)
    world.name(corrective_action=corrective(team)[0])


def _form(name, let_in, /, *arguments, **data):
    return [get(name, let_in, *arguments), post(name, let_in, *arguments, **data)]


PAGES = [
    get("kpis", MEMBERS),
    get("kpis", MEMBERS, export="xlsx"),
    get("kpi-quality", MEMBERS),
    *(get("kpi", MEMBERS, key) for key in ("shifts", "people_hired")),
    *_form("kpi-add", MANAGEMENT, **OWN),
    *_form("kpi-target", MANAGEMENT, "shifts", target=8, limit=4),
    post("kpi-reset", MANAGEMENT, "shifts"),
    post("kpi-switch", MANAGEMENT, "shifts"),
    *_form("kpi-reading", MANAGEMENT | LEAD, "shifts", **READING),
    *_form("kpi-close", KEEPERS, "{corrective_action}", note="Done."),
]

REST = [
    *(
        get(f"api:{each}", MEMBERS)
        for each in ("scorecard", "scorecard-snapshot-list", "s-curve", "kpi-list")
    ),
    *(get(f"api:kpi-{each}", MEMBERS, "shifts") for each in ("detail", "history", "readings")),
    post("api:kpi-list", MANAGEMENT, **OWN),
    post("api:kpi-target", MANAGEMENT, "shifts", target=8),
    post("api:kpi-reset", MANAGEMENT, "shifts"),
    post("api:kpi-switch", MANAGEMENT, "shifts", enabled=False),
    post("api:kpi-readings", MANAGEMENT | LEAD, "shifts", **READING),
    get("api:corrective-action-list", MEMBERS),
    post("api:corrective-action-close", KEEPERS, "{corrective_action}", note="Done."),
]
