from governance.actions.cycle import run_step


def furnish(team, payroll):
    run_step(team.gate("G3"), actor=team.manager, step="cut_off")
    return {}
