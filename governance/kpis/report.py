"""The scorecard as blocks of a report."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from django.utils.translation import gettext as _

from governance.kpis.metrics import PROGRAM, Perspective
from governance.kpis.results import TONES, Reading, Scorecard, count_colours, place_name, worst
from orprogram.formats.reports.model import (
    Block,
    Cell,
    Figure,
    Figures,
    Report,
    Section,
    Table,
    TrendChart,
    cell,
    row,
)
from orprogram.work.health import Health

Level = Literal["executive", "managerial", "operational"]
LEVELS: tuple[Level, ...] = ("executive", "managerial", "operational")


def value_cell(reading: Reading) -> Cell:
    """A workbook keeps the number."""
    return Cell(text=reading.shown, number=reading.value)


def _status(reading: Reading) -> Cell:
    return cell(
        _("%(colour)s, old") % {"colour": reading.colour} if reading.old else reading.colour, reading.tone
    )


def _no_snapshot(scorecard: Scorecard) -> str:
    return _("There is no scorecard of %(day)s.") % {"day": scorecard.as_of}


def readings_table(
    title: str, readings: Sequence[Reading], *, detail: bool = False, empty: str = ""
) -> Table:
    is_quality = any(each.group not in Perspective.values for each in readings)
    columns: dict[str, Callable[[Reading], object]] = {
        _("Domain") if is_quality else _("Perspective"): lambda each: each.group_title,
        _("KPI"): lambda each: each.title,
        _("Value"): value_cell,
        _("Status"): _status,
        _("Target"): lambda each: each.target_shown,
    }
    if any(each.trend for each in readings):
        columns[_("Trend")] = lambda each: each.trend_shown
    if detail:
        columns[_("Basis")] = lambda each: each.basis
    rows = [row(*(column(each) for column in columns.values())) for each in readings]
    return Table(title=title, columns=list(columns), rows=rows, empty=empty)


def scorecard_table(scorecard: Scorecard, workstream: str = PROGRAM, *, detail: bool = False) -> Table:
    title = _("KPIs: %(place)s") % {"place": place_name(workstream)}
    return readings_table(title, scorecard.of(workstream), detail=detail, empty=_no_snapshot(scorecard))


def criteria_table(scorecard: Scorecard, *, detail: bool = False) -> Table:
    return readings_table(
        _("Quality criteria"), scorecard.criteria, detail=detail, empty=_no_snapshot(scorecard)
    )


def colour_cell(readings: Sequence[Reading]) -> Cell:
    """The worst colour among them, and how many of them have it."""
    if (health := worst(readings)) is None:
        return cell(_("No data"), "neutral") if readings else cell("—")
    words = {
        "colour": health.label,
        "count": sum(each.health == health for each in readings),
        "all": len(readings),
    }
    return cell(_("%(colour)s %(count)d/%(all)d") % words, TONES[health])


def colours_table(scorecard: Scorecard) -> Table:
    def by_perspective(place: str) -> Iterable[Cell]:
        own = scorecard.of(place)
        return (colour_cell([each for each in own if each.group == group]) for group in Perspective.values)

    return Table(
        title=_("The worst colour in each perspective, and how many KPIs have it"),
        columns=[_("Scorecard"), *map(str, Perspective.labels)],
        rows=[row(place_name(place), *by_perspective(place)) for place in scorecard.places],
        empty=_no_snapshot(scorecard),
    )


def summary_figures(counts: dict[str, int]) -> Figures:
    colours = [
        Figure(label=str(each.label), value=cell(counts[each], TONES[each] if counts[each] else None))
        for each in Health
    ]
    return Figures(items=[*colours, Figure(label=_("No data"), value=cell(counts["no_data"]))])


def scorecard_blocks(scorecard: Scorecard) -> list[Block]:
    """The colours by workstream and perspective, and the program's KPIs."""
    return (
        [colours_table(scorecard), scorecard_table(scorecard)]
        if scorecard.readings
        else [colours_table(scorecard)]
    )


def readings_at(scorecard: Scorecard, level: Level, workstream: str = PROGRAM) -> list[Reading]:
    """What a level lists: what is off target, one whole card, or every card."""
    card = scorecard.of(workstream)
    if level == "executive":
        return [each for colour in (Health.RED, Health.AMBER) for each in card if each.health == colour]
    return card if level == "managerial" or workstream else list(scorecard.readings)


def tables_at(scorecard: Scorecard, level: Level, workstream: str = PROGRAM) -> list[Table]:
    if not scorecard.readings:
        return [scorecard_table(scorecard, workstream)]
    tables = [] if workstream else [colours_table(scorecard)]
    if level == "executive":
        empty = _("No KPI is amber or red.")
        return [
            *tables,
            readings_table(_("Off target"), readings_at(scorecard, level, workstream), empty=empty),
        ]
    if level == "managerial" or workstream:
        return [*tables, scorecard_table(scorecard, workstream, detail=level == "operational")]
    cards = [scorecard_table(scorecard, place, detail=True) for place in scorecard.places]
    return [*tables, *cards, criteria_table(scorecard, detail=True)]


def scorecard_report(
    scorecard: Scorecard, curve: TrendChart, level: Level, workstream: str = PROGRAM
) -> Report:
    blocks: list[Block] = [summary_figures(count_colours(scorecard.of(workstream)))]
    blocks += [] if workstream else [curve]
    return Report(
        title=_("KPI scorecard"),
        subtitle=f"{place_name(workstream)} · {scorecard.as_of}",
        sections=[Section(heading="", blocks=[*blocks, *tables_at(scorecard, level, workstream)])],
    )
