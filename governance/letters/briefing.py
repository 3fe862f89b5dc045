"""What the letters for readers inside the organisation have in common."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from communications.models.stakeholders import Group, Involvement
from communications.queries.raci import deliverables, matrix
from governance.gates.review import Review
from governance.letters.update_text import percent, section
from governance.letters.work_names import Work, without_doubles
from governance.models import Outcome
from governance.queries.earned_value import performance_indices
from governance.queries.gates import evaluate
from governance.queries.status import ProgramStatus
from orprogram.programs.models import Program
from orprogram.web.templatetags.ui import day
from orprogram.work.models import Task

AHEAD = timedelta(days=14)


class Briefing:
    def __init__(self, program: Program) -> None:
        self.program, self.today = program, program.today()

    @cached_property
    def status(self) -> ProgramStatus:
        return ProgramStatus(self.program)

    @cached_property
    def review(self) -> Review | None:
        upcoming = self.status.next_gate
        return evaluate(upcoming.gate, self.status.records) if upcoming else None

    def outlook(self) -> str:
        """The next gate, and how it would be decided."""
        if (review := self.review) is None:
            return _("No gate is left to pass.")
        days = (review.target_date - self.today).days
        if days < 0:
            when = _("The gate %(gate)s was planned for %(day)s, and is not passed yet.")
        elif days == 0:
            when = _("The gate %(gate)s is planned for today.")
        else:
            when = ngettext(
                "The gate %(gate)s is on %(day)s, in %(days)d day.",
                "The gate %(gate)s is on %(day)s, in %(days)d days.",
                days,
            )
        words = {
            "gate": f"{review.gate} {review.name}",
            "day": day(review.target_date),
            "days": days,
            "outcome": Outcome(review.recommendation).label.lower(),
            "because": review.because,
        }
        advice = _("On today's evidence the recommendation is: %(outcome)s. %(because)s")
        return f"{when % words} {advice % words}"

    def health(self) -> str:
        words = {"health": self.status.health.label.lower(), "progress": percent(self.status.progress or 0)}
        return _("%(progress)s of all the work is accepted. On dates alone, the plan is %(health)s.") % words

    def indices(self) -> Iterator[str]:
        names = {"SPI": _("Schedule performance (SPI)"), "CPI": _("Cost performance (CPI)")}
        for index in performance_indices(self.status.records):
            if index.health:
                name, health = names.get(index.name, index.name), index.health.label.lower()
                yield _("%(name)s is %(value)s (%(health)s).") % {
                    "name": name,
                    "value": index.value,
                    "health": health,
                }

    def decisions(self, since: date) -> str:
        gates = {gate.pk: gate for gate in self.status.records.gates}
        lines = (
            f"{gates[each.gate_id]}, {day(each.decided_on)}: {each.get_outcome_display().lower()}. "
            + each.reason
            for each in self.status.records.decisions
            if each.decided_on >= since
        )
        return section(_("Gate decision"), lines)

    def unmet(self) -> str:
        """With their figures, the mandatory ones first."""
        criteria = [each for each in (self.review.criteria if self.review else ()) if each.obstacles]
        lines = (
            f"{each.title} ({_('mandatory') if each.mandatory else _('not mandatory')}): {each.evidence}"
            for each in sorted(criteria, key=lambda each: not each.mandatory)
        )
        return section(_("Criteria that are not met"), lines, most=20)

    def _is_new(self, task: Task, since: date) -> bool:
        done = task.completed_at if task.is_done and not task.done_before else None
        return done is not None and self.program.day_of(done) >= since

    @property
    def _work(self) -> list[Task]:
        """A follow-up's title tells of the case behind it, which may be confidential."""
        return [task for task in self.status.tasks if task.type not in (Task.FOLLOW_UP, Task.CONTRIBUTION)]

    def finished(self, since: date) -> list[Task]:
        return [task for task in self._work if self._is_new(task, since)]

    def coming(self) -> list[Task]:
        last = self.today + AHEAD
        soon = (task for task in self._work if not task.is_closed and self.today <= task.due_date <= last)
        return sorted(soon, key=lambda task: task.due_date)

    def _roles_of(self, groups: Sequence[Group]) -> Iterator[tuple[Task, str]]:
        ours = {group.pk for group in groups}
        for row in matrix(self.program, deliverables(self.program)):
            told = []
            for role in (Involvement.Role.CONSULTED, Involvement.Role.INFORMED):
                if names := [
                    each.name for each in row.having(role) if getattr(each, "group_id", each.pk) in ours
                ]:
                    told.append(f"{role.label}: {', '.join(names)}.")
            if told:
                yield row.task, " ".join(told)

    def roles(self, groups: Sequence[Group], since: date, *, with_records: bool = True) -> str:
        """The deliverables under way, and then the newly finished ones by who has a role in them."""
        lines: list[str] = []
        finished: dict[str, list[Work]] = {}
        for task, told in self._roles_of(groups):
            work = Work.of(task)
            if self._is_new(task, since) and (with_records or not work.is_record):
                finished.setdefault(told, []).append(work)
            elif task.released_at and not task.is_closed:
                words = {"name": work.name_alone, "day": day(task.due_date), "roles": told}
                lines.append(_("%(name)s is due on %(day)s. %(roles)s") % words)
        for told, works in finished.items():
            names = ", ".join(dict.fromkeys(each.name_alone for each in without_doubles(works)))
            lines.append(_("Accepted: %(names)s. %(roles)s") % {"names": names, "roles": told})
        return section(_("Where you are consulted or informed"), lines)
