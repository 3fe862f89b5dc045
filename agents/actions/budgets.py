"""Reserving before each round with a model, settling afterwards, and setting a task's budget."""

from dataclasses import dataclass, replace
from datetime import timedelta
from decimal import Decimal

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils.translation import gettext as _

from agents.actions.pauses import checked_reason, hold_for_budget, require_control
from agents.models.control import Charge, TaskBudget
from agents.queries.budgets import Budget, limited_budgets, own_budget
from agents.queries.control import why_held, why_too_late
from orprogram import clock
from orprogram.errors import Refused
from orprogram.llm.cost import cost
from orprogram.llm.types import Client, Deferred, Fault, Held, Reply, Request, TooLate, Usage
from orprogram.programs.models import Actor, Program, Role
from orprogram.programs.policy import Policy
from orprogram.programs.writing import assign, lock, record, refuse_if_changed, validate
from orprogram.work.actions.inbox import notify
from orprogram.work.models import Task

SECONDS_BEHIND_OTHERS = 30
MOST_TOKENS = 10**12


def _price(usage: Usage, policy: Policy) -> tuple[int, Decimal]:
    """What may have been used counts as used."""
    most = replace(usage, output=usage.output + usage.unseen)
    return most.total, cost(most, policy.input_price, policy.output_price) or Decimal(0)


def _why_not(budget: Budget, policy: Policy, tokens: int, money: Decimal) -> str:
    if not budget.tokens.could_pay(tokens):
        words = _("The next request may take %(need)s tokens, and %(spent)s of %(limit)s are spent.")
        figures = {"need": tokens, "spent": budget.tokens.spent, "limit": budget.tokens.limit}
        return words % {name: f"{value:,}" for name, value in figures.items()}
    if budget.money.limit and not policy.has_prices:
        return _("The budget is in money, and the program no longer has prices to count it with.")
    if not budget.money.could_pay(money):
        words = _("The next request may cost %(need)s, and %(spent)s of %(limit)s is spent.")
        figures = {"need": money, "spent": budget.money.spent, "limit": budget.money.limit}
        return words % {name: f"{value:,.2f}" for name, value in figures.items()}
    return ""


@dataclass
class Meter:
    """One request's charge, from its first round to its end."""

    program: Program
    workstream: str
    task: Task | None
    time_limit: float
    began_after: int
    charge: Charge | None = None
    _counted: int = 0
    _peak: int = 0

    @property
    def seconds(self) -> float:
        """After this long, a worker that is alive has given the request up."""
        return self.time_limit + 2 * settings.MODEL_SILENCE_SECONDS

    def ask(self, client: Client, request: Request) -> Reply:
        used = None
        try:
            reply = client.ask(replace(request, meter=self._before_round))
            used = reply.usage
            return reply
        except Fault as fault:
            used = fault.usage
            raise
        finally:
            self._settle(used)

    def _note_round(self, used: Usage) -> None:
        self._peak, self._counted = max(self._peak, used.total - self._counted), used.total

    def _before_round(self, used: Usage, most: Usage) -> None:
        self._note_round(used)
        with transaction.atomic():
            # Raised outside, so that a hold and its notice are kept.
            refusal = self._reserve(lock(self.program), used + most)
        if refusal:
            raise refusal

    def _reserve(self, program: Program, most: Usage) -> Fault | None:
        if self.charge and (why := why_too_late(program, self.began_after, self.workstream, self.task)):
            return TooLate(why)
        if why := why_held(program, workstream=self.workstream, task=self.task):
            return Held(why)
        policy = program.policy
        tokens, money = _price(most, policy)
        budgets = limited_budgets(program, self.task, without=self.charge)
        for budget in budgets:
            if why := _why_not(budget, policy, tokens, money):
                hold_for_budget(program, budget.task, why)
                return Held(why)
        if not all(each.tokens.has_room_for(tokens) and each.money.has_room_for(money) for each in budgets):
            message = _("What is left of the budget is reserved for other requests.")
            return Deferred(message, SECONDS_BEHIND_OTHERS)
        charge = self.charge or Charge(program=program, task=self.task, at=clock.now())
        charge.tokens, charge.money, charge.assumed = tokens, money, 0
        charge.reserved_until = clock.real_now() + timedelta(seconds=self.seconds)
        charge.save()
        self.charge = charge
        return None

    def _settle(self, used: Usage | None) -> None:
        """With no lock, since a worker that has lost its lease must still pay."""
        if self.charge is None:
            return
        own = Charge.objects.filter(pk=self.charge.pk)
        if used is None:
            own.update(reserved_until=None, assumed=F("tokens"))
            return
        self._note_round(used)
        tokens, money = _price(used, self.program.policy)
        own.update(reserved_until=None, tokens=tokens, money=money, assumed=used.unseen, peak=self._peak)


def warn_of_spending(program: Program, task: Task | None) -> None:
    """Once for each limit. A budget that is raised warns again."""
    for budget in limited_budgets(program, task):
        for unit, account in (("tokens", budget.tokens), ("money", budget.money)):
            if not account.limit or account.percent < program.policy.budget_warning:
                continue
            what, places = budget.task or program, 0 if unit == "tokens" else 2
            figures = {"spent": f"{account.spent:,.{places}f}", "limit": f"{account.limit:,.{places}f}"}
            spent = _("%(spent)s of %(limit)s tokens") if unit == "tokens" else _("%(spent)s of %(limit)s")
            notify(
                program,
                f"budget-warning:{what.reference}:{unit}:{figures['limit']}",
                to=[Role.MANAGER],
                subject=_("%(percent)s%% of the budget is spent: %(what)s")
                % {"percent": account.percent, "what": what},
                body=f"{spent % figures}. {_('A request that does not fit will wait until it is raised.')}",
                link=what.get_absolute_url() if budget.task else reverse("control", args=[program.code]),
            )


def charge_abandoned(program: Program) -> None:
    """Nobody knows what a dead worker's request used, so its reservation counts as spent."""
    abandoned = program.charges.filter(reserved_until__lt=clock.real_now())
    if not abandoned.exists():
        return
    with transaction.atomic():
        lock(program)
        for charge in abandoned.select_related("task"):
            if abandoned.filter(pk=charge.pk).update(reserved_until=None, assumed=F("tokens")):
                record(
                    Actor.orchestrator(),
                    "budget.reservation_charged",
                    charge.task or program,
                    tokens=charge.tokens,
                    money=charge.money,
                )
                warn_of_spending(program, charge.task)


@transaction.atomic
def set_task_budget(
    task: Task,
    *,
    actor: Actor,
    reason: str,
    tokens: int | None = None,
    money: Decimal | None = None,
    seen: int | None = None,
) -> TaskBudget:
    """Both limits at once. None leaves the program's default, and 0 sets no limit."""
    program = lock(task).program
    require_control(actor, lock(program))
    refuse_if_changed(task, seen)
    if tokens and not 0 <= tokens <= MOST_TOKENS:
        raise Refused(
            _("Give a number of tokens from 0 to %(most)s.") % {"most": MOST_TOKENS}, field="tokens"
        )
    if money and not (money.is_finite() and money > 0):
        raise Refused(_("Give an amount of 0 or more."), field="money")
    if money and not program.policy.has_prices:
        raise Refused(_("A budget in money needs the prices of input and output tokens."), field="money")
    budget, reason = own_budget(task), checked_reason(reason)
    if changes := assign(budget, {"tokens": tokens, "money": money}):
        validate(budget).save()
        named = {f"budget_in_{name}": change for name, change in changes.items()}
        record(actor, "budget.set", task, changes=named, reason=reason)
    return budget
