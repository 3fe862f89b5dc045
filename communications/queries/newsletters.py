"""When the newsletter is due, and who wants it."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.db.models import QuerySet

from communications.models.bulletins import Bulletin, Copy
from communications.queries.bulletins import bulletins_for, in_full
from orprogram import clock
from orprogram.programs.access import members
from orprogram.programs.models import Actor, Program, User

KEY = "newsletter"
FREQUENCIES = ("weekly", "monthly")


@dataclass(frozen=True)
class Period:
    """A week from Monday, or a calendar month. Both ends count."""

    frequency: str
    first: date
    last: date

    @classmethod
    def around(cls, day: date, frequency: str) -> "Period":
        if frequency == "weekly":
            monday = day - timedelta(days=day.weekday())
            return cls(frequency, monday, monday + timedelta(days=6))
        first = day.replace(day=1)
        return cls(frequency, first, (first + timedelta(days=31)).replace(day=1) - timedelta(days=1))

    @property
    def name(self) -> str:
        return self.first.strftime("%G-W%V" if self.frequency == "weekly" else "%Y-%m")

    @property
    def before(self) -> "Period":
        return self.around(self.first - timedelta(days=1), self.frequency)


def _drafted_at(program: Program, period: Period) -> datetime:
    """The start of the first working day after it."""
    return datetime.combine(
        program.calendar.add_days(period.last, 1), program.policy.day_starts, program.zone
    )


def _next_period(program: Program) -> Period | None:
    """One that went by unseen is not caught up, and one whose draft was withdrawn is not drafted again."""
    if not (frequency := program.policy.newsletter_frequency):
        return None
    current = Period.around(program.today(), frequency)
    ended = current.before
    is_done = (
        ended.last < program.tracked_from or program.bulletins.filter(key=KEY, period=ended.name).exists()
    )
    return current if is_done else ended


def period_due(program: Program) -> Period | None:
    period = _next_period(program)
    return period if period and _drafted_at(program, period) <= clock.now() else None


def next_newsletter(program: Program) -> date | None:
    """The day on which the next one is drafted, if the program has set a frequency."""
    period = _next_period(program)
    return max(_drafted_at(program, period).date(), program.today()) if period else None


def newsletters_for(actor: Actor, program: Program) -> QuerySet[Bulletin]:
    rows = bulletins_for(actor, program).filter(kind=Bulletin.Kind.NEWSLETTER)
    return in_full(rows.exclude(state=Bulletin.State.WITHDRAWN))


def unsubscribed(program: Program) -> list[str]:
    """Their names."""
    keys = set(program.unsubscriptions.values_list("recipient", flat=True))
    users = [each.user for each in members(program) if each.user.address in keys]
    others = program.stakeholders.filter(number__in=keys, active=True).exclude(user__in=users)
    return sorted(map(str, [*users, *others]))


def keys_of_member(program: Program, user: User) -> list[str]:
    """One person can be a member and a stakeholder, and their choice holds for both."""
    return [user.address, *program.stakeholders.filter(user=user).values_list("number", flat=True)]


def keys_of_copy(copy: Copy) -> list[str]:
    user = copy.delivery.user or (copy.stakeholder.user if copy.stakeholder else None)
    others = keys_of_member(copy.bulletin.program, user) if user else []
    return list(dict.fromkeys([copy.recipient, *others]))


def is_subscribed(program: Program, keys: list[str]) -> bool:
    return not program.unsubscriptions.filter(recipient__in=keys).exists()
