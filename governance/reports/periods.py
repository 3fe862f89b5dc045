"""The periods that reports are for, and the day on which each is due."""

from dataclasses import dataclass
from datetime import date, timedelta

from communications.periods import period_around
from orprogram.programs.calendar import WorkingCalendar

USUAL_FREQUENCIES = {"executive": "monthly", "managerial": "fortnightly", "operational": "weekly"}

_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Period:
    start: date
    end: date
    # None for a report that somebody asked for.
    due_on: date | None = None


@dataclass(frozen=True)
class Schedule:
    """Calendar months, or one or two weeks from Monday, counted from the week in which the program starts."""

    frequency: str
    program_start: date
    calendar: WorkingCalendar

    def around(self, day: date) -> Period:
        """It is due on the first working day after it."""
        start = self.program_start
        origin = start.replace(day=1) if self.frequency == "monthly" else start - start.weekday() * _DAY
        first, following = period_around(day, self.frequency, origin)
        return Period(first, following - _DAY, self.calendar.on_or_after(following))

    def after(self, period: Period) -> Period:
        return self.around(period.end + _DAY)

    def catch_up(self, waiting: Period, today: date) -> tuple[list[Period], Period]:
        """The periods that were missed, and the latest that is due. Those due on one day become one."""
        missed, latest = [], waiting
        while (following := self.after(latest)).due_on and following.due_on <= today:
            if following.due_on == latest.due_on:
                following = Period(latest.start, following.end, following.due_on)
            else:
                missed.append(latest)
            latest = following
        return missed, latest
