"""Changing the scope or the gates' dates. A preview is the change itself, measured and then rolled back."""

from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from governance.actions.gate_dates import move_gates
from governance.actions.milestone_links import take_linked_dates
from governance.actions.replanning_notices import tell_owners
from governance.actions.scope import reshape
from governance.planning.changes import GateDates, LinkedDates, ScopeChange, Terms, read_terms
from governance.planning.impact import PlanImpact, Replanning
from governance.queries.gates import find_gate
from governance.queries.impact import impact_of, observe
from governance.queries.schedules import require_schedule
from orprogram.errors import Forbidden, Outdated, Problem, Refused
from orprogram.ledger.chain import digest
from orprogram.programs import easing
from orprogram.programs.access import Permission, may, require
from orprogram.programs.addresses import holders
from orprogram.programs.models import Actor, Program, Role
from orprogram.programs.writing import lock, next_number, record, refuse_if_changed, required
from orprogram.work.actions.approvals import request_approval, withdraw_approval
from orprogram.work.actions.baselines import take_baseline
from orprogram.work.actions.planning import replan
from orprogram.work.approval_kinds import MANAGEMENT, Seat
from orprogram.work.models import Approval, Baseline, PlanChange
from orprogram.work.plans import DatedPlan

APPROVAL_KIND = "plan_change"


@dataclass(frozen=True)
class _Done:
    terms: Terms
    reason: str
    before: DatedPlan
    impact: PlanImpact


def _fresh(program: Program) -> Program:
    """A copy, so that what is rolled back does not live on in the caller's."""
    return Program.objects.get(pk=program.pk)


def _carry_out(program: Program, terms: Terms, actor: Actor, reason: str) -> _Done:
    """It must do nothing that a rollback would not undo, such as storing a file."""
    program = _fresh(program)
    # Or what time alone has done since the last sweep would pass for the change's doing.
    replan(program)
    before = observe(program)
    match terms:
        case GateDates():
            made = move_gates(program, terms, actor=actor, reason=reason)
        case ScopeChange():
            made = reshape(program, terms, actor=actor, reason=reason)
        case LinkedDates():
            made = take_linked_dates(program, terms, actor=actor)
            terms = LinkedDates(schedule=require_schedule(program).number, only=tuple(made.dates))
    replan(program)
    return _Done(terms, made.reason, before.plan, impact_of(program, made, before, observe(program)))


def _try_out(program: Program, terms: Terms, actor: Actor, reason: str) -> _Done:
    with transaction.atomic():
        done = _carry_out(program, terms, actor, reason)
        transaction.set_rollback(True)
    return done


def _keep(program: Program, done: _Done, actor: Actor, proposal: PlanChange | None = None) -> Baseline | None:
    program, impact = _fresh(program), done.impact
    # What the director proposed is on the director's authority, whoever seconds it.
    ruler = proposal.proposed_by if proposal and not easing.may_ease(actor, program) else actor
    easing.rule_on(ruler, program, impact.change, impact.freed)
    for number in filter(None, (each.request_lapses for each in impact.gates)):
        withdraw_approval(program.approvals.get(number=number), actor=actor, reason=impact.change)
    if isinstance(done.terms, LinkedDates) and not impact.plan.gates:
        # A task's own date is an everyday edit.
        return None
    baseline = take_baseline(
        program, actor=actor, change=impact.change, reason=done.reason, before=done.before, proposal=proposal
    )
    tell_owners(baseline, impact)
    return baseline


def _propose(program: Program, done: _Done, actor: Actor, proposer: Actor) -> PlanChange:
    impact, terms = done.impact, done.terms.model_dump(mode="json")
    waiting = program.plan_changes.filter(approval__state=Approval.State.PENDING)
    if same := next((each for each in waiting if each.terms == terms), None):
        raise Refused(_("This change is already waiting, as %(number)s.") % {"number": same.number})
    is_the_directors = (
        impact.freed and holders(program, [Role.DIRECTOR]) and not easing.may_ease(proposer, program)
    )
    number = next_number(program, "PC")
    approval = request_approval(
        program,
        actor=actor,
        kind=APPROVAL_KIND,
        subject=number,
        subject_hash=digest([terms, done.reason, impact.fingerprint]),
        title=impact.change,
        summary=_("It frees what holds a gate, so the director decides.")
        if is_the_directors
        else _("It replans the open work. The plan as it stands is kept."),
        seats=[Seat((Role.DIRECTOR.value,)) if is_the_directors else MANAGEMENT],
        authors=[proposer.person],
    )
    proposal = program.plan_changes.create(
        number=number,
        change=impact.change,
        reason=done.reason,
        terms=terms,
        impact=impact.model_dump(mode="json"),
        proposed_by=proposer,
        approval=approval,
    )
    record(actor, "plan_change.proposed", proposal, change=impact.change, reason=done.reason)
    return proposal


