from agents.actions.amendments import report_rule
from tests.agents.contracts.support import published


def furnish(team, payroll):
    for words in ("in due course", "as appropriate"):
        published(team, change="forbid", text=words)
    task = team.program.tasks.filter(type="staffing").first()
    reported = report_rule(task, actor=team.manager, rule="FILLER", why=f"The payroll is {payroll}.")
    return {"amendments": [reported.number], "contract-versions": ["1", "3"]}
