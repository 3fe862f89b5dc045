from typing import Any

from django import template
from django.template import Context
from django.urls import reverse

from agents.models import Pause
from agents.queries.budgets import budget_of
from agents.queries.control import may_control, open_pauses, pauses_over
from orprogram.programs.models import Program
from orprogram.work.models import Task

register = template.Library()


def _url(program: Program, verb: str, workstream: str, task: Task | None) -> str:
    if task:
        return reverse(f"task-{verb}-agents", args=[program.code, task.number])
    if workstream:
        return reverse(f"specialist-{verb}-agents", args=[program.code, workstream])
    return reverse(f"program-{verb}-agents", args=[program.code])


@register.inclusion_tag("agents/control/pauses.html", takes_context=True)
def pause_notices(context: Context, workstream: str = "", task: Task | None = None) -> dict[str, Any]:
    """Those that hold a task or a specialist. With neither, all of the program's."""
    membership = context["membership"]
    program, pauses = membership.program, open_pauses(membership.program)
    if workstream or task:
        pauses &= pauses_over(program, workstream=workstream, task=task)
    return {
        "program": program,
        "manages": bool(pauses) and may_control(membership.actor, program),
        "pauses": [
            (pause, _url(program, "resume", pause.workstream, pause.task))
            if may_control(membership.actor, program, pause.task)
            else (pause, "")
            for pause in pauses
        ],
    }


@register.simple_tag
def is_halted(program: Program) -> bool:
    return open_pauses(program).filter(workstream="", task=None, kind__in=Pause.BY_PEOPLE).exists()


@register.inclusion_tag("agents/control/card.html", takes_context=True)
def control_card(context: Context, workstream: str = "", task: Task | None = None) -> dict[str, Any]:
    membership = context["membership"]
    program, actor = membership.program, membership.actor
    own = set(open_pauses(program).filter(workstream=workstream, task=task).values_list("kind", flat=True))
    offered = {"pause": own.isdisjoint(Pause.BY_PEOPLE), "cancel": Pause.Kind.CANCELLED not in own}
    steers = may_control(actor, program, task)
    has_budget = not workstream and (task is None or program.policy.model_provider)
    return {
        "program": program,
        "task": task,
        "budget": budget_of(program, task) if has_budget else None,
        "manages": steers and may_control(actor, program),
        "urls": {verb: _url(program, verb, workstream, task) for verb in offered if steers and offered[verb]},
    }