@transaction.atomic
def change_plan(
    program: Program,
    terms: Terms,
    *,
    actor: Actor,
    reason: str = "",
    dry_run: bool = False,
    propose: bool = False,
    shown: str = "",
    seen: int | None = None,
) -> Replanning:
    """Preview the change, propose it or make it. `shown` is the fingerprint of the preview that was read."""
    program, is_a_trial = lock(_fresh(program)), dry_run or propose
    require(actor, Permission.PROPOSE, program)
    manages = may(actor, Permission.MANAGE, program)
    if not (is_a_trial or manages):
        raise Forbidden(_("The manager or the director changes the plan. You may propose the change."))
    if isinstance(terms, GateDates):
        refuse_if_changed(find_gate(program, terms.gate), seen)
    if not (dry_run or isinstance(terms, LinkedDates)):
        required(reason, "reason", _("Say why the plan changes."))
    done = (_try_out if is_a_trial else _carry_out)(program, terms, actor, reason.strip())
    impact = done.impact
    may_make = manages and (not impact.freed or easing.may_ease(actor, program))
    if dry_run:
        return Replanning(impact=impact, may_make=may_make, dry_run=True)
    if shown and shown != impact.fingerprint:
        raise Outdated(
            _("The impact is not the one that you were shown, so nothing was done. Read it again.")
        )
    if propose:
        proposal = _propose(program, done, actor, actor)
        numbers = {"proposal": proposal.number, "approval": proposal.approval.number}
        return Replanning(impact=impact, may_make=may_make, **numbers)
    baseline = _keep(program, done, actor)
    return Replanning(impact=impact, may_make=may_make, baseline=baseline.number if baseline else None)


def apply_proposal(proposal: PlanChange, *, actor: Actor) -> None:
    """Within its approval. It may do less than its signer was shown, but never more."""
    done = _carry_out(proposal.program, read_terms(proposal.terms), actor, proposal.reason)
    if more := sorted(done.impact.effects - PlanImpact.model_validate(proposal.impact).effects):
        raise Outdated(
            _("It would now do more than is shown. Have its impact worked out again, and sign that."),
            problems=[Problem("", each) for each in more[: easing.SHOWN]],
        )
    _keep(proposal.program, done, actor, proposal)


def may_withdraw(actor: Actor, proposal: PlanChange) -> bool:
    return actor.pk == proposal.proposed_by_id or may(actor, Permission.MANAGE, proposal.program)


def _take_back(proposal: PlanChange, actor: Actor, reason: str) -> None:
    require(actor, Permission.PROPOSE, lock(proposal).program)
    if not may_withdraw(actor, proposal):
        raise Forbidden(_("That is for whoever proposed it, the manager or the director."))
    if lock(proposal.approval).state != Approval.State.PENDING:
        raise Refused(_("%(number)s is no longer waiting.") % {"number": proposal.number})
    withdraw_approval(proposal.approval, actor=actor, reason=reason)


@transaction.atomic
def withdraw_proposal(proposal: PlanChange, *, actor: Actor) -> None:
    _take_back(proposal, actor, _("Withdrawn by %(who)s.") % {"who": actor})


@transaction.atomic
def refresh_proposal(proposal: PlanChange, *, actor: Actor) -> PlanChange:
    """A new proposal takes its place, with the same terms and author, and today's impact."""
    _take_back(proposal, actor, _("Replaced by a request with a newer impact."))
    done = _try_out(proposal.program, read_terms(proposal.terms), actor, proposal.reason)
    return _propose(proposal.program, done, actor, proposal.proposed_by)
