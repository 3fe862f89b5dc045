"""The plan of today, and of any past day."""

from datetime import date, datetime, time

from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from orprogram.errors import NotFound
from orprogram.programs.models import Program
from orprogram.work.models import Baseline, Placement, PlanChange, Transition
from orprogram.work.plans import Comparison, DatedPlan, DatedTask, compare

# What a baseline is compared with: the present plan, or the one that it replaced.
TODAY, BEFORE = "today", "before"


def baselines(program: Program) -> QuerySet[Baseline]:
    related = ("taken_by__user", "proposal__approval", "proposal__proposed_by__user")
    return program.baselines.select_related(*related).defer("content", "replaced", "proposal__impact")


def plan_changes(program: Program) -> QuerySet[PlanChange]:
    return program.plan_changes.select_related("approval", "proposed_by__user")


def present_plan(program: Program) -> DatedPlan:
    rows = program.tasks.values_list(
        "number", "title", "workstream", "gate__code", "status", "start_date", "due_date", "float_days"
    )
    return DatedPlan(
        scope=program.scope,
        gates=dict(program.gates.values_list("code", "target_date")),
        tasks={row[0]: DatedTask(**dict(zip(DatedTask.model_fields, row, strict=True))) for row in rows},
    )


def last_placements(program: Program, until: datetime | None = None) -> QuerySet[Placement]:
    rows = Placement.objects.filter(task__program=program)
    rows = rows.filter(at__lte=until) if until else rows
    return Placement.objects.filter(pk__in=rows.values("task").annotate(last=Max("pk")).values("last"))


def _frame_at(program: Program, moment: datetime, present: DatedPlan) -> DatedPlan:
    """A plan with the scope and the gates' dates of that moment, which change only with a baseline."""
    following = program.baselines.filter(taken_at__gt=moment).first()
    return (following.plan_before or following.plan) if following else present


def plan_on(program: Program, day: date) -> DatedPlan:
    """What was in force at the end of `day`. It has no float, and none of the tasks that were added later."""
    end, present = datetime.combine(day, time.max, program.zone), present_plan(program)
    moves = Transition.objects.filter(task__program=program, at__lte=end)
    statuses = dict(moves.values_list("task__number", "status"))
    places = {
        number: {"workstream": workstream, "gate": gate, "start": start, "due": due}
        for number, workstream, gate, start, due in last_placements(program, end).values_list(
            "task__number", "workstream", "gate__code", "start_date", "due_date"
        )
    }
    tasks = {
        number: task.model_copy(
            update={"status": statuses[number], "float_days": None, **places.get(number, {})}
        )
        for number, task in present.tasks.items()
        if number in statuses
    }
    return _frame_at(program, end, present).model_copy(update={"tasks": tasks})


def find_baseline(program: Program, number: str) -> Baseline:
    if found := baselines(program).filter(number__iexact=number).first():
        return found
    raise NotFound(_("There is no baseline %(number)s.") % {"number": number})


def comparison(baseline: Baseline, against: str = TODAY) -> Comparison:
    """From the earlier plan to the later. `against` is `TODAY`, `BEFORE` or another baseline's number."""
    if against == TODAY:
        return compare(baseline.plan, present_plan(baseline.program))
    if against == BEFORE:
        if baseline.plan_before is None:
            raise NotFound(
                _("%(number)s is the first plan, and replaced none.") % {"number": baseline.number}
            )
        return compare(baseline.plan_before, baseline.plan)
    earlier, later = sorted([baseline, find_baseline(baseline.program, against)], key=lambda each: each.pk)
    return compare(earlier.plan, later.plan)
