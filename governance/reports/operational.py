"""Every task, for the leads. It has no limit of pages."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from governance.models.reports import Level
from governance.reports import tables
from governance.reports.opening import opening, report_of
from governance.reports.reading import Reading, TaskRow
from governance.reports.to_do import action_items
from governance.reports.words import Room, day_cell
from orprogram.formats.reports.model import Cell, Report, Section, Table, cell, row
from orprogram.programs.workstreams import Workstream


def _task(task: TaskRow) -> list[Cell]:
    number, status = Cell(text=task.number, link=task.link), cell(task.status, task.tone)
    return row(number, task.title, task.owner, task.gate, day_cell(task.due), status, task.progress)


def _by_workstream(reading: Reading) -> Iterator[Section]:
    """Open work first, by its date."""
    ordered = sorted(reading.tasks, key=lambda task: (not (task.is_open or task.trouble), task.due))
    columns = [_("Task"), _("Title"), _("Owner"), _("Gate"), _("Due"), _("Status"), _("Done (%)")]
    for workstream in Workstream:
        if rows := [_task(task) for task in ordered if task.workstream == workstream]:
            heading = _("Tasks: %(workstream)s") % {"workstream": workstream.label}
            yield Section(heading=heading, blocks=[Table(columns=columns, rows=rows, source=_("Task list"))])


def operational_report(reading: Reading, room: Room) -> Report:
    status = [tables.figures(reading), tables.workstreams(reading, counts=True)]
    sections = [
        *opening(reading, room, in_detail=True),
        Section(heading=_("Status and progress"), blocks=status),
        Section(heading=_("Action items by owner"), blocks=[action_items(reading, room)]),
        *_by_workstream(reading),
        Section(heading=_("Open escalations"), blocks=[tables.escalations(reading)]),
        Section(heading=_("Open RFIs"), blocks=[tables.rfis(reading)]),
    ]
    return report_of(Level.OPERATIONAL, reading, sections)
