"""Planned and earned progress, day by day. A task counts whole or not at all, as it does in readiness."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from orprogram.programs.policy import Policy
from orprogram.work.readiness import weighted_share

MOST_POINTS = 60


@dataclass(frozen=True)
class State:
    """A task from the end of one day on."""

    day: date
    priority: str
    done: bool
    cancelled: bool = False


def planned_on(plan: Sequence[tuple[str, date]], day: date, policy: Policy) -> Decimal:
    """Of (priority, due) pairs, the share that was due before `day`."""
    return weighted_share(((priority, due < day) for priority, due in plan), policy)


def earned_on(histories: Sequence[Sequence[State]], day: date, policy: Policy) -> Decimal | None:
    """None before there was a task. Each history is in order."""
    reached = ((each, bisect_left(each, True, key=lambda state: state.day > day)) for each in histories)
    states = [each[count - 1] for each, count in reached if count]
    live = [(state.priority, state.done) for state in states if not state.cancelled]
    return weighted_share(live, policy) if live else None


def days_to_plot(first: date, last: date, *marked: date) -> list[date]:
    """Evenly spaced in whole weeks, or daily for a short plan, with the `marked` days among them."""
    first, last = min(first, *marked), max(last, *marked)
    span = (last - first).days
    step = 1 if span <= MOST_POINTS else 7 * -(-span // (7 * MOST_POINTS))
    return sorted({last, *marked, *(first + timedelta(each) for each in range(0, span, step))})
