"""Whether a task may be claimed, and whether work may be handed in on a claim."""

from django.db.models import Q
from django.utils.translation import gettext as _

from agents.deliverables.types import deliverable_type
from agents.hub.capabilities import can_be_claimed
from agents.models import Pause, Standing
from agents.models.hub import Claim
from agents.queries.claims import last_claim, live_claims, why_claimed
from agents.queries.control import pauses_over, why_held
from agents.queries.done_when import why_not_ready
from agents.queries.drafting import open_run
from agents.queries.negotiations import why_under_negotiation
from agents.queries.outside_agents import capabilities_of
from agents.queries.reviews import open_rescoping
from agents.queries.submissions import may_produce, task_for
from orprogram.errors import Forbidden, Refused
from orprogram.programs.access import outside_agent
from orprogram.programs.models import Actor
from orprogram.work.models import Task

# A register travels whole, in the brief and back.
MOST_ROWS = 5000


def require_within_reach(actor: Actor, task: Task) -> None:
    words = {"task": task.number}
    if not task.type or not can_be_claimed(kind := deliverable_type(task.type)):
        raise Refused(_("%(task)s is neither prose with an outline nor a register.") % words)
    agent = outside_agent(actor, task.program)
    if not may_produce(actor, task) or (agent and not capabilities_of(agent).covers(kind)):
        raise Forbidden(_("%(task)s is outside your workstreams, types or rights.") % words)


def why_overtaken(task: Task, holder: Actor) -> str:
    """What people have done that leaves a claim nothing to do."""
    words = {"task": task.number, "who": task.assignee}
    if task.status == Task.Status.CANCELLED:
        return _("%(task)s was cancelled.") % words
    if task.is_done:
        return _("%(task)s is completed.") % words
    if (
        task.status == Task.Status.REVIEW
        or task.submissions.filter(standing__state__in=Standing.WAITING).exists()
    ):
        return _("Work on %(task)s is waiting for approval.") % words
    if task.assignee_id not in (None, holder.on_behalf_of_id):
        return _("%(task)s is assigned to %(who)s.") % words
    return ""


def why_ended(claim: Claim) -> str:
    """A cancellation ends a claim even if the work has been resumed since."""
    cancelled = pauses_over(claim.program, task=claim.task).filter(kind=Pause.Kind.CANCELLED)
    pause = cancelled.filter(Q(ended_at=None) | Q(ended_at__gt=claim.claimed_at)).first()
    return pause.with_its_reason if pause else why_overtaken(claim.task, claim.holder)


def why_stopped(task: Task) -> str:
    return why_held(task.program, workstream=task.workstream, task=task, outside=True)


def _why_not_through_the_hub(task: Task) -> str:
    if deliverable_type(task.type).form != "register":
        return ""
    if (register := task.program.registers.filter(type=task.type).first()) is None:
        return _("Its register is not in this program's scope.")
    if (first := task_for(register)) != task:
        return _("A new version of this register counts toward %(task)s.") % {"task": first}
    if register.current and (register.current.submission.row_count or 0) > MOST_ROWS:
        return _("Its register has over %(most)d rows, and is handed in as a file.") % {"most": MOST_ROWS}
    return ""


def _why_not_now(task: Task, actor: Actor) -> str:
    return (
        why_overtaken(task, actor)
        or why_stopped(task)
        or why_not_ready(task)
        or _why_not_through_the_hub(task)
    )


def require_claimable(task: Task, actor: Actor) -> None:
    require_within_reach(actor, task)
    program, last = task.program, last_claim(task, actor)
    if why := _why_not_now(task, actor) or why_claimed(task) or why_under_negotiation(task):
        raise Refused(why)
    if actor.kind == Actor.Kind.OUTSIDE_AGENT and open_rescoping(task):
        message = _("%(task)s was returned twice, and waits for the manager to rescope it.")
        raise Refused(message % {"task": task.number})
    if run := open_run(task):
        words = {"task": task.number, "run": run.number}
        raise Refused(_("Its specialist is at work on %(task)s, in %(run)s.") % words)
    if last and program.escalations.filter(cause=last.cause, resolved_at=None).exists():
        message = _("%(task)s has gone to a person. You can claim it again once the manager allows that.")
        raise Refused(message % {"task": task.number})
    if live_claims(program).filter(holder=actor).count() >= (most := program.policy.claims_at_once):
        raise Refused(_("You hold as many tasks as one caller may: %(most)d.") % {"most": most})


def why_not_claimable(task: Task, actor: Actor) -> str:
    try:
        require_claimable(task, actor)
    except Refused as refusal:
        return refusal.message
    return ""


def held_claim(task: Task, actor: Actor) -> Claim:
    words = {"task": task.number}
    if (claim := last_claim(task, actor)) is None:
        raise Refused(_("You have not claimed %(task)s.") % words)
    if not claim.is_live:
        why = claim.reason or _("Its lease has lapsed.")
        raise Refused(f"{_('Your claim of %(task)s is over.') % words} {why}")
    return claim


def claim_to_hand_in(task: Task, actor: Actor) -> Claim:
    require_within_reach(actor, task)
    claim = held_claim(task, actor)
    if why := why_ended(claim) or _why_not_now(task, actor):
        raise Refused(f"{_('Nothing was handed in.')} {why}")
    return claim
