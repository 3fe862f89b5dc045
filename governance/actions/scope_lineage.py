"""Marking the accepted work that a change of scope outdates. This runs within `change_plan`."""

from collections.abc import Iterable

from governance.lineage import IN, OUT, SCOPE
from governance.queries.scope import is_in_scope, takes_in_its_inputs
from orprogram.facts.lineage.following import follow, record_lineage
from orprogram.facts.models import Reliance
from orprogram.facts.queries import basis_of
from orprogram.programs.models import Actor, Program
from orprogram.work.models import Task

DELIVERABLE = Reliance.Kind.DELIVERABLE.value


def in_scope(program: Program) -> set[str]:
    return {task.number for task in program.tasks.defer("input_package") if is_in_scope(task, program)}


def _can_be_outdated(program: Program) -> list[Task]:
    """What a passed gate was decided on is left alone, and so is the work of those who have left."""
    accepted = program.tasks.exclude(result="").filter(gate__passed_on=None).prefetch_related("upstream")
    return [task for task in accepted if is_in_scope(task, program) and takes_in_its_inputs(task)]


def outdate(program: Program, was_in: set[str], needs: Iterable[tuple[Task, Task]], actor: Actor) -> None:
    """`needs` are accepted tasks, each with a new one that it was said to need."""
    is_in, tasks = in_scope(program), _can_be_outdated(program)
    bases = basis_of(program, [task.result for task in tasks])
    rests_on: dict[str, dict[str, str]] = {}
    for task in tasks:
        used, noted = set(bases[task.result][DELIVERABLE]), set(bases[task.result][SCOPE])
        joined = {each.number for each in task.upstream.all() if each.type} & (is_in - was_in)
        left = used & (was_in - is_in)
        if task.type == Task.SYNTHESIS:
            left -= {each.number for each in task.upstream.all()}
        rests_on[task.result] = dict.fromkeys(joined - used - noted, OUT) | dict.fromkeys(left - noted, IN)
    for task, new in needs:
        rests_on.setdefault(task.result, {})[new.number] = OUT
    for result, versions in rests_on.items():
        record_lineage(program, result, {SCOPE: dict(sorted(versions.items()))})
    follow(program, actor=actor, announce=False)
