"""Single tasks that join or leave the scope. This runs within `change_plan`."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from governance.actions.scope_removing import cancel_all, relink
from governance.planning.changes import NewWork
from governance.planning.impact import Consequence, Made, Topic
from governance.queries.gates import find_gate
from governance.queries.scope import why_it_cannot_take_in, why_it_stays
from orprogram.errors import NotFound, Problem, Refused
from orprogram.programs.models import Actor, Program
from orprogram.programs.workstreams import Workstream
from orprogram.work.actions.planning import add_task, binds_a_gate
from orprogram.work.models import Task


def _find(program: Program, numbers: Iterable[str], field: str) -> list[Task]:
    found = []
    for number in dict.fromkeys(each.strip().upper() for each in numbers):
        if (task := program.tasks.select_related("gate").filter(number=number).first()) is None:
            raise Refused(_("There is no task %(number)s.") % {"number": number[:80]}, field=field)
        found.append(task)
    return found


def removable(program: Program, numbers: Iterable[str]) -> list[Task]:
    tasks = _find(program, numbers, "remove_tasks")
    if problems := [Problem(task.number, why) for task in tasks if (why := why_it_stays(task))]:
        raise Refused(_("Not every task can be removed."), field="remove_tasks", problems=problems)
    return tasks


def remove_tasks(program: Program, made: Made, tasks: Sequence[Task], actor: Actor) -> None:
    made.freed += [str(task) for task in tasks if binds_a_gate(task)]
    made.notes += cancel_all(program, tasks, actor=actor, note=made.note, out_of_scope=False)


def _add(program: Program, made: Made, work: NewWork, actor: Actor) -> list[tuple[Task, Task]]:
    gate, users = find_gate(program, work.gate), _find(program, work.needed_by, "needed_by")
    if problems := [Problem(each.number, why) for each in users if (why := why_it_cannot_take_in(each))]:
        raise Refused(_("Not every task can take it in."), problems=problems)
    task = add_task(
        program,
        # Whoever proposes it need not lead its workstream: the approval is the authority.
        actor=Actor.orchestrator(),
        title=work.title,
        description=work.description,
        workstream=Workstream.named(work.workstream) or work.workstream,
        type=work.type,
        gate=gate,
        gate_deliverable=work.gate_deliverable,
        duration_days=work.duration_days,
        depends_on=_find(program, work.depends_on, "depends_on"),
        replanning=False,
    )
    for package in gate.tasks.filter(type=Task.GATE_PACKAGE).exclude(status__in=Task.CLOSED):
        package.upstream.add(task)
    for user in users:
        # Waiting for it would make the new task due before a gate that lies in the past.
        if not (user.is_closed and user.gate and user.gate.passed_on):
            made.notes += relink(user, [*user.upstream.all(), task], actor, made.note)
        if user.released_at and not user.is_closed:
            text = _("It goes on, and should take in %(tasks)s.") % {"tasks": task.number}
            made.notes.append(Consequence(topic=Topic.UNDER_WAY, subject=str(user), text=text))
    return [(user, task) for user in users if user.result]


def add_tasks(program: Program, made: Made, new: Iterable[NewWork], actor: Actor) -> list[tuple[Task, Task]]:
    """Gives each accepted task that must take one of them in, with that one."""
    needs = []
    for work in new:
        try:
            needs += _add(program, made, work, actor)
        except (Refused, NotFound) as error:
            message = _("“%(title)s” cannot be added. %(why)s")
            words = {"title": work.title[:80], "why": error.message}
            raise Refused(message % words, field="add_tasks", problems=error.problems) from error
    return needs
