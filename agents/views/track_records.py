"""The track records' part of the Specialists page and of a specialist's page."""

from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from agents.queries.track_records import period_named, track_records
from agents.track_records.charts import counts_chart, tokens_chart, trust_chart
from agents.track_records.figures import Intervention, Period, Stage
from orprogram.formats.reports.charts import chart_svg
from orprogram.formats.reports.model import Chart
from orprogram.programs.models import Program
from orprogram.programs.workstreams import Workstream

CHART_WIDTH = 260


def side_by_side(request: HttpRequest, program: Program) -> dict[str, Any]:
    period = period_named(request.GET.get("period"))
    records = list(track_records(program, period).values())
    by_stage = [
        (stage.label, [None if each.tally.is_empty else each.tally.caught[stage] for each in records])
        for stage in Stage
    ]
    return {
        "period": period,
        "periods": list(Period),
        "has_data": any(each.has_data for each in records),
        "rows": list(zip(*(each.figures for each in records), strict=True)),
        "figures": records[0].figures,
        "by_stage": by_stage,
    }


def in_depth(request: HttpRequest, program: Program, workstream: Workstream) -> dict[str, Any]:
    period, policy = period_named(request.GET.get("period")), program.policy
    record = track_records(program, period)[workstream]
    charts: list[Chart] = []
    if len(record.days) > 1:
        charts += [
            trust_chart(record.history, policy.trust_needed if policy.autonomy else None),
            tokens_chart(record.tally.tokens, record.days),
        ]
    if record.tally.caught:
        charts.append(counts_chart(_("Where errors were caught"), record.tally.caught, Stage))
    if record.tally.interventions:
        charts.append(counts_chart(_("What people had to do"), record.tally.interventions, Intervention))
    return {
        "period": period,
        "periods": list(Period),
        "has_data": record.has_data,
        "figures": record.figures,
        "charts": [(each.title, chart_svg(each, CHART_WIDTH)) for each in charts],
        "timeline": record.timeline,
    }
