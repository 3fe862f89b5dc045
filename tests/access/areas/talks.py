"""Negotiations, and talks with a specialist."""

from agents.actions.conflicts import raise_conflict
from agents.actions.negotiations import open_negotiation, take_turn
from orprogram import clock
from tests.access.figures import FIGURES
from tests.access.lines import (
    ASSETS_LEAD,
    DIRECTOR,
    KEEPERS,
    LEAD,
    MANAGEMENT,
    MEMBERS,
    TRUSTED,
    WORKERS,
    get,
    post,
)

OPENERS = KEEPERS | ASSETS_LEAD
TALKERS = WORKERS | DIRECTOR
COUNTER = {"move": "counter", "terms": "Both shifts."}


def furnish(world):
    team, program = world.team, world.program

    def opened(**subject):
        return open_negotiation(program, actor=team.hse, other="operations", **{"terms": "Days."} | subject)

    def raised(**more):
        values = {"title": "One hoist", "description": "Both need it.", "workstreams": ["hse", "operations"]}
        return raise_conflict(program, actor=team.manager, **values | more)

    agreed = opened(about="scope", task=world._add_task("document"))
    take_turn(agreed, actor=team.operations, move="accept", terms_hash=agreed.table.offer.hash)
    secret = f"Pay {FIGURES['contract value']}."
    # The model is paused here, so nobody could have said it.
    remark = program.remarks.create(
        number="TK-900",
        task_id=world.names["task_id"],
        mode="ask",
        text="Who?",
        author=team.operations,
        at=clock.now(),
        state="unanswered",
    )
    world.name(
        negotiation=opened(about="scope", task=world._add_task("document")),
        agreed_negotiation=agreed,
        secret_negotiation=opened(about="conflict", conflict=raised(confidential=True), terms=secret),
        negotiable_task=agreed.task,
        negotiable_conflict=raised(),
        remark=remark,
    )


PAGES = [
    get("negotiations", MEMBERS),
    get("negotiation", MEMBERS, "{negotiation}"),
    get("negotiation", TRUSTED, "{secret_negotiation}"),
    get("negotiation-turn", KEEPERS, "{negotiation}"),
    post("negotiation-turn", KEEPERS, "{negotiation}", **COUNTER),
    post("negotiation-step-in", KEEPERS, "{negotiation}", workstream="operations"),
    post("negotiation-apply", MANAGEMENT | LEAD, "{agreed_negotiation}"),
    get("task-negotiate", OPENERS, "{negotiable_task}"),
    # A form that is refused lets every lead in, each of whom speaks for another side.
    post("task-negotiate", OPENERS, "{negotiable_task}", about="scope").giving(200).unrecorded(),
    get("conflict-negotiate", KEEPERS, "{negotiable_conflict}"),
    post("conflict-negotiate", KEEPERS, "{negotiable_conflict}", workstream="operations", terms="Turns."),
    # The model is paused, and those who are let in are told so.
    post("task-talk", TALKERS, "{task}", mode="ask", text="Who?").giving(200).unrecorded(),
    post("talk-pass-on", WORKERS, "{remark}"),
]

REST = [
    get("api:negotiation-list", MEMBERS),
    post("api:negotiation-list", KEEPERS, about="conflict", conflict="{negotiable_conflict}", terms="Turns."),
    get("api:negotiation-detail", MEMBERS, "{negotiation}"),
    get("api:negotiation-detail", TRUSTED, "{secret_negotiation}"),
    post("api:negotiation-turn", KEEPERS, "{negotiation}", **COUNTER),
    post("api:negotiation-step-in", KEEPERS, "{negotiation}", workstream="operations"),
    post("api:negotiation-apply", MANAGEMENT | LEAD, "{agreed_negotiation}"),
    get("api:task-talk", TALKERS, "{task}"),
    post("api:task-talk", TALKERS, "{task}", text="Who?").giving(400).unrecorded(),
    post("api:task-talk-pass-on", WORKERS, "{task}", message="{remark}"),
]
