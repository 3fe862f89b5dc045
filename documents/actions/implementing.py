"""An authorised change: its tasks, and its end."""

from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from documents.actions.change_notices import (
    EXPIRED,
    REFUSED,
    UNDOCUMENTED,
    cause,
    escalate_change,
    message_key,
    tell,
)
from documents.actions.issuing import issue_revision, register_evidence, reserve_number
from documents.models import Change, Revision, Status, Step
from documents.printing.changes import change_report
from documents.queries.changes import affected_by, find_step, may_sign_off, require_preparer, steps_of
from documents.types import DocumentType
from documents.uploads import Evidence, Upload
from orprogram import clock
from orprogram.errors import Forbidden, Problem, Refused
from orprogram.formats.reports.model import MEDIA_TYPE
from orprogram.ledger import files
from orprogram.programs.access import Permission, require
from orprogram.programs.models import Actor, Program
from orprogram.programs.workstreams import Priority, Workstream
from orprogram.programs.writing import lock, record, required
from orprogram.work.actions.approvals import withdraw_approval
from orprogram.work.actions.escalations import end_escalations
from orprogram.work.actions.follow_ups import drop_follow_up, finish_follow_up, open_follow_up
from orprogram.work.actions.inbox import notify, settle
from orprogram.work.actions.planning import replan, require_not_past
from orprogram.work.models import Approval, Task

State = Change.State


def _assign(task: Task, body: str) -> None:
    notify(
        task.program,
        f"assignment:{task.number}",
        to=task.addresses,
        subject=task.title,
        body=body,
        task=task,
        link=task.link,
        requires_action=True,
        tags=["assignment", "moc"],
    )


def _keeper(step: Step) -> str:
    if step.affected is None:
        return Workstream.HSE if step.kind == Step.Kind.PSSR else step.change.workstream
    document = step.affected.document
    # The manager can open a restricted document that its workstream's lead cannot.
    is_closed = (
        document.restricted
        and not document.readers.filter(address=Workstream(document.workstream).agent).exists()
    )
    return Workstream.GOVERNANCE if is_closed else document.workstream


def _open_step(step: Step, actor: Actor, deadline: date) -> None:
    change, document = step.change, step.affected.document if step.affected else None
    asks = {
        Step.Kind.REVISION.value: _(
            "Revise it for %(change)s. This task is done when its next revision is approved."
        ),
        Step.Kind.TRAINING.value: _("Train those whose work %(change)s affects, and attach the record."),
        Step.Kind.PSSR.value: _("When the other steps of %(change)s are done, review it before start-up."),
    }
    step.task = open_follow_up(
        change.program,
        actor=actor,
        title=f"{change.number}: {step}",
        description=asks[step.kind] % {"change": change},
        link=(document or change).get_absolute_url(),
        workstream=_keeper(step),
        assignee=document.owner if document else None,
        deadline=deadline,
        priority=Priority.MEDIUM if change.risk == Change.Risk.MINOR else Priority.HIGH,
    )
    step.save()
    if step.kind != Step.Kind.PSSR:
        _assign(step.task, step.task.description)


def _finish(step: Step, actor: Actor, note: str, evidence: Revision | None) -> None:
    step.done_by, step.done_at, step.note, step.evidence = actor, clock.now(), note, evidence
    step.save()
    finish_follow_up(step.task, actor=actor, note=note or str(evidence))
    record(
        actor, "change.step_done", step.change, task=step.task.number, evidence=str(evidence or ""), note=note
    )


def revised_steps(program: Program) -> QuerySet[Step]:
    """The open steps whose documents have been approved again here, or made obsolete."""
    approved_again = Q(
        affected__document__current__major__gt=F("affected__issues"),
        affected__document__current__imported=False,
    )
    steps = Step.objects.filter(change__program=program, change__state__in=Change.UNDER_WAY, done_at=None)
    return steps.filter(approved_again | Q(affected__document__status=Status.OBSOLETE))


