from tests.governance.kpis.support import corrective, enter


def furnish(team, payroll):
    for key, value in (("trir", 2), ("trir", 3), ("trir", 4), ("satisfaction", 1), ("budget_spent", 200)):
        enter(team, key, value)
    return {
        "kpis": ["trir", "people_hired", "contracts_executed"],
        "corrective-actions": [corrective(team)[0].number],
    }
