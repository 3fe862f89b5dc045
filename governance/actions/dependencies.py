"""Making a gate or task wait for one of another program.

Every member reads a program's audit log, so an event names only the waiting side, and the other program's
log gets none.
"""

from django.db import transaction
from django.utils.translation import gettext as _

from governance.models.portfolio import End, ProgramDependency
from governance.queries.dependencies import find_dependency, is_over, programs_open_to, waits_for
from orprogram import clock
from orprogram.errors import Forbidden, Refused
from orprogram.programs.access import Permission, membership_of, require
from orprogram.programs.models import Actor, Gate, Program
from orprogram.programs.writing import lock, lock_installation, next_number, record, validate
from orprogram.work.models import Task


def _lock_programs(*programs: Program | None) -> None:
    """The installation first, as everywhere, so that two requests cannot close a loop between them."""
    lock_installation()
    for program in sorted(filter(None, programs), key=lambda each: each.pk):
        lock(program)


def _require_manager(actor: Actor, program: Program) -> None:
    require(actor, Permission.MANAGE, program)
    if membership_of(actor, program) is None:
        raise Forbidden(_("This needs a person who is a member of both programs."))


def _find_end(program: Program, key: str, field: str) -> End:
    found = program.gates.filter(code__iexact=key).first() or program.tasks.filter(number__iexact=key).first()
    if found is None:
        message = _("%(program)s has no gate or task “%(key)s”. Give a gate's code or a task's number.")
        raise Refused(message % {"program": program.code, "key": key[:40]}, field=field)
    return found


def _column(end: End, prefix: str = "") -> dict[str, End]:
    return {prefix + ("gate" if isinstance(end, Gate) else "task"): end}


@transaction.atomic
def add_dependency(
    program: Program, *, actor: Actor, waiting: str, on_program: str, awaited: str, note: str = ""
) -> ProgramDependency:
    """`waiting` and `awaited` are a gate's code or a task's number, and `on_program` a program's code."""
    other = programs_open_to(actor).exclude(pk=program.pk).filter(code__iexact=on_program).first()
    _lock_programs(program, other)
    _require_manager(actor, program)
    if other is None or membership_of(actor, other) is None:
        raise Refused(_("You are not a member of another program with that code."), field="on_program")
    here, there = _find_end(program, waiting, "waiting"), _find_end(other, awaited, "awaited")
    words = {"here": here.reference, "there": f"{other.code} {there.reference}"}
    if is_over(here):
        raise Refused(_("%(here)s is over, so it waits for nothing.") % words, field="waiting")
    if isinstance(there, Task) and there.status == Task.Status.CANCELLED:
        raise Refused(_("%(there)s is cancelled.") % words, field="awaited")
    ends = _column(here) | _column(there, "on_")
    if ProgramDependency.objects.filter(removed_at=None, **ends).exists():
        raise Refused(_("%(here)s waits for %(there)s already.") % words)
    if waits_for(there, here):
        # The way round is not given, since it may lead through a program that is closed to this person.
        raise Refused(_("That would make a loop: %(there)s cannot be done before %(here)s.") % words)
    dependency = ProgramDependency(
        program=program,
        number=next_number(program, "DEP"),
        on_program=other,
        note=note.strip(),
        made_by=actor,
        made_at=clock.now(),
        **ends,
    )
    validate(dependency).save()
    record(actor, "dependency.added", dependency, waiting=here.reference)
    return dependency


@transaction.atomic
def remove_dependency(program: Program, *, actor: Actor, number: str) -> ProgramDependency:
    """It cannot make a loop, so the waiting program's lock is enough."""
    _require_manager(actor, lock(program))
    dependency = find_dependency(program, number, actor)
    dependency.removed_at = clock.now()
    dependency.save(update_fields=["removed_at"])
    record(actor, "dependency.removed", dependency, waiting=dependency.waiting.reference)
    return dependency
