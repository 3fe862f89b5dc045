"""Proposing a change to a specialist's contract, and what a person decides about it."""

from collections.abc import Sequence
from datetime import date

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from agents.actions.contract_versions import add_to_draft, require_drafter
from agents.contracts import learning
from agents.contracts.clauses import Clause
from agents.contracts.learning import MOST_EVIDENCE, Evidence, Sighting
from agents.contracts.replay import PREFIX
from agents.contracts.vetting import rule_named, vetted
from agents.models import Attempt
from agents.models.contracts import Amendment
from agents.queries.contracts import in_force, may_defer, next_terms, specialist_named
from agents.queries.learning import evidence, what_recurs
from agents.queries.submissions import may_produce
from orprogram import clock
from orprogram.errors import Forbidden, Refused
from orprogram.ledger.chain import digest
from orprogram.programs.access import membership_of
from orprogram.programs.models import Actor, Program
from orprogram.programs.workstreams import Workstream
from orprogram.programs.writing import lock, next_number, record, required
from orprogram.work.actions.approvals import request_approval, withdraw_approval
from orprogram.work.approval_kinds import MANAGEMENT
from orprogram.work.models import Task

APPROVAL_KIND = "amendment"
LONGEST_DEFERRAL = 366
State, Origin = Amendment.State, Amendment.Origin


def _ask(amendment: Amendment, actor: Actor) -> None:
    words = {"agent": Workstream(amendment.workstream).agent, "clause": amendment.clause}
    amendment.state, amendment.deferred_until = State.PROPOSED, None
    amendment.approval = request_approval(
        amendment.program,
        actor=actor,
        kind=APPROVAL_KIND,
        subject=amendment.number,
        subject_hash=digest([amendment.workstream, amendment.content]),
        title=_("Contract of %(agent)s. %(clause)s") % words,
        summary=amendment.reason,
        seats=[MANAGEMENT],
        authors=[amendment.proposed_by.person],
    )
    amendment.save()


def _propose(
    program: Program,
    workstream: str,
    clause: Clause,
    reason: str,
    *,
    actor: Actor,
    origin: Amendment.Origin,
    cause: str = "",
    seen: Sequence[Evidence] = (),
) -> Amendment:
    number = next_number(program, PREFIX)
    amendment = program.amendments.create(
        number=number,
        workstream=workstream,
        origin=origin,
        cause=cause,
        content=clause.model_dump(mode="json") | {"key": number},
        reason=reason,
        evidence=list(seen[-MOST_EVIDENCE:]),
        proposed_by=actor,
        proposed_at=clock.now(),
    )
    record(
        actor, "amendment.proposed", amendment, workstream=workstream, origin=origin, clause=amendment.content
    )
    _ask(amendment, actor)
    return amendment


def _waiting_with(program: Program, workstream: str, clause: Clause) -> Amendment | None:
    waiting = program.amendments.filter(workstream=workstream, state__in=Amendment.OPEN)
    return next((each for each in waiting if each.clause.says_the_same_as(clause)), None)


@transaction.atomic
def propose_amendment(
    program: Program, *, actor: Actor, specialist: str, clause: Clause, reason: str
) -> Amendment:
    workstream = specialist_named(lock(program), specialist).value
    require_drafter(actor, in_force(program, workstream))
    clause = vetted(clause, next_terms(program, workstream))
    if same := _waiting_with(program, workstream, clause):
        raise Refused(_("%(number)s already proposes this.") % {"number": same.number})
    reason = required(reason, "reason", _("Say why the contract should change."))
    return _propose(program, workstream, clause, reason, actor=actor, origin=Origin.PERSON)


def _is_new(program: Program, workstream: str, clause: Clause) -> bool:
    try:
        vetted(clause, next_terms(program, workstream))
    except Refused:
        return False
    return _waiting_with(program, workstream, clause) is None


def _remedy(program: Program, seen: list[Sighting]) -> tuple[Clause, str] | None:
    workstream = seen[0].workstream
    found = learning.remedy(seen, in_force(program, workstream).terms, program.policy.recurring_days)
    return found if found and _is_new(program, workstream, found[0]) else None


