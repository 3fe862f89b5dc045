"""One page for the director."""

from django.utils.translation import gettext as _

from governance.models.reports import Level
from governance.reports import tables
from governance.reports.opening import opening, report_of
from governance.reports.reading import Reading
from governance.reports.words import Room
from orprogram.formats.reports.model import Report, Section

TOP_RISKS = 3
# From this many entries down, the passed gates are only named, in the heading.
_CRAMPED = 4


def executive_report(reading: Reading, room: Room) -> Report:
    # Tables of many columns have less room for their longest.
    narrow = Room(room.entries, room.ems * 2 // 3)
    gates, heading = tables.gates(reading, with_passed=room.entries > _CRAMPED), _("Gate status")
    passed = [code for code, gate in reading.now.gates.items() if gate.passed_on]
    if passed and room.entries <= _CRAMPED:
        heading = _("Gate status (passed: %(gates)s)") % {"gates": ", ".join(passed)}
    sections = [
        *opening(reading, room, in_detail=False),
        Section(
            heading=_("Status and progress"),
            blocks=[tables.figures(reading), narrow.whole(tables.workstreams(reading))],
        ),
        Section(heading=heading, blocks=[narrow.whole(gates)]),
        Section(heading=_("Top risks"), blocks=[narrow.whole(tables.risks(reading, TOP_RISKS))]),
    ]
    return report_of(Level.EXECUTIVE, reading, sections)
