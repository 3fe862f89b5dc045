"""The figures of the consolidated log: ageing, and the closure rate."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal

from django.db.models import F, Q
from django.utils.translation import gettext as _

from communications.models.rfis import Rfi
from orprogram.programs.models import Program


@dataclass(frozen=True)
class Bucket:
    """Open RFIs that were issued between so many days ago."""

    least: int
    most: int | None = None

    @property
    def key(self) -> str:
        return f"{self.least}-{self.most or ''}"

    @property
    def label(self) -> str:
        if self.most is None:
            return _("Over %(days)d days") % {"days": self.least - 1}
        return _("%(least)d to %(most)d days") % vars(self)

    def holds(self, age: int) -> bool:
        return self.least <= age and (self.most is None or age <= self.most)

    def condition(self, today: date) -> Q:
        newest = Q(state__in=Rfi.OPEN, issued_on__lte=today - timedelta(days=self.least))
        return newest if self.most is None else newest & Q(issued_on__gte=today - timedelta(days=self.most))


BUCKETS = (Bucket(0, 7), Bucket(8, 14), Bucket(15, 30), Bucket(31))


@dataclass(frozen=True)
class Ageing:
    bucket: Bucket
    open: int
    overdue: int


@dataclass(frozen=True)
class Summary:
    open: int
    overdue: int
    ageing: list[Ageing]
    closed_in_time: int
    counted: int
    target: Decimal
    days_to_answer: Decimal | None

    @property
    def closure_rate(self) -> Decimal | None:
        return _mean(100 * self.closed_in_time, self.counted)

    @property
    def meets_target(self) -> bool | None:
        if not self.counted:
            return None
        return self.closed_in_time == self.counted or 100 * self.closed_in_time > self.target * self.counted


def _mean(total: int, count: int) -> Decimal | None:
    return (Decimal(total) / count).quantize(Decimal("0.1"), ROUND_HALF_UP) if count else None


def closed_in_time(rfi: Rfi, today: date) -> bool | None:
    """None if it does not count: it can still be closed in time, or was cancelled while it could."""
    if rfi.counted_due_on is None:
        return None
    if (rfi.ended_on or today) > rfi.counted_due_on:
        return False
    return True if rfi.state == Rfi.State.CLOSED else None


def closures(program: Program) -> list[tuple[str, bool]]:
    """For each RFI that counts toward the closure rate: its task's workstream, and whether it was in time."""
    issued = program.rfis.exclude(issued_on=None).defer("context", "wording")
    today = program.today()
    outcomes = ((each, closed_in_time(each, today)) for each in issued.annotate(of=F("task__workstream")))
    return [(each.of or "", in_time) for each, in_time in outcomes if in_time is not None]


def summarise(program: Program) -> Summary:
    """Confidential RFIs count too, so that every member sees the same figures."""
    today = program.today()
    issued = list(program.rfis.exclude(issued_on=None).defer("context", "wording"))
    still_open = [each for each in issued if each.is_open]
    by_age = {bucket: [each for each in still_open if bucket.holds(each.age or 0)] for bucket in BUCKETS}
    outcomes = [closed_in_time(each, today) for each in issued]
    waits = [
        (each.answered_on - each.issued_on).days for each in issued if each.answered_on and each.issued_on
    ]
    return Summary(
        open=len(still_open),
        overdue=sum(each.days_late > 0 for each in still_open),
        ageing=[
            Ageing(bucket, len(own), sum(each.days_late > 0 for each in own))
            for bucket, own in by_age.items()
        ],
        closed_in_time=outcomes.count(True),
        counted=len(outcomes) - outcomes.count(None),
        target=program.policy.rfi_closure_target,
        days_to_answer=_mean(sum(waits), len(waits)),
    )


def columns(program: Program) -> dict[str, str | Callable[[Rfi], object]]:
    """Of the log as a spreadsheet."""
    today, in_words = program.today(), {True: _("yes"), False: _("no"), None: ""}
    return {
        _("Number"): "number",
        _("Subject"): "subject",
        _("From"): "sender",
        _("To"): "recipient",
        _("State"): "get_state_display",
        _("Task"): "task__number",
        _("Blocks it"): lambda rfi: in_words[rfi.holds_its_task],
        _("Issued"): "issued_on",
        _("Due"): "due_on",
        _("Answered"): "answered_on",
        _("Ended"): "ended_on",
        _("Age (days)"): "age",
        _("Days late"): "days_late",
        _("Closed in time"): lambda rfi: in_words[closed_in_time(rfi, today)],
        _("Questions"): "questions",
        _("Response"): lambda rfi: "\n\n".join(map(str, rfi.answers.all())),
        _("Resolution"): "resolution",
    }
