"""A model that answers after it was halted."""

from dataclasses import replace

import pytest

from agents.actions.pauses import cancel_agents, pause_agents, resume_drafting
from agents.queries.budgets import budget_of
from orprogram.llm.types import TooLate
from tests.agents.control.support import ECHO, asking, kept, meanwhile, modelled
from tests.agents.drafting.support import outcomes, run_of
from tests.standin.actions import UseTool

WHY = {"reason": "Stop."}


@pytest.mark.parametrize(("halt", "state"), [(pause_agents, "queued"), (cancel_agents, "ended")])
def test_a_draft_that_comes_after_a_halt_is_refused_and_paid_for(drafting, monkeypatch, halt, state):
    meanwhile(monkeypatch, lambda: halt(drafting.program, actor=drafting.director, **WHY))

    run = run_of(drafting)

    assert (run.state, outcomes(run), run.submission) == (state, [("1", 1, "discarded")], None)
    assert budget_of(drafting.program, run.task).tokens.spent > run.attempts.get().output_tokens > 0


def test_any_request_is_refused_even_if_the_work_was_resumed_meanwhile(drafting, standin, monkeypatch):
    team = modelled(drafting, standin)

    def halt_and_resume():
        pause_agents(team.program, actor=team.manager, workstream="operations", **WHY)
        resume_drafting(team.program, actor=team.manager, workstream="operations", **WHY)

    not_yet_kept = asking(team)
    meanwhile(monkeypatch, halt_and_resume)
    under_way = asking(team)

    assert (type(under_way.fault), not_yet_kept.fault) == (TooLate, None)
    for exchange in (under_way, not_yet_kept):
        assert (kept(team, exchange).outcome, type(exchange.fault)) == ("discarded", TooLate)
        assert exchange.reply.text == ""
    assert kept(team, asking(team)).outcome == "passed"


def test_a_halt_ends_a_loop_of_lookups(drafting, standin):
    team = modelled(drafting, standin)
    standin.author = lambda call: UseTool("echo", text="Again")
    halting = replace(ECHO, run=lambda asked: str(pause_agents(team.program, actor=team.manager, **WHY)))

    assert (type(asking(team, tools=(halting,)).fault), len(standin.calls)) == (TooLate, 1)
