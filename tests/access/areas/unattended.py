"""Pauses, budgets and degraded operation. The world's drafting is paused, by a fault of the set-up."""

from agents.actions.pauses import pause_agents
from orprogram import clock
from orprogram.work.actions.planning import add_task
from tests.access.bodies import WHY
from tests.access.lines import LEAD, MANAGEMENT, MEMBERS, get, post


def furnish(world):
    team, program = world.team, world.program
    held = add_task(program, actor=team.manager, title="Held", workstream="operations", gate=team.gate("G3"))
    pause_agents(program, actor=team.manager, task=held, **WHY)
    pause_agents(program, actor=team.manager, workstream="execution", **WHY)
    # A request that filled the context, so that the degradation outlasts any look at it.
    program.charges.create(tokens=199_000, money=0, peak=199_000, at=clock.now())
    program.degradations.get_or_create(kind="context", ended_at=None, defaults={"started_at": clock.now()})
    world.name(held_task=held)


def _form(name, let_in, /, *arguments, **data):
    return [get(name, let_in, *arguments), post(name, let_in, *arguments, **data)]


PAGES = [
    get("control", MEMBERS),
    *_form("control-tiers", MANAGEMENT, tiers="3", **WHY),
    *_form("task-budget", MANAGEMENT, "{task}", tokens=500_000, **WHY),
    *_form("program-pause-agents", MANAGEMENT, **WHY),
    *_form("program-cancel-agents", MANAGEMENT, **WHY),
    *_form("program-resume-agents", MANAGEMENT, **WHY),
    *_form("specialist-pause-agents", MANAGEMENT, "operations", **WHY),
    *_form("specialist-cancel-agents", MANAGEMENT, "operations", **WHY),
    *_form("specialist-resume-agents", MANAGEMENT, "execution", **WHY),
    *_form("task-pause-agents", MANAGEMENT | LEAD, "{task}", **WHY),
    *_form("task-cancel-agents", MANAGEMENT | LEAD, "{task}", **WHY),
    *_form("task-resume-agents", MANAGEMENT | LEAD, "{held_task}", **WHY),
]

REST = [
    get("api:control", MEMBERS),
    post("api:control-pause", MANAGEMENT, **WHY),
    post("api:control-cancel", MANAGEMENT | LEAD, task="{task}", **WHY),
    post("api:control-resume", MANAGEMENT, specialist="execution", **WHY),
    post("api:control-tiers", MANAGEMENT, tiers=[2, 3], **WHY),
    get("api:task-budget", MEMBERS, "{task}"),
    post("api:task-budget", MANAGEMENT, "{task}", tokens=500_000, **WHY),
]
