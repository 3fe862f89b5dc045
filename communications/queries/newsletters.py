"""When the newsletter is due, and who wants it."""

from dataclasses import dataclass
from datetime import date, timedelta

from communications.models.bulletins import Copy
from orprogram.programs.models import Program, User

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

    @property
    def after(self) -> "Period":
        return self.around(self.last + timedelta(days=1), self.frequency)


def drafting_day(program: Program, period: Period) -> date:
    """The first working day after it."""
    return program.calendar.add_days(period.last, 1)


def next_period(program: Program) -> Period | None:
    """The one that is drafted next. A period that went by unseen is not caught up."""
    if not (frequency := program.policy.newsletter_frequency):
        return None
    ended = Period.around(program.today(), frequency).before
    drafted = program.bulletins.filter(key=KEY, period__in=[ended.name, ended.after.name])
    names = set(drafted.values_list("period", flat=True))
    if ended.after.name in names:
        return ended.after.after
    return ended.after if names or ended.last < program.or_start else ended


def next_newsletter(program: Program) -> date | None:
    """The day on which the next one is drafted, if the program has a newsletter."""
    period = next_period(program)
    return max(drafting_day(program, period), program.today()) if period else None


def keys_of_member(program: Program, user: User) -> list[str]:
    """One person can be a member and a stakeholder, and their choice holds for both."""
    return [user.address, *program.stakeholders.filter(user=user).values_list("number", flat=True)]


def keys_of_copy(copy: Copy) -> list[str]:
    user = copy.delivery.user or (copy.stakeholder.user if copy.stakeholder else None)
    others = keys_of_member(copy.bulletin.program, user) if user else []
    return list(dict.fromkeys([copy.recipient, *others]))


def is_subscribed(program: Program, keys: list[str]) -> bool:
    return not program.unsubscriptions.filter(recipient__in=keys).exists()
