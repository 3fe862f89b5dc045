from agents.models.hub import Claim
from orprogram import clock
from tests.agents.hub.support import registered


def furnish(team, payroll):
    for number, task in enumerate(team.program.tasks.all()[:3], 1):
        agent = registered(team, f"agent-{number}", sees_confidential=True)
        agent.call("get_facts")
        times = dict.fromkeys(("claimed_at", "expires_at", "ended_at"), clock.now())
        held = {"task": task, "holder": agent.row.actor, "state": Claim.State.ENDED}
        team.program.claims.create(number=f"CLM-00{number}", **held, **times)
    return {"outside-agents": ["agent-1"], "claims": ["CLM-001"], "tools": ["claim_task"]}
