"""A ramp-up as blocks of a report."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from django.utils import dateformat
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from governance.ramp_up.curves import DESIGN, MCNULTY, MONTHS, READ_AT, READING_ERROR, Series
from governance.ramp_up.design import Per
from governance.ramp_up.outlook import NEAR_DESIGN, Loss, Outlook, Reached
from orprogram.formats.reports.model import (
    Block,
    Bullets,
    Cell,
    Curve,
    Figure,
    Figures,
    Report,
    Section,
    Spread,
    Table,
    TrendChart,
    cell,
    row,
)


@dataclass(frozen=True)
class Gap:
    """Something that is not ready, and so a reason to expect a slower ramp-up."""

    title: str
    detail: str
    link: str


def series_name(series: int) -> str:
    return _("Series %(number)d") % {"number": series}


def credit() -> str:
    text = _("T. P. McNulty's ramp-up curves, as read from a secondary source to about %(points)d points.")
    return text % {"points": READING_ERROR}


def _months(count: int | None) -> str:
    if count is None:
        return _("not within %(months)d months") % {"months": MONTHS}
    return ngettext("%(count)d month", "%(count)d months", count) % {"count": count}


def _time_to(label: str, reached: Reached) -> Figure:
    words = {name: _months(count) for name, count in vars(reached).items()}
    note = _("Plan: %(plan)s. At best: %(earliest)s. At worst: %(latest)s.") % words
    text = words["expected"]
    return Figure(label=label, value=Cell(text=text[0].upper() + text[1:]), note=note)


def _losses(loss: Loss, unit: str) -> Iterator[Figure]:
    words = {"unit": unit, "months": MONTHS, "least": f"{loss.least:,f}", "most": f"{loss.most:,f}"}
    note = _("In %(months)d months. From %(least)s to %(most)s.") % words
    yield Figure(
        label=_("Lost against plan (%(unit)s)") % words,
        value=cell(loss.expected),
        note=f"{note} {_('A minus is a gain.')}" if loss.least < 0 else note,
    )
    if loss.so_far is not None:
        note = _("In the months that are recorded.") if loss.so_far >= 0 else _("Ahead of the plan.")
        yield Figure(label=_("Lost so far (%(unit)s)") % words, value=cell(loss.so_far), note=note)


def figures(outlook: Outlook) -> Figures:
    items = [
        _time_to(_("To design output"), outlook.to_design),
        _time_to(_("To %(percent)d%% of it") % {"percent": NEAR_DESIGN}, outlook.to_near_design),
        *_losses(outlook.lost, outlook.design.unit),
    ]
    if outlook.margin and outlook.money_lost:
        items += _losses(outlook.money_lost, outlook.margin.currency)
    if nearest := outlook.nearest:
        note = _("%(points)s points from it on average, over %(months)s.")
        items.append(
            Figure(
                label=_("Actual output is nearest"),
                value=cell(series_name(nearest.series), "warn" if nearest.series > outlook.series else None),
                note=note % {"points": nearest.points, "months": _months(nearest.months)},
            )
        )
    return Figures(items=items)


def chart(outlook: Outlook) -> TrendChart:
    months = outlook.months
    actual = Curve(label=_("Actual"), values=[each.actual_percent for each in months], tone="warn")
    return TrendChart(
        title=_("Output by month, as a percentage of design"),
        days=[each.month for each in months],
        curves=[
            *([actual] if outlook.nearest else []),
            Curve(label=series_name(outlook.series), values=[each.percent for each in months]),
            Curve(
                label=_("Plan"), values=[each.plan_percent for each in months], tone="neutral", dashed=True
            ),
        ],
        spread=Spread(
            label=_("Range"),
            low=[each.low_percent for each in months],
            high=[each.high_percent for each in months],
        ),
        unit="%",
        monthly=True,
        source=credit(),
    )


def by_month(outlook: Outlook) -> Table:
    unit = outlook.design.unit
    columns = {
        "percent": _("Expected (%)"),
        "low_percent": _("Low (%)"),
        "high_percent": _("High (%)"),
        "plan_percent": _("Plan (%)"),
        "output": _("Expected (%(unit)s)") % {"unit": unit},
        "plan_output": _("Plan (%(unit)s)") % {"unit": unit},
        "lost": _("Cumulative loss (%(unit)s)") % {"unit": unit},
    }
    if outlook.nearest:
        columns |= {
            "actual_percent": _("Actual (%)"),
            "actual_output": _("Actual (%(unit)s)") % {"unit": unit},
        }
    return Table(
        columns=[_("No."), _("Month"), *columns.values()],
        rows=[
            row(each.number, dateformat.format(each.month, "M Y"), *(getattr(each, name) for name in columns))
            for each in outlook.months
        ],
    )


def gap_table(gaps: Sequence[Gap]) -> Table:
    return Table(
        columns=[_("Gap"), _("Where it stands")],
        rows=[row(Cell(text=each.title, link=each.link), each.detail) for each in gaps],
        empty=_("The records show no unmet start-up criterion and no open alarm."),
    )


def series_table() -> Table:
    return Table(
        columns=[_("% of design in month"), *map(str, READ_AT)],
        rows=[row(each.label, *MCNULTY[each]) for each in Series],
        source=credit(),
    )


def _plain(value: Decimal) -> str:
    return f"{value.normalize():,f}"


def _assumptions(outlook: Outlook, plan: str) -> Iterator[str]:
    design = outlook.design
    yield _("Design output is %(output)s %(unit)s %(per)s. Month 1 is %(start)s.") % {
        "output": _plain(design.output),
        "unit": design.unit,
        "per": Per(design.per).label,
        "start": dateformat.format(outlook.months[0].month, "F Y"),
    }
    yield _("The plan is: %(plan)s.") % {"plan": plan}
    if margin := outlook.margin:
        words = {"margin": _plain(margin.per_unit), "currency": margin.currency, "unit": design.unit}
        yield _("The margin is %(margin)s %(currency)s for each %(unit)s, not discounted.") % words
    yield _("A curve runs in straight lines from nothing at month 0. A month takes the value at its end.")
    yield _(
        "The range runs from the next slower series less %(points)d points to the next faster plus "
        "%(points)d. It is not a probability."
    ) % {"points": READING_ERROR}
    yield _("The series tell how past plants did. They promise nothing of this one.")


def plan_in_words(series: int | None, points: dict[int, Decimal]) -> str:
    if series:
        return series_name(series)
    steps = [
        (
            _("design output in month %(month)d")
            if percent == DESIGN
            else _("%(percent)s%% in month %(month)d")
        )
        % {"month": month, "percent": _plain(percent)}
        for month, percent in sorted(points.items())
    ]
    return _("%(steps)s, and level from then on") % {"steps": ", ".join(steps)}


def summary_blocks(outlook: Outlook) -> list[Block]:
    return [figures(outlook), chart(outlook)]


def ramp_up_report(outlook: Outlook, *, chosen: int, plan: str, gaps: Sequence[Gap]) -> Report:
    words = {"shown": Series(outlook.series).label, "chosen": series_name(chosen)}
    trial = _("%(shown)s. This is only a trial: the program has chosen %(chosen)s.") % words
    return Report(
        title=_("Production ramp-up"),
        subtitle=str(words["shown"]) if outlook.series == chosen else trial,
        sections=[
            Section(heading="", blocks=summary_blocks(outlook)),
            Section(heading=_("Reasons to pick a slower series"), blocks=[gap_table(gaps)]),
            Section(
                heading=_("What it rests on"),
                blocks=[Bullets(items=list(_assumptions(outlook, plan))), series_table()],
            ),
            Section(heading=_("By month"), blocks=[by_month(outlook)]),
        ],
    )
