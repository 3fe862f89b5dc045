from collections.abc import Collection, Iterable
from decimal import ROUND_DOWN, Decimal

from orprogram.programs.policy import Policy
from orprogram.programs.workstreams import Priority
from orprogram.work.models import Task


def weight_of(priority: str, policy: Policy) -> int:
    weights: dict[str, int] = {Priority.CRITICAL: policy.critical_weight, Priority.HIGH: policy.high_weight}
    return weights.get(priority, 1)


def weighted_share(tasks: Iterable[tuple[str, bool]], policy: Policy) -> Decimal:
    """In percent, of (priority, done) pairs. Rounded down: 84.96 must not show as 85."""
    weighted = [(weight_of(priority, policy), done) for priority, done in tasks]
    total = sum(weight for weight, _done in weighted)
    share = Decimal(100 * sum(weight for weight, done in weighted if done)) / total if total else Decimal(100)
    return share.quantize(Decimal("0.1"), ROUND_DOWN)


def counts_toward_progress(task: Task) -> bool:
    return task.status != Task.Status.CANCELLED and task.type != Task.GATE_PACKAGE and not task.is_corrective


def readiness_of(tasks: Iterable[Task], policy: Policy, *, stale: Collection[Task] = ()) -> Decimal:
    """`stale` are tasks to count as if they had turned stale."""
    counted = filter(counts_toward_progress, tasks)
    return weighted_share(((task.priority, task.is_done and task not in stale) for task in counted), policy)
