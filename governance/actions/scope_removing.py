"""What becomes of the work of workstreams that leave. This runs within `change_plan`."""

from collections.abc import Collection, Iterator

from django.utils.translation import gettext as _

from agents.actions import gateway, run_states
from agents.models import Run, Standing, Submission
from agents.queries.submissions import submissions
from governance.planning.impact import Consequence, Topic
from governance.planning.plan import Tasks
from orprogram.programs.models import Actor, Program
from orprogram.programs.workstreams import Workstream
from orprogram.programs.writing import assign, history, record
from orprogram.work.actions import states
from orprogram.work.models import Task


def hand_over(task: Task, workstream: str, actor: Actor) -> None:
    if changes := assign(task, {"workstream": Workstream(workstream).value}):
        states.save(task)
        record(actor, "task.reassigned", task, changes=changes)


def left_with_its_workstream(task: Task) -> bool:
    """Whether a cancelled task was cancelled by a change of scope, and not by somebody's choice."""
    last = history(task).filter(action="task.cancelled").order_by("sequence").last()
    return bool(last and last.details.get("out_of_scope"))


def cancel_all(
    program: Program, leaving: Collection[Task], *, actor: Actor, note: str, out_of_scope: bool
) -> list[Consequence]:
    """With whatever waits for approval or is being drafted for them."""
    notes = []
    waiting = submissions(program).filter(standing__state__in=Standing.WAITING, task__in=leaving)
    for each in waiting.order_by("pk"):
        notes.append(_withdraw(each, actor, note))
    for run in program.runs.filter(ended_at=None, task__in=leaving).order_by("pk"):
        notes.append(_stop(run, actor, note))
    for task in leaving:
        # Withdrawing its submission has moved it.
        task.refresh_from_db()
        cancelled = Task.Status.CANCELLED
        states.move(
            task, cancelled, actor=actor, action="task.cancelled", note=note, out_of_scope=out_of_scope
        )
    going_on = program.tasks.exclude(status__in=Task.CLOSED).exclude(type=Task.GATE_PACKAGE)
    for task in going_on.filter(upstream__in=leaving).distinct().prefetch_related("upstream"):
        lost = ", ".join(each.number for each in task.upstream.all() if each in leaving)
        text = _("It no longer waits for %(tasks)s.") % {"tasks": lost}
        notes.append(Consequence(topic=Topic.LOSES_AN_INPUT, subject=str(task), text=text))
    return notes


def _withdraw(submission: Submission, actor: Actor, note: str) -> Consequence:
    gateway.set_aside(submission, Standing.State.WITHDRAWN, actor=actor, note=note)
    return Consequence(topic=Topic.WITHDRAWN, subject=submission.number, text=submission.title)


def _stop(run: Run, actor: Actor, note: str) -> Consequence:
    run_states.move(run, Run.State.ENDED, "run.ended", actor=actor, reason=note)
    return Consequence(topic=Topic.STOPPED, subject=run.number, text=str(run.task))


def relink(task: Task, upstream: Collection[Task], actor: Actor, note: str) -> list[Consequence]:
    """A synthesis that waits for approval was joined from other parts, so it is withdrawn."""
    if (had := set(task.upstream.all())) == set(upstream):
        return []
    task.upstream.set(sorted(upstream, key=lambda each: each.pk))
    numbers = [", ".join(sorted(each.number for each in tasks)) for tasks in (had, upstream)]
    record(actor, "task.edited", task, changes={"depends_on": numbers})
    waiting = submissions(task.program).filter(standing__state__in=Standing.WAITING, task=task)
    return [_withdraw(each, actor, note) for each in waiting] if task.type == Task.SYNTHESIS else []


class Removing:
    def __init__(self, program: Program, actor: Actor, note: str, removed: Collection[Workstream]) -> None:
        self.program, self.actor, self.note, self.removed = program, actor, note, removed
        self.deliverables_cancelled: list[Task] = []

    def carry_out(self, old: Tasks, new: Tasks) -> list[Consequence]:
        for task in self.program.tasks.filter(workstream__in=self.removed).select_related("gate"):
            if heir := self._heir(task, new):
                hand_over(task, heir, self.actor)
        leaving = self._leaving(old, new)
        notes = cancel_all(self.program, leaving, actor=self.actor, note=self.note, out_of_scope=True)
        self.deliverables_cancelled = [task for task in leaving if task.gate_deliverable]
        return [*notes, *self._take_out_of_syntheses(), *self._end_revisions(), *self._kept()]

    def _heir(self, task: Task, new: Tasks) -> Workstream | None:
        if task.is_closed:
            return None
        if task.key in new:
            return new[task.key].workstream
        # A gate's decision or another record asked for it, and still does.
        return Workstream.GOVERNANCE if task.condition_of_id or task.type == Task.FOLLOW_UP else None

    def _leaving(self, old: Tasks, new: Tasks) -> list[Task]:
        """Their own open tasks, and those that were planned only for their sake."""
        open_tasks = list(self.program.tasks.exclude(status__in=Task.CLOSED))
        theirs = {task.pk for task in open_tasks if task.workstream in self.removed}

        def is_pointless(task: Task) -> bool:
            if task.key in new or task.key not in old or task.workstream != old[task.key].workstream:
                return False
            parts = task.upstream.filter(type=Task.CONTRIBUTION).exclude(status=Task.Status.CANCELLED)
            return task.type != Task.SYNTHESIS or not parts.exclude(workstream__in=self.removed).exists()

        return [task for task in open_tasks if task.pk in theirs or is_pointless(task)]

    def _take_out_of_syntheses(self) -> Iterator[Consequence]:
        """One that has other parts is joined from those alone, unless its gate has been passed."""
        live = self.program.tasks.filter(type=Task.SYNTHESIS, gate__passed_on=None)
        for synthesis in live.exclude(status=Task.Status.CANCELLED):
            upstream = list(synthesis.upstream.all())
            staying = [each for each in upstream if not (each.result and each.workstream in self.removed)]
            if any(
                each.status != Task.Status.CANCELLED and each.type == Task.CONTRIBUTION for each in staying
            ):
                yield from relink(synthesis, staying, self.actor, self.note)

    def _is_theirs(self, submission: Submission) -> bool:
        if task := submission.task:
            return task.workstream in self.removed
        keepers = set(submission.register.kind.keepers if submission.register else ())
        return keepers.isdisjoint(self.program.scope) and not keepers.isdisjoint(self.removed)

    def _end_revisions(self) -> Iterator[Consequence]:
        """Of their accepted work and their registers."""
        for each in submissions(self.program).filter(standing__state__in=Standing.WAITING).order_by("pk"):
            if self._is_theirs(each):
                yield _withdraw(each, self.actor, self.note)
        for run in self.program.runs.filter(ended_at=None).select_related("task").order_by("pk"):
            if run.workstream in self.removed:
                yield _stop(run, self.actor, self.note)

    def _kept(self) -> Iterator[Consequence]:
        for task in self.program.tasks.filter(workstream__in=self.removed, status=Task.Status.COMPLETED):
            text = _("It is stale, and stays so until the manager sees to it.") if task.stale else ""
            yield Consequence(topic=Topic.KEPT, subject=str(task), text=text)
