"""The end of a conflict's one round: a settlement, or a report for a person to decide on."""

from django.db import transaction
from django.utils.translation import gettext as _

from agents.actions.conflict_outcomes import settle_on
from agents.conflicts.case import Case
from agents.conflicts.options import Advice, advise, ruling
from agents.conflicts.report import authority, decider, escalation_report, recommendation
from agents.models import Conflict
from agents.queries.conflicts import TAG, case_of, fingerprint
from documents.actions.issuing import issue_revision, reserve_number
from documents.types import DocumentType
from orprogram import clock
from orprogram.errors import Refused
from orprogram.formats.reports.model import MEDIA_TYPE
from orprogram.ledger import files
from orprogram.programs.access import Permission, require
from orprogram.programs.command import paragraphs
from orprogram.programs.models import Actor, Role
from orprogram.programs.workstreams import Workstream
from orprogram.programs.writing import lock, record
from orprogram.work.actions.approvals import request_approval, withdraw_approval
from orprogram.work.actions.escalations import end_escalations, escalate
from orprogram.work.actions.inbox import notify, settle
from orprogram.work.approval_kinds import MANAGEMENT, Seat
from orprogram.work.models import Escalation

APPROVAL_KIND = "conflict"


def _summary(conflict: Conflict, case: Case, advice: Advice) -> str:
    """For the escalation and the approval, which every member reads."""
    if conflict.confidential:
        return _(
            "One round of questions did not settle it. Its figures are confidential, and are in the report."
        )
    advised = recommendation(case, advice)
    return f"{_('Recommended:')} {advised.title}. {advised.text} {authority(case, advice)}"


def _issue_report(conflict: Conflict, case: Case, advice: Advice) -> None:
    program, actor = conflict.program, Actor.orchestrator()
    report = escalation_report(case, advice, program.today())
    document = conflict.report.document if conflict.report else None
    document = document or reserve_number(
        program,
        title=_("Escalation report %(conflict)s") % {"conflict": conflict},
        workstream=Workstream.GOVERNANCE,
        type_code=DocumentType.REPORT,
        confidential=conflict.confidential,
    )
    positions = list(conflict.positions.all())
    revision = conflict.report = issue_revision(
        document,
        actor=actor,
        author=actor,
        file=files.store(report.to_bytes()),
        filename="report.json",
        media_type=MEDIA_TYPE,
        approved_by=_("Nobody: code compiled it for a decision"),
        marks=[_("Includes a model's answers")] if any(each.by_model for each in positions) else [],
    )
    if conflict.approval:
        withdraw_approval(
            conflict.approval, actor=actor, reason=_("Replaced by %(number)s.") % vars(revision)
        )
    conflict.approval = request_approval(
        program,
        actor=actor,
        kind=APPROVAL_KIND,
        subject=conflict.number,
        subject_hash=revision.file_id,
        title=_("Decide %(conflict)s") % {"conflict": conflict},
        summary=_summary(conflict, case, advice),
        seats=[Seat((Role.DIRECTOR.value,)) if decider(case, advice) == Role.DIRECTOR else MANAGEMENT],
        # Nobody approves spending that they put forward themselves.
        authors=[each.answered_by.person for each in positions if each.cost and each.answered_by],
    )
    conflict.offered = [each.model_dump(mode="json") for each in advice.options]
    conflict.recommended, conflict.reported_on = advice.number, fingerprint(case)
    conflict.state = Conflict.State.ESCALATED
    conflict.save()
    record(actor, "conflict.reported", conflict, report=revision.number, sha256=revision.file_id)


def _escalate(conflict: Conflict, case: Case, advice: Advice) -> None:
    program = conflict.program
    escalate(
        program,
        conflict.escalation_cause,
        kind=Escalation.Kind.CONFLICT,
        to=[decider(case, advice).value],
        cc=[Role.MANAGER.value, *(Workstream(each).agent for each in conflict.workstreams)],
        subject=_("Conflict: %(conflict)s") % {"conflict": conflict},
        body=_summary(conflict, case, advice),
        task=conflict.tasks.first(),
        link=conflict.get_absolute_url(),
    )
    # One open item stands for them all. A regulatory one stays, since it is owed to other people.
    own = program.escalations.filter(cause__in=conflict.marks, kind=Escalation.Kind.ALARM, resolved_at=None)
    for cause in own.values_list("cause", flat=True):
        resolution = _("Taken up in %(number)s. The alarm stays open.") % {"number": conflict.number}
        end_escalations(program, cause, actor=Actor.orchestrator(), resolution=resolution)


def _tell_of_revision(conflict: Conflict, case: Case, advice: Advice) -> None:
    program, prefix = conflict.program, f"conflict:{conflict.number}:revised:"
    settle(program.messages.filter(key__startswith=prefix), Actor.orchestrator())
    changed = _("An answer or a figure has changed, so the report is now %(report)s.") % {
        "report": conflict.report
    }
    notify(
        program,
        f"{prefix}{conflict.report_id}",
        to=[decider(case, advice).value],
        cc=[Role.MANAGER.value],
        subject=_("Report revised: %(conflict)s") % {"conflict": conflict},
        body=paragraphs(changed, _summary(conflict, case, advice)),
        link=conflict.get_absolute_url(),
        tags=[TAG],
    )


def is_due(conflict: Conflict) -> bool:
    """Whether its round is over, or its report no longer says how things stand."""
    case = case_of(conflict)
    if conflict.state == Conflict.State.ESCALATED:
        return fingerprint(case) != conflict.reported_on
    return clock.now() >= conflict.reply_by or not any(each.is_awaited for each in case.stances)


def conclude(conflict: Conflict) -> None:
    """Within an action. It is escalated once, however often its report is revised."""
    case, is_first = case_of(conflict), conflict.state == Conflict.State.ASKING
    if ruled := ruling(case):
        settle_on(conflict, case, ruled)
        return
    advice = advise(case)
    _issue_report(conflict, case, advice)
    (_escalate if is_first else _tell_of_revision)(conflict, case, advice)


@transaction.atomic
def end_round(conflict: Conflict, *, actor: Actor) -> Conflict:
    """Go on without the answers that are still owed."""
    require(actor, Permission.MANAGE, lock(conflict).program)
    if conflict.state != Conflict.State.ASKING:
        raise Refused(_("The round of %(number)s is already over.") % {"number": conflict.number})
    record(actor, "conflict.round_ended", conflict)
    conclude(conflict)
    return conflict
