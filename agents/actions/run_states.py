"""How a run begins, moves and ends. These run within other actions, which have locked and authorised."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.utils.translation import gettext as _

from agents.drafting.phases import Phase, require_move
from agents.models import Run
from orprogram import clock
from orprogram.llm.types import Deferred, Fault, PassingFault
from orprogram.programs.models import Actor, Role
from orprogram.programs.writing import next_number, record
from orprogram.work.actions.approvals import withdraw_approval
from orprogram.work.actions.escalations import end_escalations
from orprogram.work.actions.inbox import notify, send_message, settle, withdraw_request
from orprogram.work.models import Task

FIRST_WAIT, LONGEST_WAIT = 15, 3600
FAULTS_BEFORE_NOTICE = 6


def add_note(run: Run, title: str, text: str, by: object = "") -> None:
    if text.strip():
        reference = f"NOTE-{len(run.notes) + 1}"
        run.notes = [
            *run.notes,
            {"reference": reference, "title": title, "text": text.strip(), "by": str(by)},
        ]


def begin(task: Task, actor: Actor, *, occasion: str = "", title: str = "", note: str = "") -> Run:
    """It keeps what people told the task's last run, so that nobody is asked twice."""
    program, last = task.program, task.runs.only("notes").first()
    run = Run(
        program=program,
        number=next_number(program, "RUN"),
        task=task,
        workstream=task.workstream,
        occasion=occasion,
        requested_by=actor,
        started_at=clock.now(),
        notes=last.notes if last else [],
        began_after=program.submissions.values_list("pk", flat=True).first() or 0,
    )
    add_note(run, title, note, actor.user or "")
    run.save()
    run.phases.create(phase=run.phase, actor=actor, at=clock.now())
    settle(task.messages.filter(key=f"assignment:{task.number}"), actor)
    record(actor, "run.began", run, task=task.number)
    return run


def enter(run: Run, phase: str, note: str = "", actor: Actor | None = None) -> None:
    """The one way to another phase. It is stored with the run's next move."""
    if phase == run.phase:
        return
    require_move(run.phase, phase, run.blocked_in)
    run.phase, run.blocked_in = phase, run.phase if phase == Phase.BLOCKED else ""
    run.phases.create(phase=phase, note=note, actor=actor or Actor.orchestrator(), at=clock.now())
    if phase == Phase.ANALYSIS:
        run.plan, run.progress = None, run.progress and run.progress | {"outdated": True}


def _follow(run: Run, state: str, actor: Actor, reason: str) -> None:
    """What a change of state means for the phase."""
    if run.state == Run.State.PROPOSED and (approval := run.plans.latest("pk").approval):
        withdraw_approval(approval, actor=actor, reason=reason)
    if state == Run.State.SUBMITTED:
        enter(run, Phase.DONE, reason, actor)
    elif state in (Run.State.WAITING, Run.State.ESCALATED, Run.State.ENDED):
        enter(run, Phase.BLOCKED, reason, actor)
    elif run.phase == Phase.BLOCKED:
        # The plan that it waited with has been withdrawn.
        enter(run, Phase.ANALYSIS if run.blocked_in == Phase.APPROVAL else run.blocked_in, reason, actor)


def move(
    run: Run, state: str, action: str, *, actor: Actor | None = None, reason: str = "", **details: Any
) -> None:
    actor = actor or Actor.orchestrator()
    _follow(run, state, actor, reason)
    if run.state == Run.State.ESCALATED:
        resolution = reason or str(Run.State(state).label)
        end_escalations(run.program, run.cause, actor=actor, resolution=resolution)
    if run.question and state != Run.State.WAITING:
        withdraw_request(run.question, actor)
        run.question, run.awaits_regulations = None, False
    run.state, run.reason, run.step = state, reason, run.step + 1
    run.ended_at = None if run.is_open else clock.now()
    run.save()
    record(actor, action, run, state=state, reason=reason, confidential=run.kind.confidential, **details)


def go_on(run: Run) -> None:
    """To its next step. The attempt has its own audit event."""
    run.faults, run.not_before, run.reason, run.step = 0, None, "", run.step + 1
    run.save()


def wait(run: Run, seconds: float, reason: str) -> None:
    run.not_before, run.reason, run.step = clock.now() + timedelta(seconds=seconds), reason, run.step + 1
    run.save()


def back_off(run: Run, fault: Fault) -> None:
    """The same piece is tried again at the same stage, so that none of this counts against the specialist."""
    if not isinstance(fault, PassingFault):
        move(run, Run.State.QUEUED, "run.held", reason=_("Drafting is paused."))
        return
    if isinstance(fault, Deferred):
        wait(run, fault.retry_after or FIRST_WAIT, str(fault))
        return
    run.faults += 1
    seconds = max(FIRST_WAIT * 2 ** min(run.faults - 1, 10), fault.retry_after or 0)
    wait(run, min(seconds, LONGEST_WAIT), str(fault))
    if run.faults == FAULTS_BEFORE_NOTICE:
        notify(
            run.program,
            f"model-failing:{run.program.today()}",
            to=[Role.MANAGER],
            subject=_("The model's service keeps failing"),
            body=f"{fault}\n\n{_('Drafting goes on by itself when the service is back.')}",
            link=run.get_absolute_url(),
        )


def ask(run: Run, lead_in: str, questions: Sequence[str] = (), *, subject: str = "") -> None:
    """Code chooses who is asked. The specialist chooses only the words of its questions."""
    task = run.task
    run.question = send_message(
        run.program,
        actor=run.specialist,
        to=task.addresses if task.assignee and task.assignee.is_active else [task.agent],
        subject=subject or _("A record is needed for %(task)s") % {"task": task.number},
        body="\n".join([f"{task}", "", lead_in, *(f"- {each}" for each in questions)]),
        requires_action=True,
        task=task,
        tags=["question"],
    )
    run.faults, run.not_before = 0, None
    move(run, Run.State.WAITING, "run.asked", actor=run.specialist, reason="\n".join(questions) or lead_in)
