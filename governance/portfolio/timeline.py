"""The gates of several programs on one scale of time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from django.utils import dateformat
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from governance.portfolio.results import PortfolioGate, PortfolioProgram
from orprogram.formats.reports.shapes import (
    INK,
    MUTED,
    PANEL,
    TARGET,
    Band,
    Box,
    Line,
    Polygon,
    Shape,
    Text,
    tone_mark,
)
from orprogram.formats.reports.svg import to_svg
from orprogram.formats.reports.typeface import clamp, measure

RANGE = "fill-series-2"
_SIZE = 8
_LEFT = 36
_ROW = 15
_ROOM_FOR_A_MONTH = 44


@dataclass(frozen=True)
class _Scale:
    first: date
    last: date
    width: float
    today: date

    def x(self, day: date) -> float:
        share = (day - self.first).days / max((self.last - self.first).days, 1)
        return _LEFT + 6 + share * (self.width - _LEFT - 14)

    @property
    def months(self) -> list[date]:
        """The first days of months, as many as there is room to name."""
        low, high = (day.year * 12 + day.month - 1 for day in (self.first, self.last))
        needed = (high - low + 1) * _ROOM_FOR_A_MONTH / (self.width - _LEFT)
        step = next((each for each in (1, 2, 3, 6) if each >= needed), 12 * (int(needed) // 12 + 1))
        days = (date(month // 12, month % 12 + 1, 1) for month in range(low, high + 1) if not month % step)
        return [day for day in days if day >= self.first]

    def row(self, label: str, marks: list[Shape], height: float = _ROW) -> Band:
        grid: list[Shape] = [Line(self.x(day), 0, self.x(day), height) for day in self.months]
        grid.append(Line(self.x(self.today), 0, self.x(self.today), height, TARGET, 0.75, dashed=True))
        return Band(height, [*grid, Text(3, _ROW / 2 + 3, label, _SIZE, MUTED), *marks])


def _target(x: float, middle: float) -> Shape:
    """It points down at the range, and so never hides a short one."""
    return Polygon(((x, middle - 1), (x - 3.5, middle - 7), (x + 3.5, middle - 7)), INK)


def _range(low: float, likely: float, high: float, middle: float) -> list[Shape]:
    return [
        Box(low - 1.5, middle - 1, high - low + 3, 5, RANGE, radius=1.5),
        Box(likely - 0.5, middle - 1, 1, 5, INK),
    ]


def _ahead(gate: PortfolioGate, scale: _Scale) -> Band:
    middle, target = _ROW / 2, scale.x(gate.target)
    marks: list[Shape] = []
    if dates := gate.forecast:
        low, likely, high = map(scale.x, (dates.p10, dates.p50, dates.p90))
        if target < low:
            marks.append(Box(target, middle + 1, low - target, 1, "fill-bad"))
        marks += _range(low, likely, high, middle)
    return scale.row(gate.gate, [*marks, _target(target, middle)])


def _passed(gates: Sequence[tuple[date, str]], scale: _Scale) -> Band:
    """A name that would run into the one before it is left out."""
    marks, free_from = [], 0.0
    for day, code in gates:
        marks.append(tone_mark("good", scale.x(day) - 4, _ROW / 2, 8))
        if scale.x(day) >= free_from:
            marks.append(Text(scale.x(day), _ROW + 4, code, 7, MUTED, anchor="middle"))
            free_from = scale.x(day) + 13
    return scale.row(_("Passed"), marks, _ROW + 7)


def _bands(program: PortfolioProgram, scale: _Scale) -> Iterator[Band]:
    name = "".join(clamp(f"{program.code} · {program.name}", scale.width - 6, _SIZE, True))
    yield Band(_ROW, [Box(0, 1, scale.width, _ROW - 2, PANEL, 2), Text(3, 10.5, name, _SIZE, bold=True)])
    if passed := sorted((gate.passed_on, gate.gate) for gate in program.gates if gate.passed_on):
        yield _passed(passed, scale)
    yield from (_ahead(gate, scale) for gate in program.gates if not gate.passed_on)


def _axis(scale: _Scale) -> Band:
    def centred(day: date, y: float, text: str, paint: str) -> Text:
        x = min(scale.x(day), scale.width - measure(text, 7) / 2)
        return Text(x, y, text, 7, paint, anchor="middle")

    months = [centred(day, 18, dateformat.format(day, "M Y"), MUTED) for day in scale.months]
    return Band(22, [centred(scale.today, 8, _("Today"), INK), *months])


def _legend(width: float) -> Band:
    shapes: list[Shape] = []
    x, middle = 0.0, 10.0
    for kind, label in enumerate([_("Passed"), _("Target"), _("P10 to P90, with P50")]):
        room = (22 if kind == 2 else 12) + measure(label, _SIZE)
        if x and x + room > width:
            x, middle = 0, middle + 12
        samples = [
            [tone_mark("good", x, middle, 8)],
            [_target(x + 4, middle + 4)],
            _range(x + 2, x + 8, x + 16, middle - 1.5),
        ]
        shapes += [*samples[kind], Text(x + room, middle + 3, label, _SIZE, MUTED, anchor="end")]
        x += room + 12
    return Band(middle + 6, shapes)


def _days(gate: PortfolioGate) -> list[date]:
    if gate.passed_on:
        return [gate.passed_on]
    return [gate.target, *((gate.forecast.p10, gate.forecast.p90) if gate.forecast else ())]


def _in_words(program: PortfolioProgram, gate: PortfolioGate) -> str:
    words = {"gate": f"{program.code} {gate.gate}", "day": gate.passed_on or gate.target}
    if gate.forecast is None:
        return _("%(gate)s was passed on %(day)s.") % words
    return _("%(gate)s: target %(day)s, forecast %(p10)s to %(p90)s.") % (words | dict(gate.forecast))


def timeline_svg(programs: Sequence[PortfolioProgram], today: date, width: float) -> SafeString:
    gates = [(program, gate) for program in programs for gate in program.gates]
    days = [today, *(day for _program, gate in gates for day in _days(gate))]
    scale = _Scale(min(days), max(days), width, today)
    rows = [band for program in programs if program.gates for band in _bands(program, scale)]
    description = " ".join(_in_words(*each) for each in gates)
    return to_svg([_axis(scale), *rows, _legend(width)], width, title=_("Gates"), description=description)
