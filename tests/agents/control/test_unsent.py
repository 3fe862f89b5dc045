"""A request that was never sent is no attempt, whatever it was for."""

from datetime import timedelta

import pytest

from agents.health.checks import check_agents
from agents.models.control import Breaker
from agents.orchestrator import reviewing
from orprogram import clock
from tests.agents.drafting.support import configure, one_task, run_of
from tests.agents.talks.support import handover, pair, said

__all__ = ["pair"]


def open_the_breaker(standin):
    until = clock.now() + timedelta(minutes=1)
    Breaker.objects.create(provider="anthropic", model=standin.model, faults=5, open_until=until)


@pytest.mark.parametrize(
    "ask",
    [said, handover, lambda team: list(check_agents(team.program, team.manager))],
    ids=["talk", "turn", "probe"],
)
def test_behind_an_open_breaker(pair, standin, ask):
    open_the_breaker(standin)
    ask(configure(pair, standin))
    assert (standin.paths, pair.program.attempts.count()) == ([], 0)


def test_a_review_that_was_kept_back_is_given_later(db, days, standin, monkeypatch):
    team = configure(one_task(), standin)
    work_of = reviewing.work_of

    def breaking(submission):
        if not Breaker.objects.exists():
            open_the_breaker(standin)
        return work_of(submission)

    monkeypatch.setattr(reviewing, "work_of", breaking)
    review = run_of(team).submission.peer_reviews.get()
    assert (review.is_pending, review.attempts.count()) == (True, 0)
    days.pass_by(minutes=5)
    review.refresh_from_db()
    assert (review.state, [each.outcome for each in review.attempts.all()]) == ("approved", ["passed"])
