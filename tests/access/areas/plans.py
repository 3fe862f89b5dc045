"""A task's criteria, the evidence for them, and saying that one is stuck."""

from agents.actions.deliverables import upload_deliverable
from tests.access.lines import KEEPERS, LEAD, MANAGEMENT, MEMBERS, WORKERS, get, post
from tests.cast import PDF

PLANS = MANAGEMENT | LEAD
STUCK = {"understood": "The plan.", "tried": "The roster.", "stuck": "Two totals.", "would_help": "One."}
WORDS = "The crews are on page two."


def furnish(world):
    task = world._add_task("operating_model", gate_deliverable=True)
    world.name(unproved=upload_deliverable(task, actor=world.team.operations, upload=PDF))


PAGES = [
    get("task-done-when", PLANS, "{task}"),
    post("task-done-when", PLANS, "{task}", criteria="The night shift is covered."),
    get("submission-done-when", KEEPERS, "{unproved}"),
    post("submission-done-when", KEEPERS, "{unproved}", criterion1=WORDS),
]

REST = [
    get("api:task-done-when", MEMBERS, "{task}"),
    post("api:task-done-when", PLANS, "{task}", criteria=["The night shift is covered."]),
    post("api:task-stuck", WORKERS, "{task}", **STUCK),
    get("api:submission-done-when", MEMBERS, "{unproved}"),
    post("api:submission-done-when", KEEPERS, "{unproved}", evidence=[{"criterion": 1, "words": WORDS}]),
]
