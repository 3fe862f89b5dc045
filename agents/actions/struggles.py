"""Saying honestly that the work has stopped. It is held against nobody."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from agents.drafting.stops import LONGEST, stuck_lines
from agents.models import Run
from agents.models.plans import Struggle
from orprogram import clock
from orprogram.errors import Forbidden, Problem, Refused
from orprogram.programs.models import Actor, Role
from orprogram.programs.writing import lock, record
from orprogram.work.actions.escalations import escalate
from orprogram.work.actions.inbox import send_message
from orprogram.work.models import Escalation, Message, Task
from orprogram.work.queries.tasks import may_work_on


def keep_struggle(
    task: Task, actor: Actor, kind: str, lines: Sequence[str], message: Message | None, run: Run | None = None
) -> Struggle:
    """Within an action."""
    record(actor, "task.struggled", task, kind=kind, message=message.number if message else "")
    return task.struggles.create(
        run=run, actor=actor, kind=kind, lines=list(lines), message=message, at=clock.now()
    )


@transaction.atomic
def signal_struggle(
    task: Task, *, actor: Actor, understood: str, tried: str, stuck: str, would_help: str
) -> Struggle:
    """For whoever works on a task with no run. The lead is asked, and replies to `message`."""
    program = lock(task).program
    if not may_work_on(actor, task):
        raise Forbidden(_("Only someone who works on %(task)s can be stuck on it.") % {"task": task.number})
    if task.is_closed and not task.stale:
        raise Refused(_("%(task)s is closed.") % {"task": task.number})
    said = {"understood": understood, "tried": tried, "stuck": stuck, "would_help": would_help}
    need = _("Say this, in at most %(most)s characters.") % {"most": LONGEST}
    if problems := [
        Problem(name, need) for name, text in said.items() if not 0 < len(text.strip()) <= LONGEST
    ]:
        raise Refused(_("The lead needs all four parts to help."), problems=problems)
    earlier, most = task.struggles.filter(actor=actor, run=None).count(), program.policy.honest_stops
    if earlier > most:
        raise Refused(_("%(task)s is with the manager now. Reply in that thread.") % {"task": task.number})
    lines = stuck_lines(*(text.strip() for text in said.values()))
    subject = _("Stuck on %(task)s") % {"task": task.number}
    body = "\n".join([str(task), "", _("Reply to this message, and the work goes on."), *lines])
    message = send_message(
        program,
        actor=actor,
        to=[task.agent],
        subject=subject,
        body=body,
        requires_action=True,
        task=task,
        tags=["question"],
    )
    if earlier == most:
        words = {"who": actor, "count": earlier + 1, "message": message.number}
        escalate(
            program,
            f"struggles:{task.number}",
            message.number,
            kind=Escalation.Kind.BLOCKER,
            to=[Role.MANAGER.value],
            subject=subject,
            body=_("%(who)s has been stuck %(count)s times, last in %(message)s. Rescope or reassign it.")
            % words,
            task=task,
            link=task.get_absolute_url(),
        )
    return keep_struggle(task, actor, Struggle.Kind.STUCK, lines, message)
