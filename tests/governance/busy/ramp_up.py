from datetime import date
from decimal import Decimal

from governance.actions.ramp_up import record_output, set_ramp_up


def furnish(team, payroll):
    values = {"series": 2, "start_month": date(2026, 9, 1), "margin": Decimal(payroll), "currency": "CLP"}
    set_ramp_up(team.program, actor=team.manager, **values)
    for month in (9, 10, 11):
        record_output(team.program, actor=team.manager, month=date(2026, month, 1), output=Decimal(1000))
    return {"outputs": ["2026-09"]}
