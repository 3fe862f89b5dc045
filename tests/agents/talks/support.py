"""A survey by HSE, which a plan by operations waits for. Neither has been released."""

import pytest

from agents.actions.negotiations import open_negotiation, take_turn
from agents.actions.talks import say
from tests.agents.drafting.support import configure, one_task
from tests.cast import run_jobs

TASKS = [
    {"key": "survey", "title": "Survey", "type": "document", "agent": "agent-hse"},
    {"key": "plan", "title": "Plan", "type": "staffing_plan", "depends_on": ["survey"]},
]


@pytest.fixture
def pair(db, days):
    """The survey waits for a record that nobody drafts."""
    usual = {"agent": "agent-operations", "gate": "G1", "duration_days": 5}
    first = {"key": "first", "title": "First", "type": "lessons_learned", "agent": "orchestrator"}
    return one_task(tasks=[usual | each for each in (first, TASKS[0] | {"depends_on": ["first"]}, TASKS[1])])


@pytest.fixture
def specialists(pair, standin):
    return configure(pair, standin)


def handover(team, by="operations", **given):
    given = given or {"terms": "The survey lists each hazard by area."}
    tasks = {"task": team.task("plan"), "upstream": team.task("survey")}
    return settled(
        open_negotiation(team.program, actor=getattr(team, by), about="handover", **tasks, **given)
    )


def about_the_plan(team, about, by="operations", **given):
    actor = getattr(team, by)
    return settled(
        open_negotiation(team.program, actor=actor, about=about, task=team.task("plan"), other="hse", **given)
    )


def settled(row):
    run_jobs()
    return type(row).objects.get(pk=row.pk)


def accept(negotiation, actor):
    take_turn(negotiation, actor=actor, move="accept", terms_hash=negotiation.table.offer.hash)
    return settled(negotiation)


def moves(negotiation):
    return [(each.round, each.workstream, each.move) for each in negotiation.turns.all()]


def said(team, text="How many people?", by="operations", key="plan", **how):
    return settled(say(team.task(key), actor=getattr(team, by), text=text, **how))
