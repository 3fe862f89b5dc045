from agents.actions.outside_agents import register_agent
from governance.demo.stage import Stage


def leave_waiting(stage: Stage) -> None:
    register_agent(
        stage.program,
        actor=stage.by("manager"),
        name="reliability-contractor",
        purpose="The maintenance contractor's agent, for FMECA rows and spares.",
        workstreams=["asset_management"],
        types=["fmeca", "spares"],
        with_token=False,
    )
