"""What a forecast is run over. Time is in working days, counted as in `orprogram.work.network`."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

from governance.forecast.nodes import Node, ref_of
from orprogram.programs.calendar import WorkingCalendar
from orprogram.programs.policy import Policy

Kind = Literal["task", "permit", "spare"]


@dataclass(frozen=True)
class Item:
    """A task, permit or spare, as people know it."""

    kind: Kind
    key: str
    title: str
    link: str = ""
    # The day on which a permit or a spare is expected, or is assumed to come.
    expected: date | None = None

    @property
    def ref(self) -> str:
        return ref_of(self.kind, self.key)


@dataclass(frozen=True)
class Goal:
    gate: str
    name: str
    target: date
    # The mandatory criteria that something with no date keeps unmet.
    undated: tuple[str, ...] = ()

    @property
    def ref(self) -> str:
        return ref_of("gate", self.gate)


@dataclass(frozen=True)
class Days:
    """Turns dates into working days from the start, and back."""

    start: date
    calendar: WorkingCalendar

    def until(self, day: date) -> int:
        """How many it takes to end on that day, or on the next working day."""
        last = self.calendar.on_or_after(day)
        return max(self.calendar.days_between(self.calendar.on_or_after(self.start), last) + 1, 0)

    def ending(self, days: int) -> date:
        try:
            first = self.calendar.on_or_after(self.start)
            return self.calendar.add_days(first, days - 1) if days else self.start
        except OverflowError:
            return date.max


@dataclass(frozen=True)
class Network:
    today: date
    days: Days
    policy: Policy
    # Each after those that it waits for.
    nodes: Sequence[Node]
    # By ref.
    items: dict[str, Item]
    goals: Sequence[Goal]
    assumptions: Sequence[str] = ()


def task_spread(
    duration: int, left: int, estimate: tuple[int, int] | None, policy: Policy
) -> tuple[float, float]:
    """How many days early and late a task may be. What is done of it is no longer in doubt."""
    if estimate is None:
        in_doubt = min(left, duration)
        return float(in_doubt * policy.task_early / 100), float(in_doubt * policy.task_late / 100)
    optimistic, pessimistic = estimate
    share = min(left / duration, 1) if duration else 1
    return max(duration - optimistic, 0) * share, max(pessimistic - duration, 0) * share
