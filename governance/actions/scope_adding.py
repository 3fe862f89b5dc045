"""Planning the work of workstreams that join. This runs within `change_plan`."""

from collections.abc import Collection, Iterator

from django.utils.translation import gettext as _

from governance.actions.scope_removing import hand_over, left_with_its_workstream, relink
from governance.actions.setup import create_planned_task
from governance.planning.impact import Consequence, Topic
from governance.planning.plan import Tasks
from governance.planning.program import TaskConfig
from governance.queries.scope import takes_in_its_inputs
from orprogram.programs.access import workers
from orprogram.programs.models import Actor, Gate, Program
from orprogram.programs.workstreams import Workstream
from orprogram.work.actions import states
from orprogram.work.models import Task
from orprogram.work.network import in_dependency_order


class Adding:
    def __init__(
        self,
        program: Program,
        actor: Actor,
        note: str,
        added: Collection[Workstream],
        scope: Collection[Workstream],
    ) -> None:
        self.program, self.actor, self.note, self.added = program, actor, note, added
        self.present = {*scope, Workstream.GOVERNANCE}
        self.gates = {gate.code: gate for gate in program.gates.all()}
        self.tasks = {task.key: task for task in program.tasks.select_related("gate")}
        # Those that are created or reopened.
        self.joining: list[Task] = []
        self.notes: list[Consequence] = []

    def carry_out(self, old: Tasks, new: Tasks) -> list[Consequence]:
        """`old` and `new` are the tasks that set-up would give without these workstreams, and with them."""
        for key in in_dependency_order({key: task.depends_on for key, task in new.items()}):
            if key not in old or old[key].workstream != new[key].workstream:
                self._plan(new[key], old, new)
        for key, task in self.tasks.items():
            was_added_by_hand = key not in new and task.workstream in self.added
            if was_added_by_hand and task.status == Task.Status.CANCELLED and left_with_its_workstream(task):
                self._reopen(task)
        for key in sorted(old.keys() & new.keys() & self.tasks.keys()):
            self._relink(self.tasks[key], old[key], new)
        for package in self.program.tasks.filter(type=Task.GATE_PACKAGE).exclude(status__in=Task.CLOSED):
            package.upstream.add(*(task for task in self.joining if task.gate_id == package.gate_id))
        return sorted(self.notes, key=lambda each: each.subject)

    def _say(self, topic: Topic, subject: object, text: str) -> None:
        self.notes.append(Consequence(topic=topic, subject=str(subject), text=text))

    def _plan(self, planned: TaskConfig, old: Tasks, new: Tasks) -> None:
        task = self.tasks.get(planned.key)
        if task and task.status != Task.Status.CANCELLED:
            stood_in = planned.key in old and task.workstream == old[planned.key].workstream
            if not task.is_closed and (stood_in or task.workstream not in self.present):
                hand_over(task, planned.workstream, self.actor)
        elif whole := self._settled_synthesis(planned, new):
            text = _("It is a part of %(task)s, which is settled.") % {"task": whole}
            self._say(Topic.LEFT_OUT, task or planned.title, text)
        elif task is None:
            gate = self._gate_for(self.gates.get(planned.gate or ""), planned.title)
            upstream = list(self._inputs(planned, new))
            self.tasks[planned.key] = create_planned_task(self.program, planned, upstream, gate)
            self.joining.append(self.tasks[planned.key])
        elif left_with_its_workstream(task):
            hand_over(task, planned.workstream, self.actor)
            task.upstream.add(*self._inputs(planned, new))
            self._reopen(task)
        else:
            self._say(Topic.LEFT_OUT, task, _("Somebody cancelled it, so it stays cancelled."))

    def _settled_synthesis(self, part: TaskConfig, new: Tasks) -> Task | None:
        """What a contribution is for, if all of that was decided at a gate or cancelled by somebody."""

        def is_settled(task: Task | None) -> bool:
            if task and task.status == Task.Status.CANCELLED:
                return not left_with_its_workstream(task)
            return bool(task and task.is_closed and task.gate and task.gate.passed_on)

        wholes = [
            self.tasks.get(each.key)
            for each in new.values()
            if part.type == Task.CONTRIBUTION and each.type == Task.SYNTHESIS and part.key in each.depends_on
        ]
        return wholes[0] if wholes and all(map(is_settled, wholes)) else None

    def _gate_for(self, gate: Gate | None, subject: object) -> Gate | None:
        """A passed gate is not reopened, but what it would have asked for is still needed."""
        if gate is None or gate.passed_on is None:
            return gate
        ahead = next(each for each in self.gates.values() if each.passed_on is None)
        text = _("It moves from %(passed)s to %(ahead)s.") % {"passed": gate.code, "ahead": ahead.code}
        self._say(Topic.CARRIED, subject, text)
        return ahead

    def _inputs(self, planned: TaskConfig, new: Tasks) -> Iterator[Task]:
        """One that is left out stands aside for its own inputs."""
        for key in planned.depends_on:
            yield from [self.tasks[key]] if key in self.tasks else self._inputs(new[key], new)

    def _reopen(self, task: Task) -> None:
        task.gate = self._gate_for(task.gate, task)
        if task.assignee and not workers(self.program).filter(user=task.assignee).exists():
            task.assignee = None
        status = Task.Status.IN_PROGRESS if task.released_at else Task.Status.PENDING
        states.move(task, status, actor=self.actor, action="task.reopened", note=self.note)
        self.joining.append(task)

    def _relink(self, task: Task, old: TaskConfig, new: Tasks) -> None:
        """It waits for the new tasks, and no longer for what it took in their place."""
        is_decided = task.gate and task.gate.passed_on
        if task.is_closed and (is_decided or not (task.result and takes_in_its_inputs(task))):
            return
        if task.type == Task.GATE_PACKAGE:
            return
        wanted, had = list(self._inputs(new[task.key], new)), set(task.upstream.all())
        gained = [each for each in wanted if each.key not in old.depends_on]
        dropped = {each for each in had if each.key in old.depends_on and each not in wanted}
        linked = (had if task.is_closed else had - dropped) | set(gained)
        self.notes += relink(task, linked, self.actor, self.note)
        awaited = ", ".join(each.number for each in gained if each in self.joining)
        if awaited and task.released_at and not task.is_closed:
            self._say(
                Topic.UNDER_WAY, task, _("It goes on, and should take in %(tasks)s.") % {"tasks": awaited}
            )
