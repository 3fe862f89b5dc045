"""One page for the director."""

from django.utils.translation import gettext as _

from governance.models.reports import Level
from governance.reports import tables
from governance.reports.opening import opening, report_of
from governance.reports.reading import Reading
from governance.reports.words import Room
from orprogram.formats.reports.model import Report, Section

TOP_RISKS = 3
# From this many entries down, the passed gates share a row.
_CRAMPED = 3


def executive_report(reading: Reading, room: Room) -> Report:
    # Tables of many columns have less room for their longest.
    narrow = Room(room.entries, room.ems * 2 // 3)
    gates = tables.gates(reading, with_passed=room.entries > _CRAMPED)
    sections = [
        *opening(reading, room, reading.for_director, each_task=False),
        Section(
            heading=_("Status and progress"),
            blocks=[tables.figures(reading), narrow.whole(tables.workstreams(reading))],
        ),
        Section(heading=_("Gate status"), blocks=[narrow.whole(gates)]),
        Section(heading=_("Top risks"), blocks=[narrow.whole(tables.risks(reading, TOP_RISKS))]),
    ]
    return report_of(Level.EXECUTIVE, reading, sections)
