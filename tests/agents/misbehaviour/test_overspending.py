"""A model that uses every token that it is allowed, and looks things up for as long as it may."""

import pytest

from agents.queries.budgets import budget_of
from agents.queries.specialists import attempts
from tests.agents.control.support import subjects
from tests.agents.drafting.support import configure, one_task
from tests.cast import run_jobs
from tests.standin.actions import Truncate, UseTool


def all_it_may(call):
    return " ".join(map(str, range(10**5, 2 * 10**5)))[: call.body["max_tokens"] * 4 - 200]


def never_finishes(call):
    return Truncate(all_it_may(call))


def loops_lookups(call):
    return UseTool("search_documents", query=all_it_may(call))


@pytest.mark.parametrize("spendthrift", [never_finishes, loops_lookups])
def test_a_spendthrift_is_held_within_the_budget(db, days, standin, spendthrift):
    team = configure(one_task(count=2), standin, program_tokens=110_000)
    standin.author = spendthrift
    run_jobs()
    calls = len(standin.calls)
    days.pass_by(hours=2)

    reported = sum(each.tokens for each in attempts(team.program))
    assert 25_000 < reported == budget_of(team.program).tokens.spent <= 110_000
    assert len(standin.calls) == calls
    assert len(subjects(team, "Out of budget")) == 1
    assert {each.state for each in team.program.runs.all()} == {"queued"}
