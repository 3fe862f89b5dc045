"""The adoption roadmap, and who may report on it."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from communications.models.adoption import Indicator, Milestone, Wave
from orprogram.errors import Forbidden, NotFound
from orprogram.programs.access import Permission, may, workers
from orprogram.programs.models import Actor, Program
from orprogram.work.gantt import Scale
from orprogram.work.queries.tasks import may_work_on


def waves(program: Program) -> QuerySet[Wave]:
    return program.waves.select_related("owner").prefetch_related(
        "groups", "milestones", "indicators__program", "indicators__readings__recorded_by"
    )


def roadmap(program: Program) -> list[Wave]:
    """By go-live, with the cancelled ones last."""
    return sorted(waves(program), key=lambda wave: (bool(wave.cancelled_because), wave.go_live_on))


def milestones(program: Program) -> QuerySet[Milestone]:
    return Milestone.objects.filter(task__program=program).select_related("wave", "group")


def find_milestone(program: Program, task: str) -> Milestone:
    if found := milestones(program).filter(task__number__iexact=task).first():
        return found
    raise NotFound(_("%(task)s is not a task of a wave, nor an intervention.") % {"task": task})


def indicators(program: Program) -> QuerySet[Indicator]:
    return program.adoption_indicators.prefetch_related("wave__milestones", "readings__recorded_by")


def runs(actor: Actor, wave: Wave) -> bool:
    """Whether the actor may record its readings and checks."""
    owns = actor.user_id == wave.owner_id and workers(wave.program).filter(user=wave.owner).exists()
    return owns or may(actor, Permission.MANAGE, wave.program)


def require_runner(actor: Actor, wave: Wave) -> None:
    if not runs(actor, wave):
        raise Forbidden(_("Only the wave's owner, the manager or the director may report on it."))


def may_finish(actor: Actor, milestone: Milestone) -> bool:
    if milestone.wave and runs(actor, milestone.wave):
        return True
    return may_work_on(actor, milestone.task) or may(actor, Permission.MANAGE, milestone.program)


def require_finisher(actor: Actor, milestone: Milestone) -> None:
    if not may_finish(actor, milestone):
        raise Forbidden(
            _("Only its assignee, the wave's owner, the manager or the director may complete it.")
        )


def timeline(program: Program, shown: list[Wave]) -> dict[str, Any] | None:
    """In the shape that the Gantt chart's lines are drawn from."""
    marks = {
        wave: [
            (each, wave.go_live_on if each.kind == Milestone.Kind.GO_LIVE else each.task.due_date)
            for each in wave.milestones.all()
            if each.task.is_done or not each.task.is_closed
        ]
        for wave in shown
        if not wave.cancelled_because
    }
    if not marks:
        return None
    today = program.today()
    scale = Scale(
        [*(wave.starts_on for wave in marks), *(day for own in marks.values() for _each, day in own)]
    )
    gates = [each for each in program.gates.all() if scale.holds(each.target_date)]
    return {
        "months": scale.months(),
        "today": scale.middle_of(today) if scale.holds(today) else None,
        "gates": [(each, scale.end_of(each.target_date)) for each in gates],
        "rows": [
            {
                "wave": wave,
                "preparing": scale.bar(min(wave.starts_on, wave.go_live_on), wave.go_live_on),
                "reinforcing": scale.bar(wave.go_live_on, max(day for _each, day in own)),
                "marks": [(each, day, scale.end_of(day)) for each, day in own],
            }
            for wave, own in marks.items()
        ],
    }
