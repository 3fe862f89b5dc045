"""Lineage and rework."""

from orprogram.facts.actions import propose_change
from orprogram.facts.lineage.confirming import confirm_deliverables
from orprogram.facts.lineage.queue import rework_queue
from orprogram.work.actions.planning import add_task
from tests.access.lines import LEAD, MANAGEMENT, MEMBERS, get, post
from tests.cast import run_jobs

BUSES = "workforce.buses"


def _set(team, value):
    change = propose_change(team.program, actor=team.operations, values={BUSES: value}, reason="New.")
    team.approve(change.approval, "manager")


def furnish(world):
    """Two notes rest on a fact that has changed. One is confirmed."""
    team = world.team
    _set(team, 3)
    notes = [
        add_task(
            world.program, actor=team.manager, title=title, workstream="operations", gate=team.gate("G4")
        )
        for title in ("Bus routes", "Bus stops")
    ]
    run_jobs()
    for note in notes:
        team.write(note.key, "operations", facts={BUSES: None})
    _set(team, 4)
    confirm_deliverables(world.program, actor=team.operations, tasks=notes[:1], reason="The same roads.")
    world.name(stale_task=notes[1])
    [entry] = (each for each in rework_queue(world.program, None) if each.rework.product.task == notes[1])
    world.names["rework_token"] = entry.token


PAGES = [
    get("rework", MEMBERS),
    post("rework", MANAGEMENT | LEAD, tasks="{stale_task}:{rework_token}", reason="The same stops."),
]

REST = [
    get("api:rework-list", MEMBERS),
    get("api:confirmation-list", MEMBERS),
    post("api:confirmation-list", MANAGEMENT | LEAD, task="{stale_task}", reason="The same stops."),
    get("api:task-lineage", MEMBERS, "{stale_task}"),
    get("api:fact-change-impact", MEMBERS, "{change}"),
]
