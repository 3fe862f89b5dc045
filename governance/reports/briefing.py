"""The executive briefing. Each section is a slide, and its heading is what the slide says."""

from collections.abc import Iterator
from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from governance.forecast.report import forecast_table
from governance.gates.review import Review
from governance.kpis.metrics import Perspective
from governance.models.reports import Level
from governance.reports import tables
from governance.reports.changes import changes
from governance.reports.opening import changed_since, commentary, report_of
from governance.reports.reading import Reading
from governance.reports.words import Room, for_everyone, health_cell, percent
from orprogram.formats.reports.model import BarChart, Block, Report, Section, Series, Tone, TrendChart
from orprogram.programs.workstreams import Workstream
from orprogram.web.templatetags.ui import day
from orprogram.work.health import Health

TOP_RISKS = 3


def _slide(message: str, *blocks: Block) -> Section:
    return Section(heading=message, blocks=list(blocks))


def _opening(reading: Reading, room: Room) -> Iterator[Section]:
    changed = room.bullets(changes(reading, each_task=False))
    yield _slide(changed_since(reading), tables.figures(reading), changed)
    asks = reading.for_director
    asked = ngettext("%(count)d decision is asked for", "%(count)d decisions are asked for", len(asks))
    message = asked % {"count": len(asks)} if asks else _("No decision is asked for")
    yield _slide(message, room.table(tables.decisions(asks), room.entries * 2))
    if said := commentary(reading):
        yield _slide(_("The manager's view"), said)


def _gate(review: Review, room: Room) -> Section:
    words = {
        "gate": review.gate,
        "met": sum(each.met for each in review.criteria),
        "all": len(review.criteria),
        "outcome": tables.outlook_cell(review).text.lower(),
    }
    message = _("%(gate)s meets %(met)d of %(all)d criteria, and the recommendation is: %(outcome)s")
    all_met = words["met"] == words["all"]
    return _slide(message % words, room.whole(tables.criteria(review, only_unmet=not all_met)))


def _progress(reading: Reading, room: Room) -> Iterator[Section]:
    now = reading.now
    known = {key: each.progress for key, each in now.workstreams.items() if each.progress is not None}
    if known:
        last = min(known, key=known.__getitem__)
        words = {"progress": percent(now.overall_progress), "name": Workstream(last).label}
        message = _("%(progress)s of the work is accepted") % words
        if len(set(known.values())) > 1:
            message = _("%(progress)s of the work is accepted, and %(name)s has furthest to go") % words
        chart = BarChart(
            title=_("Progress by workstream"),
            categories=[str(Workstream(key).label) for key in known],
            series=[Series(label=_("Accepted"), values=list(known.values()))],
            unit="%",
            maximum=Decimal(100),
            source=_("Task list"),
        )
        yield _slide(message, chart)
    words = {"health": health_cell(now.health).text.lower(), **now.as_json()}
    message = _("On dates the plan is %(health)s, with %(overdue_tasks)d late and %(blocked_tasks)d blocked")
    message = message % words if known else _("The plan has no tasks yet")
    yield _slide(message, room.whole(tables.workstreams(reading, counts=True)))
    if reading.s_curve.days:
        yield _slide(_("Accepted work against the plan"), reading.s_curve)


def _forecast(reading: Reading, room: Room) -> Iterator[Section]:
    if (gate := reading.forecast.of(reading.now.gate or "")) is None:
        return
    words = {"gate": gate.gate, "chance": percent(gate.chance), "day": day(gate.target)}
    message = _("The chance that %(gate)s is ready by %(day)s is %(chance)s") % words
    yield _slide(message, room.whole(forecast_table(reading.forecast)))
    if drivers := gate.drivers[: room.entries]:
        names = [Room(1, 26).text(for_everyone(f"{each.key} {each.title}")) for each in drivers]
        chart = BarChart(
            title=_("Share of the trials in which each set the date"),
            categories=names,
            series=[Series(label=_("Trials"), values=[each.share for each in drivers])],
            unit="%",
            maximum=Decimal(100),
            source=_("Forecast"),
        )
        words = {"gate": gate.gate, "key": Room(1, 16).text(drivers[0].key)}
        yield _slide(_("%(key)s most often sets the date of %(gate)s") % words, chart)


def _scorecard(reading: Reading) -> Iterator[Section]:
    if not (kpis := reading.scorecard.of()):
        return
    tones: dict[Health | None, Tone] = {
        Health.GREEN: "good",
        Health.AMBER: "warn",
        Health.RED: "bad",
        None: "neutral",
    }
    colours = [(each.group, each.health) for each in kpis]
    chart = BarChart(
        title=_("KPIs by perspective"),
        categories=[str(each.label) for each in Perspective],
        series=[
            Series(
                label=health_cell(health).text,
                tone=tone,
                values=[Decimal(colours.count((each.value, health))) for each in Perspective],
            )
            for health, tone in tones.items()
        ],
        stacked=True,
        source=_("Scorecard"),
    )
    message = _("Of %(all)d KPIs, %(green)d are green, %(amber)d amber and %(red)d red")
    yield _slide(message % (reading.scorecard.summary | {"all": len(kpis)}), chart)


def _risks(reading: Reading, room: Room) -> Section:
    message = _("The top risks")
    if reading.risks:
        message = _("The highest risk scores %(score)d of 25") % {"score": reading.risks[0].score}
    return _slide(message, room.whole(tables.risks(reading, TOP_RISKS)))


def briefing(reading: Reading, room: Room) -> Report:
    review, ramp_up = reading.review, [each for each in reading.ramp_up if isinstance(each, TrendChart)]
    slides = [
        *_opening(reading, room),
        *([_gate(review, room)] if review else []),
        *_forecast(reading, room),
        *_progress(reading, room),
        *_scorecard(reading),
        _risks(reading, room),
        *(_slide(_("Output expected after start-up"), chart) for chart in ramp_up[:1]),
    ]
    title = ""
    if review and reading.for_gate:
        title = _("Briefing for gate %(gate)s %(name)s") % {"gate": review.gate, "name": review.name}
    return report_of(Level.BRIEFING, reading, slides, room.text(title))