def reinstated_steps(program: Program) -> QuerySet[Step]:
    """The steps that ended because their documents were made obsolete, which they no longer are."""
    steps = Step.objects.filter(change__program=program, change__state__in=Change.UNDER_WAY)
    ended_so = steps.filter(done_by__kind=Actor.Kind.SYSTEM, evidence=None)
    return ended_so.exclude(affected__document__status=Status.OBSOLETE)


def advance(change: Change, actor: Actor) -> None:
    for step in reinstated_steps(change.program).filter(change=change):
        step.done_by, step.done_at, step.note = None, None, ""
        _open_step(step, Actor.orchestrator(), usual_deadline(change.program))
        record(Actor.orchestrator(), "change.step_reopened", change, task=step.task.number)
        replan(change.program)
    for step in revised_steps(change.program).filter(change=change):
        assert step.affected is not None
        document = step.affected.document
        if document.status == Status.OBSOLETE:
            _finish(step, Actor.orchestrator(), _("It was made obsolete."), None)
        else:
            _finish(step, Actor.orchestrator(), "", document.current)
    waiting = list(steps_of(change).filter(done_at=None))
    only_the_pssr = [each.kind for each in waiting] == [Step.Kind.PSSR]
    if changed := change.state != (
        state := State.AWAITING_PSSR if only_the_pssr else State.IN_IMPLEMENTATION
    ):
        change.state = state
        change.save()
        record(actor, "change.advanced", change, state=state)
    if changed and only_the_pssr:
        _assign(waiting[0].task, _("Its other steps are done. Nothing starts up until this review is."))
    if not waiting:
        tell(change, "done", _("Ready to close: %(change)s"), _("All its steps are done."))


def usual_deadline(program: Program) -> date:
    """Time to write a revision, and then to review it."""
    return program.calendar.add_days(program.today(), 2 * program.policy.review_days)


@transaction.atomic
def start_implementation(change: Change, *, actor: Actor, due_on: date | None = None) -> Change:
    """It opens a task for each affected document, for the training and for any PSSR."""
    require_preparer(actor, lock(change))
    program = change.program
    if change.state != State.APPROVED:
        raise Refused(_("Only a change that is approved, and not yet started, can be started."))
    require_not_past(program, due_on, "due_on", _("Its tasks cannot be due in the past."))
    steps = [
        Step(change=change, kind=Step.Kind.REVISION, affected=each)
        for each in affected_by(change).filter(left_out_because="")
    ]
    needed = {Step.Kind.TRAINING: change.needs_training, Step.Kind.PSSR: change.needs_pssr}
    steps += [Step(change=change, kind=kind) for kind, is_needed in needed.items() if is_needed]
    for step in steps:
        _open_step(step, actor, due_on or usual_deadline(program))
    change.state = State.IN_IMPLEMENTATION
    change.save()
    settle(program.messages.filter(key=message_key(change, "approved")), actor)
    record(actor, "change.started", change, tasks=[each.task.number for each in steps])
    advance(change, actor)
    replan(program)
    return change


def require_signer(actor: Actor, step: Step) -> None:
    if not may_sign_off(actor, step):
        refusals = {
            Step.Kind.REVISION.value: _(
                "Revise the document. Only the manager or the director may say that it needs none."
            ),
            Step.Kind.TRAINING.value: _(
                "Only its assignee, its workstream's lead or the manager may record the training."
            ),
            Step.Kind.PSSR.value: _(
                "The HSE lead or management records the PSSR, and never the change's initiator."
            ),
        }
        raise Forbidden(refusals[step.kind])


def complete_step(
    change: Change, *, actor: Actor, task: str, note: str, evidence: Upload | None = None
) -> Change:
    """Training and a PSSR need their record. Of a document, this says that it needs no revision."""
    require_signer(actor, step := find_step(change, task))
    proof = Evidence.prepare(evidence) if evidence or step.kind != Step.Kind.REVISION else None
    with transaction.atomic():
        require_signer(actor, step := find_step(lock(change), task))
        if step.done_at or change.state not in Change.UNDER_WAY:
            raise Refused(_("%(task)s is no longer open.") % {"task": step.task.number})
        note = required(note, "note", _("Say what was done, or why nothing is needed."))
        if step.kind == Step.Kind.PSSR:
            advance(change, actor)
            if change.state != State.AWAITING_PSSR:
                raise Refused(_("The PSSR comes last. The documents and the training are not all done."))
        about: dict[str, Any] = {"title": step.task.title, "workstream": step.task.workstream}
        revision = register_evidence(change.program, proof, actor=actor, **about) if proof else None
        _finish(step, actor, note, revision)
        advance(change, actor)
    return change


