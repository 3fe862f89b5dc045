from collections.abc import Iterator
from functools import partial
from itertools import zip_longest
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from governance.actions.estimates import clear_estimate, set_estimate
from governance.forecast import report
from governance.forecast.network import Network
from governance.forecast.nodes import ref_of
from governance.forecast.results import Forecast, WhatIf
from governance.forecast.what_if import MOST_CHANGES, read_change, try_changes
from governance.forms.forecast import EstimateForm
from governance.queries.forecast import estimates_of, outlook_of
from governance.queries.records import Records
from orprogram.errors import Unreadable
from orprogram.formats.reports.charts import page_chart
from orprogram.formats.reports.html import render_block
from orprogram.programs.access import Permission, allows, require
from orprogram.programs.forms.editing import EditForm
from orprogram.programs.models import Membership
from orprogram.programs.pages import program_page
from orprogram.web.forms import flash_refusals, form_page, posted

# In points. A chart has two thirds of the page.
CHART_WIDTH = 400


def _choices(network: Network) -> list[tuple[str, list[tuple[str, str]]]]:
    groups = {
        "permit": _("Permits (calendar days)"),
        "spare": _("Spares (calendar days)"),
        "task": _("Tasks (working days)"),
    }
    items = sorted(network.items.values(), key=lambda item: item.title)
    return [
        (label, [(each.ref, each.title) for each in items if each.kind == kind])
        for kind, label in groups.items()
    ]


def _gates(forecast: Forecast, what_if: WhatIf | None) -> Iterator[dict[str, Any]]:
    for gate, tried in zip_longest(forecast.gates, what_if.gates if what_if else ()):
        chart, tables = report.chance_chart(gate, tried), [report.drivers_table(gate)]
        if tried and tried.drivers != gate.drivers:
            tables.append(report.drivers_table(tried, title=_("What would drive it then")))
        yield {
            "gate": gate,
            "chart_title": chart.title,
            "chart": page_chart(chart, CHART_WIDTH),
            "drivers": [render_block(each) for each in tables],
        }


@program_page
@require_safe
def forecast_page(request: HttpRequest, membership: Membership) -> HttpResponse:
    program = membership.program
    outlook = outlook_of(Records(program))
    given = zip_longest(request.GET.getlist("item"), request.GET.getlist("days"), fillvalue="")
    asked = [(item, days) for item, days in given if item]
    what_if, error = None, None
    try:
        if asked:
            what_if = try_changes(outlook, [read_change(f"{item}={days}") for item, days in asked])
            # An address may name an item in any way that a command can, but the form knows only refs.
            asked = [(ref_of(each.kind, each.key), str(each.days)) for each in what_if.changes]
    except Unreadable as refusal:
        error = refusal
    forecast = outlook.forecast
    estimates = [each for each in estimates_of(program) if not each.task.is_closed]
    context = {
        "forecast": forecast,
        "summary": render_block(report.forecast_table(forecast)),
        "changes": [report.change_in_words(each) for each in what_if.changes] if what_if else [],
        "comparison": render_block(report.what_if_table(forecast, what_if)) if what_if else "",
        "error": error,
        "lines": [*asked, ("", "")][:MOST_CHANGES],
        "choices": _choices(outlook.network),
        "gates": list(_gates(forecast, what_if)),
        "estimates": [
            (each, allows(membership, Permission.PLAN, each.task.workstream)) for each in estimates
        ],
    }
    return render(request, "governance/forecast/forecast.html", context)


@program_page
def estimate_page(request: HttpRequest, membership: Membership, number: str) -> HttpResponse:
    program = membership.program
    task = get_object_or_404(program.tasks, number=number)
    require(membership.actor, Permission.PLAN, program, task.workstream)
    kept = estimates_of(program).filter(task=task).values("optimistic", "pessimistic").first()
    back = reverse("forecast", args=[program.code])
    return form_page(
        request,
        EstimateForm(posted(request), program=program, initial=kept),
        partial(set_estimate, task, actor=membership.actor),
        done=_("The estimate of %(task)s is saved.") % {"task": task.number},
        back=back,
        template="governance/forecast/estimate.html",
        title=_("Estimate %(task)s") % {"task": task},
        intro=_(
            "Its duration, %(days)d working days, is the most likely value. Give the two ends for the whole "
            "task. They move the forecast, and no date of the plan."
        )
        % {"days": task.duration_days},
        breadcrumb=[(_("Forecast"), back), (task.number, task.get_absolute_url())],
        task=task,
        kept=kept,
    )


@program_page
@require_POST
def clear(request: HttpRequest, membership: Membership, number: str) -> HttpResponse:
    program = membership.program
    task, form = get_object_or_404(program.tasks, number=number), EditForm(request.POST, program=program)
    with flash_refusals(request):
        clear_estimate(task, actor=membership.actor, seen=form.cleaned_data["seen"] if form.is_valid() else 0)
        messages.success(request, _("%(task)s has the program's usual spread again.") % {"task": number})
    return redirect("forecast", program.code)
