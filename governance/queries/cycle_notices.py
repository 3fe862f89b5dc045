"""What a gate's cycle has sent to stakeholders, and the tasks that its decisions left."""

from typing import Any

from django.db.models import Q, QuerySet

from communications.models.bulletins import Bulletin
from communications.models.plans import PlanLine
from governance.queries.cycle import cycle_of
from governance.queries.updates import PACKAGE_NOTICE
from orprogram.programs.models import Gate, Program
from orprogram.work.models import Task
from orprogram.work.queries.tasks import tasks


def gate_lines(program: Program) -> QuerySet[PlanLine]:
    lines = program.plan_lines.filter(active=True, frequency=PlanLine.Frequency.GATE)
    return lines.filter(starts_on__lte=program.today())


def notices(gate: Gate) -> QuerySet[Bulletin]:
    """Those of its packages and of its decisions."""
    return gate.program.bulletins.filter(key__startswith="plan:", period__startswith=f"{gate.code}-")


def package_notices(gate: Gate) -> QuerySet[Bulletin]:
    return notices(gate).filter(key__contains=PACKAGE_NOTICE)


def follow_ups(gate: Gate) -> QuerySet[Task]:
    left = Q(pk__in=gate.steps.values("task")) | Q(pk__in=gate.steps.values("actions"))
    return tasks(gate.program).filter(left)


def cycle_json(gate: Gate) -> dict[str, Any]:
    left = follow_ups(gate).values("number", "title", "workstream", "status", "due_date")
    return cycle_of(gate).as_json() | {"follow_ups": list(left)}
