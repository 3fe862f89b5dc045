"""Three to five pages for the manager and the leads."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from governance.forecast.report import forecast_table
from governance.kpis.report import scorecard_table
from governance.models.reports import Level
from governance.reports import tables
from governance.reports.opening import opening, report_of
from governance.reports.reading import Reading
from governance.reports.to_do import action_items
from governance.reports.words import Room
from orprogram.formats.reports.model import Block, Callout, Report, Section

TOP_RISKS = 5


def _gates(reading: Reading, room: Room) -> Iterator[Block]:
    yield room.whole(tables.gates(reading))
    if review := reading.review:
        outlook = tables.outlook_cell(review)
        words = {"gate": review.gate, "outcome": outlook.text.lower()}
        title = _("On today's evidence the recommendation for %(gate)s is: %(outcome)s") % words
        yield Callout(title=title, text=room.text(review.because, 2), tone=outlook.tone or "neutral")
        yield room.table(tables.criteria(review, only_unmet=True))


def _schedule(reading: Reading, room: Room) -> Iterator[Block]:
    yield room.whole(forecast_table(reading.forecast))
    if reading.s_curve.days:
        yield reading.s_curve


def managerial_report(reading: Reading, room: Room) -> Report:
    status = [tables.figures(reading), room.whole(tables.workstreams(reading, counts=True))]
    actions = action_items(reading, room, room.entries * 3)
    kpis = scorecard_table(reading.scorecard).model_copy(update={"title": "", "source": _("Scorecard")})
    scorecard = room.table(kpis, room.entries * 6)
    sections = [
        *opening(reading, room, in_detail=True),
        Section(heading=_("Status and progress"), blocks=status),
        Section(heading=_("Action items by owner"), blocks=[actions]),
        Section(heading=_("Gates"), blocks=list(_gates(reading, room)), new_page=True),
        Section(heading=_("Schedule and forecast"), blocks=list(_schedule(reading, room))),
        Section(heading=_("Scorecard"), blocks=[scorecard], new_page=True),
        Section(heading=_("Top risks"), blocks=[room.whole(tables.risks(reading, TOP_RISKS))]),
        Section(heading=_("Open escalations"), blocks=[room.table(tables.escalations(reading))]),
        Section(heading=_("Open RFIs"), blocks=[room.table(tables.rfis(reading))]),
    ]
    return report_of(Level.MANAGERIAL, reading, sections)
