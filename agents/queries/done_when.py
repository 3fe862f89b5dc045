"""When a task is ready to be worked on, when it is done, and the evidence for that."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from agents.deliverables.types import deliverable_type
from agents.drafting.criteria import default_criteria
from agents.drafting.row_drafts import row_drafts
from agents.models import Submission
from agents.models.plans import DoneWhen, Proof
from agents.queries.negotiations import why_under_negotiation
from agents.queries.snapshot import Snapshot
from agents.registers.catalogue import register_type
from orprogram.ledger.chain import digest
from orprogram.work.models import Task


def own_criteria(task: Task) -> list[str]:
    return DoneWhen.objects.filter(task=task).values_list("criteria", flat=True).first() or []


def criteria_of(task: Task) -> list[str]:
    """They are numbered from 1. A task with nothing to hand in has none."""
    return (own_criteria(task) or default_criteria(deliverable_type(task.type))) if task.type else []


def task_digest(task: Task) -> str:
    """Of what a plan answers. When it changes, the plan no longer holds."""
    return digest([task.type, task.title, task.description, own_criteria(task)])


def lacks_of(task: Task, snapshot: Snapshot | None = None) -> list[str]:
    """The definition of ready: what is lacking before a specialist or an outside agent may begin."""
    words, lacks = {"task": task.number}, []
    if task.status == Task.Status.CANCELLED:
        return [_("%(task)s was cancelled.") % words]
    if not criteria_of(task):
        return [_("%(task)s has no deliverable to hand in.") % words]
    if task.released_at is None and task.status != Task.Status.COMPLETED:
        lacks.append(_("%(task)s has not been released.") % words)
    if task.status == Task.Status.BLOCKED:
        lacks.append(_("%(task)s is blocked.") % words)
    if why := why_under_negotiation(task):
        lacks.append(why)
    if draft := row_drafts().get(task.type):
        snapshot = snapshot or Snapshot(task.program)
        missing = [str(register_type(key).title) for key in draft.needs if key not in snapshot.checksums]
        if task.type not in snapshot.registers:
            lacks.append(_("Its register is not in this program's scope."))
        elif missing:
            message = _("It is drafted from a register that has no accepted version yet: %(registers)s.")
            lacks.append(message % {"registers": ", ".join(missing)})
    return lacks


def why_not_ready(task: Task, snapshot: Snapshot | None = None) -> str:
    return " ".join(lacks_of(task, snapshot))


@dataclass(frozen=True)
class Met:
    number: int
    criterion: str
    proof: Proof | None


def evidence_of(submission: Submission) -> list[Met]:
    """Each of the task's criteria beside its evidence, and then any that it had when that was given."""
    proofs = {each.criterion: each for each in submission.proofs.select_related("given_by__user")}
    criteria = dict.fromkeys([*(criteria_of(submission.task) if submission.task else ()), *proofs])
    return [Met(number, each, proofs.get(each)) for number, each in enumerate(criteria, 1)]
