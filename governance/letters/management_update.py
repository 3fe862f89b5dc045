"""The update for managers: what holds the gate, who is late, and what comes next."""

from collections.abc import Iterator, Sequence
from datetime import date

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from communications.models.stakeholders import Group
from communications.queries import rfis
from communications.queries.surveys import heat_map
from governance.letters.briefing import Briefing
from governance.letters.update_text import section
from governance.letters.work_names import Work, accepted_lines
from governance.planning.communications import practices_of
from governance.queries.status import ProgramStatus
from orprogram.programs import addresses
from orprogram.programs.models import Program
from orprogram.web.templatetags.ui import day
from orprogram.work.health import days_blocked, days_late
from orprogram.work.models import Task


def management_update(briefing: Briefing, groups: Sequence[Group], since: date) -> Iterator[str]:
    program, status = briefing.program, briefing.status
    yield briefing.outlook()
    yield briefing.decisions(since)
    yield briefing.unmet()
    yield section(_("Progress"), [briefing.health(), *briefing.indices()])
    yield section(_("Workstreams"), _workstreams(status))
    yield section(_("Late or blocked"), _troubles(status))
    yield section(_("Requests for information"), _rfis(program))
    yield section(_("Barriers to adoption"), _barriers(program))
    yield section(
        _("Accepted since %(day)s") % {"day": day(since)},
        accepted_lines(map(Work.of, briefing.finished(since))),
        most=12,
    )
    yield section(
        _("Due in the next two weeks"),
        (f"{Work.of(each).name_alone}: {day(each.due_date)}, {_owner(each)}" for each in briefing.coming()),
    )
    yield briefing.roles(groups, since)


def _workstreams(status: ProgramStatus) -> Iterator[str]:
    for each in status.workstreams:
        if each.health:
            troubles = {_("overdue"): each.overdue, _("blocked"): each.blocked, _("to rework"): each.stale}
            parts = [
                each.health.label.lower(),
                _("%(completed)d of %(total)d tasks done") % vars(each),
                *(f"{count} {label}" for label, count in troubles.items() if count),
            ]
            yield f"{each.workstream.label}: {', '.join(parts)}"


def _owner(task: Task) -> str:
    return str(task.assignee or addresses.label(task.agent))


def _troubles(status: ProgramStatus) -> Iterator[str]:
    for task in sorted(status.tasks, key=lambda each: each.due_date):
        what = f"{task} ({_owner(task)})"
        if task.status == Task.Status.BLOCKED:
            days = days_blocked(task, status.program) or 0
            blocked = ngettext("blocked for %(days)d day", "blocked for %(days)d days", days)
            yield f"{what}: {blocked % {'days': days}}. {task.blocker}"
        elif days := days_late(task, status.today):
            yield f"{what}: {ngettext('%(days)d day late', '%(days)d days late', days) % {'days': days}}"


def _rfis(program: Program) -> Iterator[str]:
    opened, late = rfis.counts(program) if practices_of(program).rfi_tracking else (0, 0)
    if opened:
        yield _("Open: %(open)d. Overdue: %(late)d.") % {"open": opened, "late": late}


def _barriers(program: Program) -> Iterator[str]:
    rows = heat_map(program).rows if practices_of(program).adkar else []
    return (f"{row.group.name}: {row.barrier_label.lower()}" for row in rows if row.barrier)
