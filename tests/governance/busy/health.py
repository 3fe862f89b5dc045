def furnish(team, payroll):
    return {}
