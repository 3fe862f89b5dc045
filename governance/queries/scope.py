"""What follows from a program's scope."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from agents.queries.production import form_of
from agents.registers.catalogue import register_types
from governance.planning.blueprint import KEPT_AS, Blueprint
from governance.planning.program import GateConfig
from governance.planning.template import built_in
from governance.queries.criteria import criteria_in_scope
from orprogram.programs.models import Program
from orprogram.work.models import Task


def blueprint_of(program: Program) -> Blueprint:
    """A program that kept none is taken to follow the template as it comes, if it has any of its tasks."""
    if KEPT_AS in program.config:
        return Blueprint.model_validate(program.config[KEPT_AS])
    return Blueprint(
        uses_template=program.tasks.filter(key__in=built_in().tasks).exists(),
        gates=tuple(GateConfig(gate.code, gate.name, gate.target_date) for gate in program.gates.all()),
    )


def registers_for(scope: Collection[str], besides: Collection[str] = ()) -> list[str]:
    """Those of the workstreams in scope, any others that their gate criteria need, and those `besides`."""
    needed = {*besides, *(key for criterion in criteria_in_scope(scope) for key in criterion.registers)}
    return [
        key
        for key, kind in register_types().items()
        if key in needed or kind.optional or set(kind.keepers) & set(scope)
    ]


def takes_in_its_inputs(task: Task) -> bool:
    """Registers and compiled reports wait for other tasks, but are made from rows alone."""
    return form_of(task) in ("prose", "synthesis")


def is_in_scope(task: Task, program: Program) -> bool:
    return task.status != Task.Status.CANCELLED and task.workstream in program.workstreams


def why_it_stays(task: Task) -> str:
    if task.status == Task.Status.CANCELLED:
        return _("It is cancelled already.")
    if task.is_closed:
        return _("It is finished, and finished work stays.")
    if task.gate and task.gate.passed_on:
        return _("Its gate has been passed. Cancel it on its own page.")
    if task.type == Task.FOLLOW_UP:
        return _("This task ends with the record that opened it.")
    return _("This task belongs to its gate.") if task.type == Task.GATE_PACKAGE else ""


def why_it_cannot_take_in(task: Task) -> str:
    if task.status == Task.Status.CANCELLED:
        return _("It is cancelled.")
    if not task.is_closed:
        return ""
    if not task.result:
        return _("It is finished, and has no deliverable to revise.")
    if not takes_in_its_inputs(task):
        return _("It is made from a register's rows. Hand in a new version of the register.")
    if task.type == Task.SYNTHESIS and task.gate and task.gate.passed_on:
        return _("Its gate has been passed, so it is not joined again. Name one of its parts.")
    return ""
