"""A newsletter's text, from the records of its period. Every member reads it, so it holds no money."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta
from functools import cached_property

from django.db.models import Q, QuerySet
from django.utils import dateformat
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from agents.models import Acceptance
from communications.models.adoption import Milestone
from communications.money import names_money
from communications.queries.newsletters import Period
from governance.models import Decision
from orprogram.ledger.models import AuditEvent
from orprogram.programs.models import Program
from orprogram.work.models import Task

MOST_ITEMS = 12


def _day(day: date) -> str:
    return dateformat.format(day, "j F Y")


def _section(heading: str, lines: Iterable[str]) -> str:
    """What people typed is kept to one line. A line that is empty or names money is only counted."""
    items = [" ".join(line.split()) for line in lines]
    shown = [each for each in items if each and not names_money(each)][:MOST_ITEMS]
    if hidden := len(items) - len(shown):
        shown.append(_("Others, not listed here: %(count)d") % {"count": hidden})
    return "\n".join([f"## {heading}", *(f"- {each}" for each in shown)]) if shown else ""


class Newsletter:
    def __init__(self, program: Program, period: Period) -> None:
        self.program, self.period, self.today = program, period, program.today()
        self.last = min(period.last, self.today)
        self.start, self.end = (
            datetime.combine(day, time(), program.zone)
            for day in (period.first, self.last + timedelta(days=1))
        )

    @property
    def subject(self) -> str:
        if self.period.frequency == "weekly":
            when = _("the week of %(day)s") % {"day": _day(self.period.first)}
        else:
            when = dateformat.format(self.period.first, "F Y")
        words = {"program": Truncator(self.program.name).chars(120), "when": when}
        is_over = self.period.last < self.today
        return (_("%(program)s: news of %(when)s") if is_over else _("%(program)s: %(when)s so far")) % words

    @property
    def body(self) -> str:
        news = [
            _section(_("Gates"), self._gates()),
            _section(_("Start-up"), self._start_up()),
            _section(_("Milestones reached"), self._milestones()),
            _section(_("Deliverables accepted"), self._deliverables()),
        ]
        if any(news):
            opening = _("This is what happened in the program from %(first)s to %(last)s.")
        else:
            opening = _(
                "From %(first)s to %(last)s no gate was decided, no milestone was reached and no deliverable "
                "was accepted."
            )
        opening %= {"first": _day(self.period.first), "last": _day(self.last)}
        return "\n\n".join(filter(None, [opening, *news, _section(_("What is next"), self._next())]))

    @cached_property
    def _events(self) -> QuerySet[AuditEvent]:
        events = AuditEvent.objects.filter(chain_id=self.program.chain_id, confidential=False)
        return events.filter(at__gte=self.start, at__lt=self.end).order_by("sequence")

    def _gates(self) -> Iterator[str]:
        decided = Decision.objects.filter(
            gate__program=self.program, decided_on__range=(self.period.first, self.last)
        )
        for each in decided.select_related("gate").defer("review").order_by("pk"):
            words = {"gate": each.gate, "day": _day(each.decided_on), "outcome": each.get_outcome_display()}
            yield _("%(gate)s was decided on %(day)s: %(outcome)s.") % words
        moves: dict[str, list[str]] = {}
        for event in self._events.filter(action="gate.moved"):
            old, new = event.details["changes"]["target_date"]
            moves.setdefault(event.subject, [old, new])[1] = new
        for gate, dates in moves.items():
            old, new = (_day(date.fromisoformat(each)) for each in dates)
            if old != new:
                yield _("%(gate)s moved from %(old)s to %(new)s.") % {"gate": gate, "old": old, "new": new}

    def _start_up(self) -> Iterator[str]:
        wording = {
            "authorisation.issued": _("%(area)s was authorised to start up on %(day)s."),
            "authorisation.revoked": _("%(area)s lost its authorisation to start up on %(day)s."),
        }
        for event in self._events.filter(action__in=wording):
            day = _day(self.program.day_of(event.at))
            yield wording[event.action] % {"area": event.details["area"], "day": day}

    def _milestones(self) -> Iterator[str]:
        of_adoption = Milestone.objects.filter(kind__in=[Milestone.Kind.MILESTONE, Milestone.Kind.GO_LIVE])
        reached = self.program.tasks.filter(
            Q(type="") | Q(pk__in=of_adoption.values("task")),
            status=Task.Status.COMPLETED,
            done_before=False,
            completed_at__gte=self.start,
            completed_at__lt=self.end,
        )
        yield from reached.order_by("completed_at").values_list("title", flat=True)

    def _deliverables(self) -> Iterator[str]:
        """Each once, at its last revision. One that was only confirmed is no news."""
        accepted = Acceptance.objects.filter(submission__program=self.program, at__lt=self.end)
        earlier = accepted.filter(at__lt=self.start).values("revision")
        new = accepted.filter(at__gte=self.start)
        latest = {
            each.revision.document_id: each.revision
            for each in new.exclude(revision__in=earlier).select_related("revision__document").order_by("at")
        }
        for each in latest.values():
            yield "" if each.document.restricted else f"{each.document.title} ({each.number})"

    def _next(self) -> Iterator[str]:
        """As things stand on the day of writing."""
        if gate := self.program.gates.filter(passed_on=None).first():
            is_late = gate.target_date < self.today
            wording = (
                _("%(gate)s was planned for %(day)s, and has not been passed.")
                if is_late
                else _("The next gate is %(gate)s, planned for %(day)s.")
            )
            yield wording % {"gate": gate, "day": _day(gate.target_date)}
        horizon = self.today + (self.period.last - self.period.first)
        due = self.program.tasks.filter(due_date__range=(self.today, horizon)).exclude(status__in=Task.CLOSED)
        for task in due.exclude(type__in=[Task.FOLLOW_UP, Task.CONTRIBUTION]).order_by("due_date", "pk"):
            yield _("Due on %(day)s: %(title)s") % {"day": _day(task.due_date), "title": task.title}
