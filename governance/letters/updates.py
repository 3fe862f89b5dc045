"""The four stakeholder updates, written by code from the program's records.

The executive and managerial ones are confidential. The operational one has no money and no reasons for
blockers. The external one is in `external_update.py`, where nothing but an allow-list is within reach.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from agents.specialists.execution.compilers import EarnedValue
from communications.models.stakeholders import Audience, Group, Involvement
from communications.money import names_money
from communications.queries import rfis
from communications.queries.raci import deliverables, matrix
from communications.queries.surveys import heat_map
from governance.gates.review import CriterionResult, Review
from governance.letters.external_update import external_update, public_news
from governance.letters.update_text import Update, percent, section, text_of
from governance.models import Outcome
from governance.planning.communications import practices_of
from governance.queries.authorisations import IN_STATE, State
from governance.queries.earned_value import performance_indices, wbs_elements
from governance.queries.gates import evaluate
from governance.queries.status import ProgramStatus
from orprogram.programs import addresses
from orprogram.programs.models import Program
from orprogram.web.templatetags.ui import day, number
from orprogram.work.health import Health, days_blocked, days_late
from orprogram.work.models import Task

AHEAD = timedelta(days=14)
# The gate's criteria that tell a crew whether it can work.
ON_THE_GROUND = ("Procedures", "People", "Maintenance", "Spares", "Permits", "Process safety")


def _title(task: Task) -> str:
    """People write titles, and may put an amount into one."""
    return task.number if names_money(task.title) else task.title


class Updates:
    """Reads the program once, however many updates are written from it."""

    def __init__(self, program: Program) -> None:
        self.program, self.today = program, program.today()

    @cached_property
    def status(self) -> ProgramStatus:
        return ProgramStatus(self.program)

    @cached_property
    def review(self) -> Review | None:
        upcoming = self.status.next_gate
        return evaluate(upcoming.gate, self.status.records) if upcoming else None

    def write(self, audience: str, groups: Sequence[Group], since: date) -> Update:
        """`since` is the first day whose news it tells."""
        if audience == Audience.EXTERNAL:
            return external_update(public_news(self.status, groups, since))
        subject, parts = {
            Audience.EXECUTIVE: (_("Executive update"), self._executive),
            Audience.MANAGERIAL: (_("Management update"), self._managerial),
            Audience.OPERATIONAL: (_("Update for the crews"), self._operational),
        }[Audience(audience)]
        body = text_of(
            [*parts(since), section(_("Where you are consulted or informed"), self._roles(groups, since))]
        )
        return Update.about(self.program.name, subject, self.today, body)

    def _executive(self, since: date) -> Iterator[str]:
        yield " ".join([self._next_gate(), *self._recommendation()])
        yield section(_("Gate decision"), self._decisions(since, with_reason=True))
        yield section(_("Where we stand"), [self._health(), *self._standing()])
        yield section(_("Cost and schedule"), [*self._indices(), *self._forecast()])
        yield section(_("Needs your attention"), self._attention())

    def _managerial(self, since: date) -> Iterator[str]:
        yield " ".join([self._health(), self._next_gate(), *self._indices()])
        yield section(_("Gate decision"), self._decisions(since, with_reason=True))
        yield section(_("Workstreams"), self._workstreams())
        yield section(_("What holds the gate"), map(self._held_by, self._unmet))
        yield section(_("Late or blocked"), self._troubles())
        yield section(_("Requests for information"), self._rfis())
        yield section(_("Barriers to adoption"), self._barriers())
        yield self._finished(since)
        yield section(
            _("Due in the next two weeks"),
            (f"{self._due(each)}, {self._owner(each)}" for each in self._coming),
        )

    def _operational(self, since: date) -> Iterator[str]:
        yield " ".join([*self._commissioning(), self._next_gate()])
        yield section(_("Gate decision"), self._decisions(since, with_reason=False))
        yield section(_("Areas authorised to start up"), self._areas(), most=50)
        criteria = self.review.criteria if self.review else ()
        yield section(
            _("How ready we are"),
            (
                f"{each.title} ({_('ready') if each.met else _('not yet')}): {each.evidence}"
                for each in criteria
                if each.name in ON_THE_GROUND and not each.attested
            ),
        )
        yield self._finished(since)
        yield section(_("Coming in the next two weeks"), map(self._due, self._coming))

    def _health(self) -> str:
        words = {"health": self.status.health.label.lower(), "progress": percent(self.status.progress or 0)}
        return _("The plan of work is %(health)s, and %(progress)s of it is accepted.") % words

    def _next_gate(self) -> str:
        upcoming, days = self.status.next_gate, self.status.days_to_gate
        if upcoming is None or days is None:
            return _("No gate is left to pass.")
        words = {"gate": upcoming.gate, "day": day(upcoming.gate.target_date), "days": abs(days)}
        if days < 0:
            return _("The gate %(gate)s was planned for %(day)s, and is not passed yet.") % words
        if days == 0:
            return _("The gate %(gate)s is planned for today.") % words
        return (
            ngettext(
                "The gate %(gate)s is on %(day)s, in %(days)d day.",
                "The gate %(gate)s is on %(day)s, in %(days)d days.",
                days,
            )
            % words
        )

    def _commissioning(self) -> Iterator[str]:
        fact = self.status.records.snapshot.facts.get("schedule.commissioning_start")
        if fact and isinstance(fact.value, date) and fact.value >= self.today:
            yield _("Commissioning is planned to start on %(day)s.") % {"day": day(fact.value)}

    def _decisions(self, since: date, *, with_reason: bool) -> Iterator[str]:
        gates = {gate.pk: gate for gate in self.status.records.gates}
        for each in self.status.records.decisions:
            if each.decided_on >= since:
                outcome = each.get_outcome_display().lower()
                said = f"{gates[each.gate_id]}, {day(each.decided_on)}: {outcome}."
                yield f"{said} {each.reason}" if with_reason else said

    @property
    def _unmet(self) -> list[CriterionResult]:
        """The mandatory ones first."""
        criteria = self.review.criteria if self.review else ()
        return sorted((each for each in criteria if each.obstacles), key=lambda each: not each.mandatory)

    def _held_by(self, criterion: CriterionResult) -> str:
        weight = _("mandatory") if criterion.mandatory else _("not mandatory")
        return f"{criterion.title} ({weight}): {criterion.evidence}"

    def _recommendation(self) -> Iterator[str]:
        if review := self.review:
            words = {"outcome": Outcome(review.recommendation).label.lower(), "because": review.because}
            yield _("On today's evidence the recommendation is: %(outcome)s. %(because)s") % words

    def _standing(self) -> Iterator[str]:
        if review := self.review:
            words = {
                "gate": review.gate,
                "readiness": percent(review.readiness),
                "met": sum(each.met for each in review.criteria),
                "all": len(review.criteria),
            }
            yield (
                _("%(gate)s has %(readiness)s of its work accepted, and %(met)d of %(all)d criteria met.")
                % words
            )
            if review.waivers:
                yield _("Waivers in force: %(count)d.") % {"count": len(review.waivers)}

    def _indices(self) -> Iterator[str]:
        for index in performance_indices(self.status.records):
            if index.health:
                words = {"name": index.name, "value": index.value, "health": index.health.label.lower()}
                yield _("%(name)s is %(value)s (%(health)s).") % words

    def _forecast(self) -> Iterator[str]:
        value = EarnedValue.of(wbs_elements(self.status.records))
        if value.eac is not None:
            amounts = {"spent": value.acwp, "budget": value.bac, "forecast": value.eac}
            message = _(
                "Spent so far: %(spent)s of a budget of %(budget)s. Forecast at completion: %(forecast)s."
            )
            yield message % {name: number(amount, 0) for name, amount in amounts.items()}

    def _attention(self) -> Iterator[str]:
        if red := [
            str(each.workstream.label) for each in self.status.workstreams if each.health == Health.RED
        ]:
            yield _("Red workstreams: %(names)s.") % {"names": ", ".join(red)}
        kinds = Counter(
            each.get_kind_display().lower() for each in self.program.escalations.filter(resolved_at=None)
        )
        if kinds:
            counts = ", ".join(f"{kind} {count}" for kind, count in kinds.most_common())
            yield _("Open escalations: %(counts)s.") % {"counts": counts}
        if self.status.overdue or self.status.blocked:
            yield _("Tasks overdue: %(overdue)d. Blocked: %(blocked)d.") % vars(self.status)
        if outdated := [each.review.gate for each in self.status.outdated_gates]:
            yield _("Passed on figures that have since changed: %(gates)s.") % {"gates": ", ".join(outdated)}

    def _workstreams(self) -> Iterator[str]:
        for each in self.status.workstreams:
            if each.health:
                troubles = {
                    _("overdue"): each.overdue,
                    _("blocked"): each.blocked,
                    _("to rework"): each.stale,
                }
                parts = [
                    each.health.label.lower(),
                    _("%(completed)d of %(total)d tasks done") % vars(each),
                    *(f"{count} {label}" for label, count in troubles.items() if count),
                ]
                yield f"{each.workstream.label}: {', '.join(parts)}"

    def _owner(self, task: Task) -> str:
        return str(task.assignee or addresses.label(task.agent))

    def _troubles(self) -> Iterator[str]:
        for task in sorted(self.status.tasks, key=lambda each: each.due_date):
            what = f"{task} ({self._owner(task)})"
            if task.status == Task.Status.BLOCKED:
                days = days_blocked(task, self.program) or 0
                blocked = ngettext("blocked for %(days)d day", "blocked for %(days)d days", days)
                yield f"{what}: {blocked % {'days': days}}. {task.blocker}"
            elif days := days_late(task, self.today):
                yield f"{what}: {ngettext('%(days)d day late', '%(days)d days late', days) % {'days': days}}"

    def _rfis(self) -> Iterator[str]:
        opened, late = rfis.counts(self.program) if practices_of(self.program).rfi_tracking else (0, 0)
        if opened:
            yield _("Open: %(open)d. Overdue: %(late)d.") % {"open": opened, "late": late}

    def _barriers(self) -> Iterator[str]:
        rows = heat_map(self.program).rows if practices_of(self.program).adkar else []
        return (f"{row.group.name}: {row.barrier_label.lower()}" for row in rows if row.barrier)

    def _areas(self) -> Iterable[str]:
        return self.program.authorisations.filter(IN_STATE[State.AUTHORISED]).values_list("area", flat=True)

    def _is_new(self, task: Task, since: date) -> bool:
        done = task.completed_at if task.is_done and not task.done_before else None
        return done is not None and self.program.day_of(done) >= since

    @property
    def _work(self) -> list[Task]:
        """A follow-up's title tells of the case behind it, which may be confidential."""
        return [task for task in self.status.tasks if task.type not in (Task.FOLLOW_UP, Task.CONTRIBUTION)]

    def _finished(self, since: date) -> str:
        done = (_title(task) for task in self._work if self._is_new(task, since))
        return section(_("Finished since %(day)s") % {"day": day(since)}, done)

    @property
    def _coming(self) -> list[Task]:
        soon = (
            task
            for task in self._work
            if not task.is_closed and self.today <= task.due_date <= self.today + AHEAD
        )
        return sorted(soon, key=lambda task: task.due_date)

    def _due(self, task: Task) -> str:
        return f"{_title(task)}: {day(task.due_date)}"

    def _roles(self, groups: Sequence[Group], since: date) -> Iterator[str]:
        """The deliverables that are under way or newly finished."""
        ours = {group.pk for group in groups}
        for row in matrix(self.program, deliverables(self.program)):
            task, told = row.task, []
            for role in (Involvement.Role.CONSULTED, Involvement.Role.INFORMED):
                if names := [
                    each.name for each in row.having(role) if getattr(each, "group_id", each.pk) in ours
                ]:
                    told.append(f"{role.label}: {', '.join(names)}.")
            if told and self._is_new(task, since):
                yield " ".join([_("%(title)s is finished.") % {"title": _title(task)}, *told])
            elif told and task.released_at and not task.is_closed:
                yield " ".join(
                    [
                        _("%(title)s is due on %(day)s.")
                        % {"title": _title(task), "day": day(task.due_date)},
                        *told,
                    ]
                )
