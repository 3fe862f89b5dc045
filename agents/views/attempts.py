import json
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from agents.forms.run_filters import AttemptFilter
from agents.queries.run_contents import inputs_of, output_of, require_reader, seen_by
from agents.queries.specialists import attempts, canaries
from agents.views.findings import by_row
from orprogram.programs.models import Membership
from orprogram.programs.pages import program_page
from orprogram.web.listing import export, paginate, sort_rows

SORTS = {"attempt": "pk", "outcome": "outcome", "tokens": "tokens", "cost": "cost", "time": "seconds"}


@program_page
def attempt_list(request: HttpRequest, membership: Membership) -> HttpResponse:
    found = AttemptFilter(request.GET, attempts(membership.program).defer("findings"))
    rows, sort = sort_rows(request, found.rows, SORTS, default="-attempt")
    columns: dict[str, Any] = {
        _("Attempt"): "number",
        _("Run"): "run__number",
        _("Specialist"): "get_workstream_display",
        _("Purpose"): "get_purpose_display",
        _("Batch"): "piece",
        _("Stage"): "stage",
        _("Outcome"): "get_outcome_display",
        _("Model"): "model",
        _("Prompt version"): "prompt_version",
        _("Input tokens"): "input_tokens",
        _("Output tokens"): "output_tokens",
        _("Tokens read from the cache"): "cache_read_tokens",
        _("Tokens written to the cache"): "cache_write_tokens",
        _("Cost"): "cost",
        _("Started"): "started_at",
        _("Seconds"): "seconds",
    }
    if file := export(request, rows, columns, f"{membership.program.code}-attempts"):
        return file
    context = {
        "current_nav": "specialists",
        "filters": found.form,
        "filtered": found.in_use,
        "sort": sort,
        "page": paginate(request, rows),
    }
    return render(request, "agents/drafting/attempts.html", context)


def _indented(value: object) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False).encode(errors="replace").decode()


def _readable(output: str) -> str:
    try:
        return _indented(json.loads(output))
    except (ValueError, RecursionError):
        return output


@program_page
def attempt_page(request: HttpRequest, membership: Membership, number: str) -> HttpResponse:
    attempt = get_object_or_404(attempts(membership.program), number=number)
    require_reader(membership, attempt)
    inputs = inputs_of(attempt)
    context = {
        "current_nav": "specialists",
        "attempt": attempt,
        "findings": by_row(seen_by(membership, attempt.findings)),
        "canary": canaries(membership.program).filter(attempt=attempt).first(),
        "output": _readable(output_of(attempt)),
        "prompt": inputs["prompt"],
        "system": [(text.partition("\n")[0].removeprefix("# "), text) for text in inputs["system"]],
        "lookups": [each | {"arguments": _indented(each["arguments"])} for each in inputs["lookups"]],
        "schema": _indented(inputs["schema"]),
    }
    return render(request, "agents/drafting/attempt.html", context)
