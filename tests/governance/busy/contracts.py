from agents.actions.amendments import report_rule
from orprogram.work.actions.planning import add_task
from tests.agents.contracts.support import published


def furnish(team, payroll):
    for words in ("in due course", "as appropriate"):
        published(team, change="forbid", text=words)
    task = add_task(
        team.program,
        actor=team.manager,
        title="Staffing",
        workstream="operations",
        type="staffing",
        gate=team.gate("G3"),
    )
    reported = report_rule(task, actor=team.manager, rule="FILLER", why=f"The payroll is {payroll}.")
    return {"amendments": [reported.number], "contract-versions": ["1", "3"]}
