"""Where each system stands at one stage, and the systems stacked by the week in which that is planned."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django.utils.translation import gettext as _

from agents.specialists.execution.systems import Stage, System
from orprogram.formats.reports.model import Tone

WEEK = timedelta(weeks=1)
# A longer run of empty weeks is drawn as one gap.
MOST_EMPTY_WEEKS = 2


@dataclass(frozen=True)
class Progress:
    system: System
    stage: Stage
    today: date
    open_a: int = 0

    @property
    def planned(self) -> date | None:
        return self.system.planned(self.stage)

    @property
    def actual(self) -> date | None:
        return self.system.actual(self.stage)

    @property
    def done(self) -> bool:
        """Also where the system has gone past it, since not every one is energised."""
        reached = self.system.reached
        return reached is not None and list(Stage).index(reached) >= list(Stage).index(self.stage)

    @property
    def days_late(self) -> int | None:
        """Against plan, so far or in the end. Negative where it was early."""
        if self.planned is None or (self.done and self.actual is None):
            return None
        late = ((self.actual or self.today) - self.planned).days
        return late if self.actual else max(late, 0)

    @property
    def state(self) -> str:
        if self.done:
            return "done"
        return "late" if self.days_late else "planned" if self.planned else "not_planned"

    @property
    def label(self) -> str:
        words = {
            "done": _("Done"),
            "late": _("Late"),
            "planned": _("Planned"),
            "not_planned": _("Not planned"),
        }
        return words[self.state]

    @property
    def tone(self) -> Tone:
        tones: dict[str, Tone] = {"done": "good", "late": "bad"}
        return tones.get(self.state, "neutral")

    def as_json(self) -> dict[str, Any]:
        names = ("planned", "actual", "state", "days_late")
        return {"stage": self.stage.value, **{name: getattr(self, name) for name in names}}


@dataclass(frozen=True)
class Week:
    monday: date
    blocks: list[Progress]
    is_current: bool
    # How many empty weeks are left out before it.
    skipped: int


def _monday(day: date) -> date:
    return day - timedelta(days=day.weekday())


def _weeks(stacks: dict[date, list[Progress]], current: date) -> Iterator[Week]:
    mondays = sorted({*stacks, current})
    for before, monday in zip([None, *mondays], mondays, strict=False):
        empty = (monday - before) // WEEK - 1 if before else 0
        if empty <= MOST_EMPTY_WEEKS:
            yield from (Week(monday - WEEK * count, [], False, 0) for count in range(empty, 0, -1))
        blocks = sorted(stacks.get(monday, []), key=lambda each: not each.done)
        yield Week(monday, blocks, monday == current, empty if empty > MOST_EMPTY_WEEKS else 0)


@dataclass(frozen=True)
class Skyline:
    stage: Stage
    weeks: list[Week]
    # Those that have no date for the stage.
    undated: list[Progress]

    @classmethod
    def of(cls, stage: Stage, systems: Iterable[Progress], today: date) -> "Skyline":
        """One that was done with no plan stands in the week in which it was done."""
        stacks, undated = defaultdict(list), []
        for each in systems:
            if day := each.planned or each.actual:
                stacks[_monday(day)].append(each)
            else:
                undated.append(each)
        return cls(stage, list(_weeks(stacks, _monday(today))) if stacks else [], undated)

    def as_json(self) -> dict[str, Any]:
        def blocks(stack: list[Progress]) -> list[dict[str, Any]]:
            return [{"code": each.system.code, "state": each.state, "open_a": each.open_a} for each in stack]

        weeks = [
            {"monday": each.monday, "systems": blocks(each.blocks)} for each in self.weeks if each.blocks
        ]
        return {"stage": self.stage.value, "weeks": weeks, "undated": blocks(self.undated)}
