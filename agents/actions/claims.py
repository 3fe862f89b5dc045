"""Claiming a task through the hub, keeping the claim alive, and the ways in which it ends."""

from datetime import timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from agents.models import Standing
from agents.models.hub import Claim
from agents.queries.claiming import (
    held_claim,
    require_claimable,
    require_within_reach,
    why_ended,
    why_stopped,
)
from agents.queries.claims import claims, last_claim, may_release
from orprogram import clock
from orprogram.errors import Forbidden, Refused
from orprogram.programs.models import Actor, Program, Role
from orprogram.programs.writing import lock, next_number, record, required
from orprogram.work.actions.escalations import escalate
from orprogram.work.actions.inbox import notify
from orprogram.work.models import Escalation, Task


def _renewed(claim: Claim) -> Claim:
    lease = timedelta(minutes=claim.program.policy.claim_minutes)
    claim.expires_at = min(clock.real_now() + lease, claim.last_moment)
    return claim


def close_claim(claim: Claim, state: str, reason: str, *, actor: Actor) -> None:
    """Within an action."""
    claim.state, claim.reason, claim.ended_at = state, reason, clock.real_now()
    claim.save()
    record(actor, f"claim.{state}", claim, task=claim.task.number, reason=reason)


def end_claim(claim: Claim, reason: str, *, actor: Actor, state: str = Claim.State.ENDED) -> None:
    """Within an action. The task is with its lead again, and both are told."""
    close_claim(claim, state, reason, actor=actor)
    task = claim.task
    notify(
        claim.program,
        claim.cause,
        to=[*task.addresses, claim.holder.own_handle],
        subject=_("%(who)s no longer holds %(task)s") % {"who": claim.holder, "task": task},
        body=reason,
        task=task,
        link=task.get_absolute_url(),
    )


def count_failure(claim: Claim, what: str) -> bool:
    """Within an action. True if that was the last try, and the task has gone to a person."""
    claim.failures += 1
    claim.save(update_fields=["failures"])
    if claim.failures < claim.program.policy.claim_tries:
        return False
    task = claim.task
    words = {"who": claim.holder, "task": task, "count": claim.failures, "what": what}
    reason = _("%(what)s No try is left of %(count)d, so the task goes to a person.") % words
    close_claim(claim, Claim.State.ESCALATED, reason, actor=Actor.orchestrator())
    escalate(
        claim.program,
        claim.cause,
        kind=Escalation.Kind.DRAFTING,
        to=[Role.MANAGER],
        cc=[*task.addresses, claim.holder.own_handle],
        subject=_("%(who)s could not finish %(task)s") % words,
        body=f"{reason}\n\n{_('Resolving this lets it claim the task again.')}",
        task=task,
        link=task.get_absolute_url(),
    )
    return True


def _lapse(claim: Claim) -> None:
    policy = claim.program.policy
    if claim.expires_at >= claim.last_moment:
        reason = _("The claim lapsed: nothing sound came in %(hours)d hours.") % {"hours": policy.claim_hours}
    else:
        reason = _("The claim lapsed: no heartbeat came for %(n)d minutes.") % {"n": policy.claim_minutes}
    # A pause is not the holder's fault.
    if why_stopped(claim.task) or not count_failure(claim, reason):
        end_claim(claim, reason, actor=Actor.orchestrator(), state=Claim.State.LAPSED)


def _is_over(claim: Claim) -> bool:
    return claim.state == Claim.State.HELD and (not claim.is_live or bool(why_ended(claim)))


@transaction.atomic
def _end_if_over(claim: Claim) -> None:
    if not _is_over(lock(claim)):
        return
    if why := why_ended(claim):
        end_claim(claim, why, actor=Actor.orchestrator())
    else:
        _lapse(claim)


def claim_task(task: Task, *, actor: Actor) -> Claim:
    """Claiming what one already holds renews it, so that a lost answer costs nothing."""
    # By itself, so that a refusal below does not undo it.
    for earlier in filter(_is_over, task.claims.filter(state=Claim.State.HELD)):
        _end_if_over(earlier)
    with transaction.atomic():
        program, last = lock(task).program, last_claim(task, actor)
        if last and last.is_live:
            require_within_reach(actor, task)
            return renew_claim(task, actor=actor)
        require_claimable(task, actor)
        if task.claims.filter(state=Claim.State.HELD).exists():
            raise Refused(_("An earlier claim is just lapsing. Try again."))
        register = program.registers.filter(type=task.type).first()
        # A person has looked at it since, or else the count goes on.
        starts_anew = (Claim.State.ESCALATED, Claim.State.HANDED_IN)
        claim = Claim(
            program=program,
            number=next_number(program, "CLM"),
            task=task,
            holder=actor,
            claimed_at=clock.real_now(),
            failures=last.failures if last and last.state not in starts_anew else 0,
            made_from=register.current.number if register and register.current else None,
        )
        _renewed(claim).save()
        record(actor, "claim.made", claim, task=task.number)
        return claim


def renew_claim(task: Task, *, actor: Actor) -> Claim:
    """A heartbeat takes no lock and leaves no event. It cannot bring a lapsed claim back."""
    claim = _renewed(held_claim(task, actor))
    still_held = Claim.objects.filter(pk=claim.pk, state=Claim.State.HELD, expires_at__gt=clock.real_now())
    return claim if still_held.update(expires_at=claim.expires_at) else held_claim(task, actor)


@transaction.atomic
def release_claim(claim: Claim, *, actor: Actor, reason: str) -> Claim:
    if not may_release(actor, lock(claim)):
        raise Forbidden(_("Only its holder, or someone who may work on the task, may release a claim."))
    if claim.state != Claim.State.HELD:
        raise Refused(_("%(number)s is over already.") % {"number": claim.number})
    words = {"who": actor, "why": required(reason, "reason", _("Say why it is released."))[:1000]}
    said = _("%(who)s released the claim: %(why)s") % words
    # Or releasing and claiming in turn would hold a task for ever.
    if not (actor == claim.holder and count_failure(claim, said)):
        end_claim(claim, said, actor=actor)
    return claim


@transaction.atomic
def _tell_verdict(claim: Claim) -> None:
    submission = lock(claim).submission
    assert submission is not None
    standing = submission.standing
    words = {"number": submission.number, "state": str(standing).lower(), "task": claim.task}
    notify(
        claim.program,
        f"{claim.cause}:verdict",
        to=[claim.holder.own_handle],
        subject=_("%(number)s was %(state)s: %(task)s") % words,
        body=standing.note or str(standing),
        task=claim.task,
        link=submission.get_absolute_url(),
    )
    claim.awaits_verdict = False
    claim.save(update_fields=["awaits_verdict"])


def follow_claims(program: Program) -> None:
    for claim in filter(_is_over, claims(program).filter(state=Claim.State.HELD)):
        _end_if_over(claim)
    waiting = claims(program).filter(awaits_verdict=True)
    for claim in waiting.exclude(submission__standing__state__in=Standing.WAITING):
        _tell_verdict(claim)
