"""What the models may cost, and what they have."""

from dataclasses import dataclass
from decimal import Decimal

from django.db.models import Q, QuerySet, Sum

from agents.models.control import Charge, TaskBudget
from orprogram.programs.models import Program
from orprogram.work.models import Task

Amount = int | Decimal


@dataclass(frozen=True)
class Account:
    """In tokens, or in money."""

    limit: Amount | None
    spent: Amount
    reserved: Amount

    @property
    def left(self) -> Amount | None:
        return None if self.limit is None else max(self.limit - self.spent - self.reserved, 0)

    @property
    def percent(self) -> int:
        return int(100 * self.spent // self.limit) if self.limit else 0

    def could_pay(self, amount: Amount) -> bool:
        """If the requests under way used nothing."""
        return self.limit is None or self.spent + amount <= self.limit

    def has_room_for(self, amount: Amount) -> bool:
        return self.could_pay(self.reserved + amount)


@dataclass(frozen=True)
class Budget:
    # None for the program's.
    task: Task | None
    tokens: Account
    money: Account
    # Of the tokens spent, those that were never reported.
    assumed: int


def own_budget(task: Task) -> TaskBudget:
    return TaskBudget.objects.filter(task=task).first() or TaskBudget(task_id=task.pk)


def limits_of(program: Program, task: Task | None = None) -> tuple[int | None, Decimal | None]:
    policy = program.policy
    if task is None:
        return policy.program_tokens or None, policy.program_money or None
    own = own_budget(task)
    tokens = policy.task_tokens if own.tokens is None else own.tokens
    money = policy.task_money if own.money is None else own.money
    return tokens or None, money or None


def budget_of(program: Program, task: Task | None = None, *, without: Charge | None = None) -> Budget:
    charges: QuerySet[Charge] = (task or program).charges.exclude(pk=without.pk if without else 0)
    settled = Q(reserved_until=None)
    # In one query, so that a charge which is settled meanwhile counts exactly once.
    sums = charges.aggregate(
        spent_tokens=Sum("tokens", filter=settled, default=0),
        reserved_tokens=Sum("tokens", filter=~settled, default=0),
        spent_money=Sum("money", filter=settled, default=0),
        reserved_money=Sum("money", filter=~settled, default=0),
        unreported=Sum("assumed", default=0),
    )
    tokens, money = limits_of(program, task)
    return Budget(
        task,
        Account(tokens, sums["spent_tokens"], sums["reserved_tokens"]),
        # SQLite sums decimals as floats.
        Account(money, round(sums["spent_money"], 6), round(sums["reserved_money"], 6)),
        sums["unreported"],
    )


def limited_budgets(program: Program, task: Task | None, *, without: Charge | None = None) -> list[Budget]:
    """Those that a request for this task must fit, the narrower first."""
    scopes = [task, None] if task else [None]
    return [budget_of(program, each, without=without) for each in scopes if any(limits_of(program, each))]


def budget_terms(program: Program, task: Task | None) -> str:
    """All that decides whether a request fits, other than the request."""
    policy = program.policy
    terms = (*limits_of(program, task), policy.input_price, policy.output_price, policy.output_tokens)
    return " ".join(f"{Decimal(each or 0).normalize():f}" for each in terms)


def dearest_tasks(program: Program, count: int) -> list[Budget]:
    used = program.tasks.annotate(used=Sum("charges__tokens")).filter(used__gt=0).order_by("-used", "pk")
    return [budget_of(program, task) for task in used[:count]]
