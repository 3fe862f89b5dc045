from dataclasses import replace
from decimal import Decimal

import pytest

from agents.actions.budgets import Meter, set_task_budget
from agents.queries.budgets import budget_of
from agents.queries.control import why_held
from orprogram.errors import Forbidden, Refused
from orprogram.llm.types import Deferred, Held, Usage
from tests.agents.control.support import (
    ALL_IT_CAN,
    ECHO,
    OUTPUT,
    PRICES,
    asking,
    kept,
    modelled,
    settle,
    subjects,
)
from tests.agents.drafting.support import configure, one_task, outcomes, run_of
from tests.cast import run_jobs
from tests.standin.actions import CutStream, Overload, UseTool


def test_a_request_is_reserved_while_it_runs_and_settled_to_what_it_used(work, standin):
    modelled(work, standin, program_tokens=50_000, program_money=1, **PRICES)
    seen = []
    looking = replace(ECHO, run=lambda asked: seen.append(budget_of(work.program)) or "Seen.")
    standin.script(UseTool("echo", text="Hello"))

    exchange = asking(work, tools=(looking,))

    (during,), after = seen, budget_of(work.program)
    assert during.tokens.reserved > OUTPUT
    assert (during.tokens.spent, during.tokens.left) == (0, 50_000 - during.tokens.reserved)
    assert (after.tokens.spent, after.tokens.reserved) == (exchange.reply.usage.total, 0)
    assert after.money.spent == kept(work, exchange).cost > 0


def test_a_draft_that_does_not_fit_waits_at_no_cost_and_goes_on_when_the_budget_is_raised(db, days, standin):
    team = configure(one_task(count=2), standin)
    set_task_budget(team.task("work"), actor=team.manager, tokens=1000, reason="A trial.")
    run_jobs()
    days.pass_by(hours=1)

    assert (run_of(team).state, run_of(team, "work2").state) == ("queued", "submitted")
    assert not team.task("work").attempts.exists()
    assert len(subjects(team, "Out of budget")) == 1
    assert "Raise the budget</a>" in team.client("manager").get(team.task("work").get_absolute_url()).text

    set_task_budget(team.task("work"), actor=team.manager, tokens=0, reason="It is worth it.")

    assert outcomes(run_of(team)) == [("1", 1, "passed")]
    assert budget_of(team.program, team.task("work")).tokens.spent > 0


def test_the_default_holds_each_task_alone_and_no_outside_agent(work, standin):
    modelled(work, standin, task_money="0.10", **PRICES)
    standin.author = lambda call: ALL_IT_CAN
    one, other = work.task("work"), work.task("work2")

    faults = [type(asking(work, task).fault) for task in (one, one, other)]

    assert faults == [type(None), Held, type(None)]
    assert "budget" in why_held(work.program, task=one)
    assert why_held(work.program, task=one, outside=True) == ""


def test_the_manager_is_warned_once_at_four_fifths(work, standin):
    modelled(work, standin, program_tokens=49_000)
    standin.author, warnings = lambda call: ALL_IT_CAN, []
    for _ in range(11):
        kept(work, asking(work))
        warnings.append(len(subjects(work, "of the budget is spent")))

    assert warnings == [0] * 9 + [1, 1]


def test_a_dead_workers_reservation_holds_its_room_and_is_then_charged(work, standin, days):
    modelled(work, standin, program_tokens=20_000)
    Meter(work.program, "operations", None, 60, 0)._before_round(Usage(), Usage(output=16_000))

    waiting = asking(work)
    assert (type(waiting.fault), waiting.unsent, standin.calls) == (Deferred, True, [])
    assert not subjects(work, "Out of budget")
    days.pass_by(minutes=2)

    budget = budget_of(work.program)
    assert (budget.tokens.spent, budget.tokens.reserved, budget.assumed) == (16_000, 0, 16_000)
    assert type(asking(work).fault) is Held


@pytest.mark.parametrize("provider", ["anthropic", "local"])
def test_a_cut_stream_pays_for_all_that_it_may_have_used_and_a_refused_request_for_nothing(
    work, standin, provider
):
    modelled(work, standin, model_provider=provider)
    standin.script(Overload(), CutStream())

    asking(work)
    assert budget_of(work.program).tokens.spent == 0
    attempt = kept(work, asking(work))

    assert attempt.input_tokens > 0
    assert attempt.output_tokens >= 10
    assert budget_of(work.program).tokens.spent == attempt.input_tokens + OUTPUT


def test_money_needs_prices(work, standin):
    task, why = work.task("work"), {"money": Decimal(5), "reason": "Enough."}
    with pytest.raises(Refused, match="needs the prices"):
        settle(work, program_money=5)
    with pytest.raises(Refused, match="needs the prices"):
        set_task_budget(task, actor=work.manager, **why)
    modelled(work, standin, **PRICES)
    with pytest.raises(Forbidden):
        set_task_budget(task, actor=work.assets, **why)
    set_task_budget(task, actor=work.manager, **why)

    settle(work, input_price=0, output_price=0)

    assert "no longer has prices" in str(asking(work, task).fault)
