"""A task's conversation with its specialist: who reads it, who may add to it, and what it tells a draft."""

from collections.abc import Iterable

from django.db.models import Q
from django.utils.translation import gettext as _

from agents.deliverables.types import deliverable_type
from agents.drafting.brief import Text
from agents.models.talks import Remark
from agents.queries.control import why_held
from agents.queries.drafting import model_is_ready
from agents.queries.submissions import may_produce
from orprogram.errors import Forbidden
from orprogram.programs.access import Permission, may
from orprogram.programs.models import Actor, Program
from orprogram.work.models import Task


def why_no_model(program: Program, workstream: str, task: Task | None) -> str:
    """Why this specialist cannot be asked anything now; empty if it can."""
    if not program.policy.model_provider:
        return _("No model is configured for this program.")
    held = why_held(program, workstream=workstream, task=task)
    return held or ("" if model_is_ready(program) else _("The model is paused."))


def has_a_specialist(task: Task) -> bool:
    return task.type not in ("", Task.GATE_PACKAGE, Task.FOLLOW_UP)


def may_talk(actor: Actor, task: Task) -> bool:
    """The same people read the conversation. All of them may open the task's deliverable."""
    is_a_person = actor.user is not None or actor.handle == Actor.OPERATOR
    return is_a_person and (may_produce(actor, task) or may(actor, Permission.MANAGE, task.program))


def require_talker(actor: Actor, task: Task) -> None:
    if not may_talk(actor, task):
        message = _("The talk about %(task)s is for its assignee, its lead, the manager and the director.")
        raise Forbidden(message % {"task": task.number})


def why_no_talk(task: Task) -> str:
    """Why nothing more can be said now; empty if it can."""
    words = {"task": task.number, "most": task.program.policy.talk_messages}
    if not has_a_specialist(task):
        return _("%(task)s has no deliverable, and so no specialist to talk with.") % words
    if task.status == Task.Status.CANCELLED:
        return _("%(task)s was cancelled.") % words
    if why := why_no_model(task.program, task.workstream, task):
        return why
    # What the service never answered costs no turn.
    counted = task.remarks.exclude(state=Remark.State.UNANSWERED, model="")
    if counted.count() >= task.program.policy.talk_messages:
        return _("The talk about %(task)s has had its %(most)d messages.") % words
    return ""


def _closed_since(task: Task, remarks: Iterable[Remark]) -> set[str]:
    """The quoted documents that not every reader of the conversation may open any more."""
    quoted = {source["quotes"] for each in remarks for source in each.sources} - {""}
    if not quoted:
        return set()
    closed = Q(restricted=True) | (Q() if deliverable_type(task.type).confidential else Q(confidential=True))
    return set(task.program.documents.filter(closed, number__in=quoted).values_list("number", flat=True))


def conversation(task: Task) -> list[Remark]:
    """To be read, never saved: a reply that quotes a document since restricted is blanked."""
    remarks = list(task.remarks.select_related("author__user"))
    closed = _closed_since(task, remarks)
    for each in remarks:
        if any(source["quotes"] in closed for source in each.sources):
            each.reply, each.written, each.sources, each.state = "", "", [], Remark.State.WITHHELD
            each.note = _("The reply quotes a document that has since been restricted.")
    return remarks


def guidance_from_talk(task: Task) -> list[Text]:
    """A reply is passed on with its references, so that a draft cannot cite its figures as a person's."""
    notes = []
    for each in conversation(task):
        if "message" in each.passed_on:
            notes.append(Text(each.number, _("Guidance"), each.text, each.get_absolute_url()))
        if "reply" in each.passed_on and each.written:
            title = _("Your own reply, which a person passed on as guidance")
            notes.append(Text(f"{each.number}-R", title, each.written, each.get_absolute_url()))
    return notes
