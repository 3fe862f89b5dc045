"""Who has to do what: the criteria that hold the gate, and the tasks that are in trouble or due soon."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from itertools import zip_longest

from django.utils.translation import gettext as _

from governance.reports.reading import Reading
from governance.reports.words import Room, day_cell, for_everyone
from orprogram.formats.reports.model import Cell, Table, cell, row

SOON, SOON_FOR_AN_ACTION = timedelta(days=14), timedelta(days=31)


def _actions(reading: Reading) -> Iterator[list[Cell]]:
    """The most pressing first. Each row starts with its owner."""
    review = reading.review
    for each in sorted(review.criteria, key=lambda each: not each.mandatory) if review else ():
        if review and each.obstacles:
            what = _("Meet the %(gate)s criterion: %(title)s") % {"gate": review.gate, "title": each.title}
            why = cell(for_everyone(each.evidence), "bad" if each.mandatory else "warn")
            yield row(reading.leads[each.workstream], what, day_cell(review.target_date), why)
    for task in sorted(reading.tasks, key=lambda task: (-task.severity, task.due)):
        ahead = SOON_FOR_AN_ACTION if task.is_action else SOON
        if task.trouble or (task.is_open and task.due <= reading.now.as_of + ahead):
            why = cell(task.trouble, task.tone) if task.trouble else cell(task.status, "neutral")
            named = Cell(text=f"{task.number} {task.title}", link=task.link)
            yield row(task.owner, named, day_cell(task.due), why)


def action_items(reading: Reading, room: Room, most: int | None = None) -> Table:
    """Where not all fit, each owner keeps their most pressing ones."""
    by_owner: dict[str, list[list[Cell]]] = defaultdict(list)
    for cells in _actions(reading):
        by_owner[cells[0].text].append(cells)
    in_turn = [cells for turn in zip_longest(*by_owner.values()) for cells in turn if cells]
    table = room.table(
        Table(
            columns=[_("Owner"), _("Action"), _("Due"), _("Why")],
            rows=in_turn,
            source=_("Gate review; task list") if in_turn else "",
            empty=_("Nothing is late, blocked or due soon."),
        ),
        most,
    )
    return table.model_copy(update={"rows": sorted(table.rows, key=lambda cells: cells[0].text)})
