from governance.actions.dependencies import add_dependency
from tests.cast import Team, small_project


def furnish(team, payroll):
    Team(small_project(code="NEXT", name="Next door", facts={}), roles=["manager", "director"])
    for awaited in ("G0", "G1", "T-001"):
        add_dependency(team.program, actor=team.manager, waiting="G4", on_program="NEXT", awaited=awaited)
    return {"dependencies": ["DEP-001"]}
