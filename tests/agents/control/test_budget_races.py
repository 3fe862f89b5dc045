"""Real threads and transactions. The stand-in answers nobody until everyone has been let in or kept back."""

import threading

import pytest

from agents.models.control import Breaker
from agents.queries.budgets import Account, budget_of
from orprogram import clock
from tests.agents.control.support import ALL_IT_CAN, PRICES, asking, modelled
from tests.test_races import together

pytestmark = pytest.mark.django_db(transaction=True)

WORKERS = 6


def at_once(work, standin):
    """The exchanges that were sent."""
    everyone, task = threading.Barrier(WORKERS), work.task("work")

    def answer(call):
        everyone.wait(30)
        return ALL_IT_CAN

    def worker():
        if (exchange := asking(work, task)).unsent:
            everyone.wait(30)
        return exchange

    standin.author = answer
    return [each for each in together(*[worker] * WORKERS) if not each.unsent]


@pytest.mark.parametrize("limit", [{"program_tokens": 12_000}, {"task_money": "0.14"}], ids=str)
def test_parallel_workers_cannot_together_exceed_a_budget(work, standin, limit):
    modelled(work, standin, **limit, **PRICES)

    sent = at_once(work, standin)

    budget = budget_of(work.program)
    assert len(sent) == len(standin.calls) == 2
    assert 8000 < sum(each.reply.usage.total for each in sent) == budget.tokens.spent <= 12_000
    assert (budget.tokens.reserved, budget.money.spent <= 0.14) == (0, True)


def test_control_without_the_reservation_they_do(work, standin, monkeypatch):
    modelled(work, standin, program_tokens=12_000)
    monkeypatch.setattr(Account, "has_room_for", Account.could_pay)

    assert sum(each.reply.usage.total for each in at_once(work, standin)) > 24_000


def test_a_half_open_breaker_lets_one_trial_through(work, standin):
    modelled(work, standin)
    Breaker.objects.create(provider="anthropic", model=standin.model, faults=5, open_until=clock.now())

    assert len(at_once(work, standin)) == 1
    assert Breaker.objects.get().state == "closed"
