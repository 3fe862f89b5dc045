"""Who holds a task through the hub."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from agents.models.hub import Claim
from orprogram import clock
from orprogram.programs.models import Actor, Program
from orprogram.work.models import Task
from orprogram.work.queries.tasks import may_work_on


def claims(program: Program) -> QuerySet[Claim]:
    return program.claims.select_related("task", "holder__on_behalf_of", "submission")


def live_claims(program: Program) -> QuerySet[Claim]:
    return claims(program).filter(state=Claim.State.HELD, expires_at__gt=clock.real_now())


def live_claim(task: Task) -> Claim | None:
    return live_claims(task.program).filter(task=task).first()


def last_claim(task: Task, holder: Actor) -> Claim | None:
    return claims(task.program).filter(task=task, holder=holder).first()


def why_claimed(task: Task) -> str:
    if (claim := live_claim(task)) is None:
        return ""
    return _("%(who)s has claimed %(task)s.") % {"who": claim.holder, "task": task.number}


def may_release(actor: Actor, claim: Claim) -> bool:
    """Its holder, and the people who may work on the task."""
    is_a_caller = actor.kind in (Actor.Kind.ASSISTANT, Actor.Kind.OUTSIDE_AGENT)
    return actor == claim.holder if is_a_caller else may_work_on(actor, claim.task)
