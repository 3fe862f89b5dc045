from typing import Any

from django import template

from agents.queries.claims import live_claim, may_release
from orprogram.programs.models import Membership
from orprogram.work.models import Task

register = template.Library()


@register.inclusion_tag("agents/hub/task_claim.html")
def task_claim(task: Task, membership: Membership) -> dict[str, Any]:
    claim = live_claim(task)
    return {"claim": claim, "may_release": claim and may_release(membership.actor, claim)}
