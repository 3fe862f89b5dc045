"""Dependencies between programs. One exists only for someone who is a member of both."""

from collections.abc import Iterator

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from governance.models.portfolio import End, ProgramDependency
from orprogram.errors import NotFound
from orprogram.programs.access import programs_of
from orprogram.programs.models import Actor, Gate, Program
from orprogram.work.models import Dependency, Task

# A model's name and a primary key.
Place = tuple[str, int]


def programs_open_to(actor: Actor) -> QuerySet[Program]:
    """The local operator reads every program."""
    if actor.user:
        return programs_of(actor.user)
    return Program.objects.all() if actor.kind == Actor.Kind.SYSTEM else Program.objects.none()


def dependencies_open_to(actor: Actor) -> QuerySet[ProgramDependency]:
    """With those that were removed."""
    programs = programs_open_to(actor)
    ends = ("gate__program", "task__program", "on_gate__program", "on_task__program")
    return (
        ProgramDependency.objects.filter(program__in=programs, on_program__in=programs)
        .select_related("program", "made_by", *ends)
        .defer("task__input_package", "on_task__input_package")
    )


def find_dependency(program: Program, number: str, actor: Actor) -> ProgramDependency:
    standing = dependencies_open_to(actor).filter(program=program, removed_at=None)
    if found := standing.filter(number__iexact=number).first():
        return found
    raise NotFound(_("There is no such dependency."))


def is_over(end: End) -> bool:
    return bool(end.passed_on) if isinstance(end, Gate) else end.is_closed


def _place(end: End) -> Place:
    return "gate" if isinstance(end, Gate) else "task", end.pk


def _waits_within(program: int) -> Iterator[tuple[Place, Place]]:
    """A task waits for its inputs, and a gate for its tasks and the gate before it."""
    for task, upstream in Dependency.objects.filter(task__program=program).values_list("task", "upstream"):
        yield ("task", task), ("task", upstream)
    planned = Task.objects.filter(program=program).exclude(gate=None).exclude(status=Task.Status.CANCELLED)
    for gate, task in planned.values_list("gate", "pk"):
        yield ("gate", gate), ("task", task)
    gates = list(Gate.objects.filter(program=program).values_list("pk", flat=True))
    for gate, before in zip(gates[1:], gates, strict=False):
        yield ("gate", gate), ("gate", before)


def waits_for(first: End, other: End) -> bool:
    """Whether it does so by any way round, through any program."""
    waits: dict[Place, list[tuple[Place, int]]] = {}
    for each in ProgramDependency.objects.filter(removed_at=None).select_related(
        "gate", "task", "on_gate", "on_task"
    ):
        waits.setdefault(_place(each.waiting), []).append((_place(each.awaited), each.on_program_id))
    read, reached, ahead = set(), set(), [(_place(first), first.program_id)]
    while ahead:
        place, program = ahead.pop()
        if program not in read:
            read.add(program)
            for waiting, awaited in _waits_within(program):
                waits.setdefault(waiting, []).append((awaited, program))
        if place not in reached:
            reached.add(place)
            ahead += waits.get(place, [])
    return _place(other) in reached
