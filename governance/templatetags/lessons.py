from typing import Any

from django import template

from governance.models.lessons import Went
from governance.queries.lessons import applicability, lessons, offered_on
from orprogram.work.models import Task

register = template.Library()
register.filter(applicability)

# The deliverable that sums up the register.
SUMMING_UP = "lessons_learned"


@register.inclusion_tag("governance/lessons/on_a_task.html")
def lessons_on(task: Task) -> dict[str, Any]:
    context = {"program": task.program, "offers": offered_on(task), "sums_up": task.type == SUMMING_UP}
    if task.type != SUMMING_UP:
        return context
    own = lessons(task.program).exclude(state="withdrawn").order_by("pk")
    return context | {"groups": [(went.label, [each for each in own if each.went == went]) for went in Went]}
