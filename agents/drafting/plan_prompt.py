"""The request for a plan. It is English whatever the user's language."""

from collections.abc import Iterator, Sequence
from typing import Any

from agents.drafting import plans, prompts
from agents.drafting.forms import Form
from agents.drafting.quoting import as_data
from agents.registers.findings import Finding
from orprogram.llm.types import Request

UNITS_SHOWN = 200


def _asking(form: Form[Any], criteria: Sequence[str], findings: Sequence[Finding]) -> Iterator[str]:
    units = form.task_units
    yield as_data("units_of_the_task", {"count": len(units), "units": units[:UNITS_SHOWN]})
    yield as_data("done_when", list(criteria))
    if findings:
        yield as_data("findings", [{k: v for k, v in each.as_json().items() if v} for each in findings])
        yield "Your last plan was sent back. Give it again with every defect mended."
    yield (
        "Do not draft yet. State your plan: its intent, scope, risks and assumptions, and how the result "
        f'will be checked. Give the scope as ["{plans.EVERYTHING}"] unless you mean to leave units out. '
        "List each figure that you will have to assume: one that turns up only in the draft holds the "
        "draft until a person has approved it."
    )


def request_for_plan(form: Form[Any], criteria: Sequence[str], findings: Sequence[Finding]) -> Request:
    policy = form.brief.context.policy
    return Request(
        system=prompts.system_of(form),
        prompt="\n\n".join([*prompts.inputs(form.brief), *_asking(form, criteria, findings)]),
        schema=plans.PlanAnswer,
        narrowed=plans.narrowed(form.task_units[:UNITS_SHOWN]),
        max_tokens=policy.output_tokens,
        seconds=policy.attempt_minutes * 60,
    )