def learn_from_recurrence(program: Program) -> None:
    if not any(_remedy(program, seen) for seen in what_recurs(program)):
        return
    with transaction.atomic():
        for seen in what_recurs(lock(program)):
            if found := _remedy(program, seen):
                _propose(
                    program,
                    seen[0].workstream,
                    *found,
                    actor=Actor.orchestrator(),
                    origin=Origin.FINDING if seen[0].sort == "finding" else Origin.GAP,
                    cause=seen[0].cause,
                    seen=[each.evidence for each in seen],
                )


def _was_just_turned_down(amendment: Amendment) -> bool:
    is_recent = (
        amendment.decided_at
        and (clock.now() - amendment.decided_at).days < amendment.program.policy.recurring_days
    )
    return amendment.state == State.REJECTED and bool(is_recent)


def keep_report(
    task: Task, actor: Actor, rule: str, why: str, attempt: Attempt | None = None
) -> Amendment | None:
    """Within an action. A rule that has been reported before gains evidence, and nobody is asked again."""
    program, workstream = task.program, task.workstream
    broken = rule_named(in_force(program, workstream).terms, rule)
    why = required(why, "why", _("Say how the rule is in the way."))
    seen = evidence(
        task, attempt.number if attempt else str(actor), (attempt or task).get_absolute_url(), why
    )
    record(actor, "rule.reported", task, rule=broken.key, why=seen["text"], confidential=seen["confidential"])
    (clause, reason), cause = learning.answer_to_report(broken), f"report:{broken.key}"
    last = program.amendments.filter(workstream=workstream, cause=cause).first()
    if _is_new(program, workstream, clause) and not (last and _was_just_turned_down(last)):
        return _propose(
            program, workstream, clause, reason, actor=actor, origin=Origin.REPORT, cause=cause, seen=[seen]
        )
    last = _waiting_with(program, workstream, clause) or last
    if (
        last
        and len(last.evidence) < MOST_EVIDENCE
        and task.number not in (each["task"] for each in last.evidence)
    ):
        last.evidence = [*last.evidence, seen]
        last.save()
    return last


@transaction.atomic
def report_rule(task: Task, *, actor: Actor, rule: str, why: str) -> Amendment | None:
    """For whoever works on the task, an outside agent too. The rule holds as before.

    Gives the amendment that bears the report, or None where the contract already has what it would propose.
    """
    if not may_produce(actor, lock(task)):
        raise Forbidden(
            _("Only whoever works on %(task)s can report a rule in its way.") % {"task": task.number}
        )
    return keep_report(task, actor, rule, why)


def settle_amendment(amendment: Amendment, actor: Actor, *, approved: bool, reason: str = "") -> None:
    """Within the signing action."""
    amendment.state = State.APPROVED if approved else State.REJECTED
    amendment.decided_by, amendment.decided_at, amendment.note = actor, clock.now(), reason
    amendment.save()
    record(actor, f"amendment.{amendment.state}", amendment, reason=reason)
    if approved:
        add_to_draft(amendment, actor)


@transaction.atomic
def defer_amendment(amendment: Amendment, *, actor: Actor, until: date, reason: str = "") -> Amendment:
    program = lock(amendment).program
    membership = membership_of(actor, program)
    if membership is None or not may_defer(membership):
        raise Forbidden(_("Only the manager or the director can defer an amendment."))
    if amendment.state not in Amendment.OPEN:
        words = {"number": amendment.number, "state": amendment.get_state_display().lower()}
        raise Refused(_("%(number)s has already been %(state)s.") % words)
    if not 0 < (until - program.today()).days <= LONGEST_DEFERRAL:
        raise Refused(_("Give a day after today, and within a year."), field="until")
    if amendment.approval:
        withdraw_approval(
            amendment.approval, actor=actor, reason=_("Deferred until %(day)s.") % {"day": until}
        )
    amendment.state, amendment.deferred_until, amendment.note = State.DEFERRED, until, reason.strip()
    amendment.save()
    record(actor, "amendment.deferred", amendment, until=until.isoformat(), reason=amendment.note)
    return amendment


def _due_back(program: Program) -> QuerySet[Amendment]:
    return program.amendments.filter(state=State.DEFERRED, deferred_until__lte=program.today())


def bring_back_deferred(program: Program) -> None:
    if _due_back(program).exists():
        with transaction.atomic():
            for amendment in _due_back(lock(program)):
                record(Actor.orchestrator(), "amendment.came_back", amendment)
                _ask(amendment, amendment.proposed_by)
