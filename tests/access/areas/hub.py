"""The hub and outside agents."""

from agents.actions.claims import claim_task
from agents.actions.outside_agents import register_agent, suspend_agent
from agents.actions.runs import take_over
from orprogram.programs.models import Actor
from tests.access.bodies import WHY
from tests.access.lines import KEEPERS, MANAGEMENT, MEMBERS, get, patch, post
from tests.cast import run_jobs

# With no specialist and no other agent for this, there is no overlap to confirm.
CAN = {"workstreams": ["asset_management"], "types": ["equipment"]}


def furnish(world):
    manager = world.team.manager
    busy, idle = (
        register_agent(world.program, actor=manager, name=name, workstreams=["operations"])[0]
        for name in ("busy", "idle")
    )
    suspend_agent(idle, actor=manager, reason="Odd work.")
    task = world._add_task("document")
    run_jobs()
    for run in task.runs.filter(ended_at=None):
        take_over(run, actor=Actor.operator())
    world.name(claim=claim_task(task, actor=busy.actor))


PAGES = [
    get("hub", MEMBERS),
    get("outside-agent", MEMBERS, "busy"),
    get("outside-agent-new", MANAGEMENT),
    post("outside-agent-new", MANAGEMENT, name="new", **CAN).giving(200),
    get("outside-agent-edit", MANAGEMENT, "busy"),
    post("outside-agent-edit", MANAGEMENT, "busy", **CAN),
    post("outside-agent-token", MANAGEMENT, "busy").giving(200),
    *(get(f"outside-agent-{verb}", MANAGEMENT, "busy") for verb in ("suspend", "revoke")),
    *(post(f"outside-agent-{verb}", MANAGEMENT, "busy", **WHY) for verb in ("suspend", "revoke")),
    post("outside-agent-resume", MANAGEMENT, "idle"),
    get("claim-release", KEEPERS, "{claim}"),
    post("claim-release", KEEPERS, "{claim}", **WHY),
]

REST = [
    get("api:hub-tools", MEMBERS),
    post("api:hub-tool", MEMBERS, "get_facts").unrecorded(),
    get("api:hub-call-list", MEMBERS),
    get("api:claim-list", MEMBERS),
    post("api:claim-release", KEEPERS, "{claim}", **WHY),
    get("api:outside-agent-list", MEMBERS),
    post("api:outside-agent-list", MANAGEMENT, name="new", **CAN),
    get("api:outside-agent-detail", MEMBERS, "busy"),
    patch("api:outside-agent-detail", MANAGEMENT, "busy", **CAN),
    post("api:outside-agent-token", MANAGEMENT, "busy"),
    *(post(f"api:outside-agent-{verb}", MANAGEMENT, "busy", **WHY) for verb in ("suspend", "revoke")),
    post("api:outside-agent-resume", MANAGEMENT, "idle"),
]
