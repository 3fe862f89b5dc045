from typing import Any

from django import template

from agents.models import Conflict
from agents.queries.conflicts import may_open
from documents.rendering import stored_report
from orprogram.formats.reports.html import render_html
from orprogram.programs.models import Membership
from orprogram.work.models import Task

register = template.Library()


@register.inclusion_tag("agents/conflicts/task_notices.html")
def task_conflicts(task: Task) -> dict[str, Any]:
    return {"conflicts": task.conflicts.filter(closed_at=None)}


@register.simple_tag
def escalation_report(conflict: Conflict, sha256: str, membership: Membership) -> str:
    """Nothing for a role that may not see it."""
    return render_html(stored_report(sha256)) if may_open(membership, conflict) else ""