def end_change(change: Change, state: str, *, actor: Actor, note: str) -> None:
    """Within an action. Its record is issued to the register."""
    program = change.program
    for approval in program.approvals.filter(subject=change.number, state=Approval.State.PENDING):
        withdraw_approval(approval, actor=actor, reason=note)
    for step in steps_of(change).filter(done_at=None):
        drop_follow_up(step.task, actor=actor, note=note)
    for what in (EXPIRED, UNDOCUMENTED):
        end_escalations(program, cause(change, what), actor=actor, resolution=note)
    settle(program.messages.filter(key__startswith=message_key(change)), actor)
    change.state, change.ended_by, change.ended_at, change.ending_note = state, actor, clock.now(), note
    about = {
        "workstream": change.workstream,
        "type_code": DocumentType.CHANGE_RECORD,
        "plant_area": change.plant_area,
    }
    signatures = change.approval.signatures if change.approval else []
    change.record = issue_revision(
        reserve_number(program, title=str(change), **about),
        actor=actor,
        author=change.initiated_by,
        file=files.store(change_report(change).to_bytes()),
        filename="report.json",
        media_type=MEDIA_TYPE,
        approved_by="; ".join(map(str, signatures)) or _("Nobody"),
    )
    change.save()
    record(actor, "change.closed" if state == State.CLOSED else "change.rejected", change, note=note)


@transaction.atomic
def close_change(change: Change, *, actor: Actor, note: str, removed: bool = False) -> Change:
    """A temporary change closes only once it has been `removed`."""
    require(actor, Permission.PLAN, lock(change).program, change.workstream)
    if actor.person is None:
        raise Forbidden(_("Only a person can close a change."))
    if change.state not in Change.UNDER_WAY:
        raise Refused(_("Only a change that is being implemented can be closed."))
    advance(change, actor)
    if waiting := steps_of(change).filter(done_at=None):
        message = _("%(number)s cannot close until these are done.") % {"number": change.number}
        raise Refused(message, problems=[Problem(each.task.number, str(each)) for each in waiting])
    if change.kind == Change.Kind.TEMPORARY and not removed:
        raise Refused(
            _("A temporary change closes only when the plant is as it was before."), field="removed"
        )
    end_change(change, State.CLOSED, actor=actor, note=required(note, "note", _("Say how it was checked.")))
    return change


def turn_down(change: Change, *, actor: Actor, reason: str) -> None:
    """Within the action that rejects its approval."""
    end_change(change, State.REJECTED, actor=actor, note=reason)
    if change.emergency:
        body = _(
            "It is in the plant, and is not authorised. Undo it, or initiate a change that can be. %(reason)s"
        )
        escalate_change(
            change, REFUSED, "", _("Rejected after it was made: %(change)s"), body % {"reason": reason}
        )


@transaction.atomic
def abandon_change(change: Change, *, actor: Actor, reason: str) -> Change:
    """It ends as rejected. Once it may be in the plant, that is for management to say."""
    require_preparer(actor, lock(change))
    if change.state in Change.ENDED:
        raise Refused(_("%(number)s has already ended.") % {"number": change.number})
    if change.is_in_the_plant:
        require(actor, Permission.MANAGE, change.program)
        if actor.person is None:
            raise Forbidden(_("Only a person can say that the plant is as it was before."))
    reason = required(reason, "reason", _("Say why, and that the plant is as it was before."))
    end_change(change, State.REJECTED, actor=actor, note=_("Abandoned: %(reason)s") % {"reason": reason})
    return change
