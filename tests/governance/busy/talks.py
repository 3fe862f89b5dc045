from agents.actions.negotiations import open_negotiation
from orprogram.work.actions.planning import add_task


def furnish(team, payroll):
    def opened(number):
        values = {"title": f"Roster {number}", "workstream": "operations", "gate": team.gate("G3")}
        task = add_task(team.program, actor=team.operations, **values)
        return open_negotiation(team.program, actor=team.hse, about="scope", task=task, terms="Days only.")

    return {"negotiations": [opened(number).number for number in range(3)][:1]}
