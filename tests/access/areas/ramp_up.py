"""The production ramp-up."""

from datetime import date
from decimal import Decimal

from governance.actions.ramp_up import record_output, set_ramp_up
from tests.access.lines import KEEPERS, LEAD, MANAGEMENT, MEMBERS, TRUSTED, get, patch, post

CHOOSERS = MANAGEMENT | LEAD
INPUTS = {"design_output": 1000, "unit": "t", "per": "month", "plan_series": 1}
WHY = {"reason": "The wrong month."}


def furnish(world):
    manager, start = world.team.manager, date(2026, 9, 1)
    priced = {"margin": Decimal(40), "currency": "USD"}
    set_ramp_up(world.program, actor=manager, series=2, start_month=start, **INPUTS, **priced)
    record_output(world.program, actor=manager, month=start, output=Decimal(90))


def _form(name, let_in, /, *arguments, **data):
    return [get(name, let_in, *arguments), post(name, let_in, *arguments, **data)]


PAGES = [
    get("ramp-up", MEMBERS),
    get("ramp-up", TRUSTED, money=1),
    get("ramp-up-file", MEMBERS, format="xlsx"),
    *_form("ramp-up-edit", CHOOSERS, series=3, start_month="2026-09", **INPUTS),
    *_form("ramp-up-record", KEEPERS, month="2026-10-01", output=200),
    *_form("ramp-up-correct", KEEPERS, "2026-09", month="2026-09-01", output=95, note="Surveyed."),
    *_form("ramp-up-remove", KEEPERS, "2026-09", **WHY),
]

REST = [
    get("api:ramp-up", MEMBERS),
    get("api:ramp-up", TRUSTED, money="true"),
    patch("api:ramp-up", CHOOSERS, series=3),
    get("api:ramp-up-file", MEMBERS, format="xlsx"),
    get("api:ramp-up-outputs", MEMBERS),
    post("api:ramp-up-outputs", KEEPERS, month="2026-10", output=200),
    post("api:ramp-up-remove", KEEPERS, "2026-09", **WHY),
]
