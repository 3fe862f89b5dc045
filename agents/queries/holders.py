"""Who has a task's work now, in words."""

from django.utils.translation import gettext as _

from agents.deliverables.types import deliverable_type
from agents.drafting.catalogue import can_be_drafted
from agents.models import Run, Standing, Submission
from agents.queries import control
from agents.queries.negotiations import why_under_negotiation
from orprogram.work.models import Task


def why_held(run: Run) -> str:
    """What keeps a run from its model, other than its turn or a person's answer."""
    if run.state not in (Run.State.QUEUED, Run.State.RUNNING):
        return ""
    blocked = _("Its task is blocked.") if run.task.status == Task.Status.BLOCKED else ""
    return _no_model(run.task) or blocked or why_under_negotiation(run.task)


def _no_model(task: Task) -> str:
    if not task.program.policy.model_provider:
        return _("No model is configured.")
    return control.why_held(task.program, task=task)


def _while_open(run: Run) -> str:
    if why := why_held(run):
        return f"{why} {_('Its specialist cannot go on until that changes.')}"
    return {
        Run.State.QUEUED: _("It waits for its specialist's turn with the model."),
        Run.State.RUNNING: _("Its specialist is drafting it."),
        Run.State.WAITING: _("Its specialist cannot go on until a person gives it a record."),
        Run.State.PROPOSED: _("Its specialist's plan waits for approval."),
        Run.State.ESCALATED: _("Its specialist could not finish it. A person must edit, retry or take over."),
    }[Run.State(run.state)]


def _with_people(task: Task, why: str) -> str:
    if task.assignee:
        return f"{why} {_('It is assigned to %(name)s.') % {'name': task.assignee}}"
    lead = _("The work is with the %(workstream)s lead.") % {"workstream": task.get_workstream_display()}
    return f"{why} {lead}"


def _is_reworked(task: Task, last: Submission, run: Run | None) -> bool:
    """Unless a later run has already come to nothing."""
    is_stale = task.stale and last.number == task.result and last.register_id is None
    is_its_own = run is not None and run.submission_id == last.pk
    return is_its_own and (is_stale or last.standing.state == Standing.State.RETURNED)


def who_has(task: Task, run: Run | None, why_not: str) -> str:
    """`run` is the task's latest, and `why_not` is what `why_no_draft` says. Empty if no work is left."""
    if run and run.is_open:
        return _while_open(run)
    if task.is_closed and not task.stale:
        return ""
    program, kind = task.program, deliverable_type(task.type)
    if not can_be_drafted(kind):
        return _with_people(task, _("This is a record, which no model drafts."))
    if not program.policy.model_provider:
        return _with_people(task, _("No model is configured to draft this."))
    line = program.submissions.filter(type=task.type) if kind.form == "register" else task.submissions
    last = line.select_related("standing").defer("findings").first()
    if last and last.standing.state == Standing.State.IN_REVIEW:
        return _("%(number)s has been handed in, and another specialist is reviewing it.") % {
            "number": last.number
        }
    if task.rescopings.filter(closed_at=None).exists():
        return _("It is with the manager, to be rescoped.")
    if last and last.standing.state in Standing.WAITING:
        return _("%(number)s has been handed in, and waits for a person.") % {"number": last.number}
    if task.assignee is None and last and _is_reworked(task, last, run):
        return f"{_('Its specialist will rework its draft.')} {_no_model(task)}".strip()
    if task.assignee or last or run:
        return _with_people(task, _("Its specialist drafts it only if asked."))
    return f"{_('Its specialist will draft it.')} {why_not or _no_model(task)}".strip()
