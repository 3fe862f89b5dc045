"""A program's dated tasks, from its config."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from django.utils.translation import gettext as _

from agents.deliverables.types import deliverable_type
from governance.planning.blueprint import Blueprint
from governance.planning.deliverables import Draft, package_key
from governance.planning.program import GateConfig, ProgramConfig, TaskConfig
from governance.planning.template import NO_TEMPLATE, Template, built_in
from orprogram.programs.calendar import WorkingCalendar
from orprogram.programs.workstreams import Priority, Workstream
from orprogram.work.network import Activity, Overrun, in_dependency_order, schedule

PACKAGE_DAYS = 5

Tasks = dict[str, TaskConfig]


@dataclass(frozen=True, kw_only=True)
class PlannedTask(TaskConfig):
    start: date
    due: date
    float_days: int

    def as_json(self) -> dict[str, Any]:
        return {
            "key": self.key,
            "title": self.title,
            "agent": self.workstream.agent,
            "gate": self.gate,
            "start": self.start.isoformat(),
            "due": self.due.isoformat(),
            "float_days": self.float_days,
            "depends_on": list(self.depends_on),
            "duration_days": self.duration_days,
            "type": self.type,
            "priority": self.priority.value,
            "gate_deliverable": self.gate_deliverable,
        }


@dataclass(frozen=True)
class Plan:
    tasks: list[PlannedTask]  # in dependency order
    critical_path: list[str]
    critical_path_days: int
    overruns: list[Overrun]

    def as_json(self) -> dict[str, Any]:
        return {
            "tasks": [task.as_json() for task in self.tasks],
            "critical_path": self.critical_path,
            "critical_path_days": self.critical_path_days,
            "overruns": [vars(overrun) | {"message": overrun.message} for overrun in self.overruns],
        }


def lay_out(blueprint: Blueprint, scope: Collection[Workstream]) -> Tasks:
    """The tasks of a program with this scope, before they have dates."""
    template, gates = built_in() if blueprint.uses_template else NO_TEMPLATE, blueprint.gates
    draft = Draft(template, blueprint.tasks, gates)
    tasks = _within_scope(draft, template, scope)
    tasks = _at_the_gates(tasks, template, gates, placed=draft.named | {task.key for task in blueprint.tasks})
    return _with_packages(tasks, [gate for gate in gates if gate.code in draft.packaged])


def make_plan(config: ProgramConfig) -> Plan:
    tasks = lay_out(Blueprint.of(config), config.scope)
    targets: dict[str | None, date] = {gate.code: gate.target_date for gate in config.gates}
    dated = schedule(
        (
            Activity(task.key, task.duration_days, task.depends_on, targets.get(task.gate), task.gate)
            for task in tasks.values()
        ),
        config.or_start,
        WorkingCalendar(config.holidays),
        finish=max(targets.values(), default=config.commissioning_start),
    )
    passed = {gate.code for gate in config.gates if gate.passed_on}
    return Plan(
        tasks=[PlannedTask(**vars(tasks[key]), **vars(timing)) for key, timing in dated.timings.items()],
        critical_path=dated.critical_path,
        critical_path_days=dated.critical_path_days,
        overruns=[overrun for overrun in dated.overruns if overrun.gate not in passed],
    )


def _within_scope(draft: Draft, template: Template, scope: Collection[Workstream]) -> Tasks:
    """The tasks that stay, in dependency order. Each waits for whatever a dropped predecessor waited for."""
    present = {*scope, Workstream.GOVERNANCE}
    kept: Tasks = {}
    stands_for: dict[str, tuple[str, ...]] = {}
    for key in in_dependency_order({key: task.depends_on for key, task in draft.tasks.items()}):
        task = draft.tasks[key]
        needs = tuple(dict.fromkeys(each for needed in task.depends_on for each in stands_for[needed]))
        workstream = task.workstream if task.workstream in present else template.stand_ins.get(key)
        nothing_to_join = key in draft.parts and kept.keys().isdisjoint(draft.parts[key])
        if workstream is None or workstream not in present or key in draft.unwanted or nothing_to_join:
            stands_for[key] = needs
        else:
            stands_for[key] = (key,)
            kept[key] = replace(task, workstream=workstream, depends_on=needs)
    return kept


def _at_the_gates(
    tasks: Tasks, template: Template, given: Collection[GateConfig], placed: Collection[str]
) -> Tasks:
    """Puts each task that the config has not `placed` at the first of its gates that needs it.

    That is no later than the first gate on or after the template's. A task that no gate needs is dropped.
    """
    gates = {gate.code: gate for gate in given}
    needed_at: dict[str, str] = {}
    fitted: Tasks = {}
    for key, task in reversed(tasks.items()):
        own_gate = _first_gate_from(task.gate, gates) if task.gate else max(gates, default=None)
        gate = min(filter(None, (own_gate, needed_at.get(key))), default=None)
        if key in placed:
            fitted[key] = task
        elif gate:
            by_default = key in template.defaults and task.gate in gates and not gates[gate].deliverables
            fitted[key] = replace(task, gate=gate, gate_deliverable=by_default)
        if gate:
            for needed in task.depends_on:
                needed_at[needed] = min(gate, needed_at.get(needed, gate))
    return dict(reversed(fitted.items()))


def _first_gate_from(code: str, gates: Mapping[str, GateConfig]) -> str | None:
    return next((gate for gate in gates if gate >= code), None)


def _with_packages(tasks: Tasks, gates: Collection[GateConfig]) -> Tasks:
    """The tasks gate by gate, with each package after the work that it sums up."""
    package = deliverable_type("gate_package")
    packages = [
        TaskConfig(
            key=package_key(gate.code),
            title=_("Gate review package %(gate)s") % {"gate": gate.code},
            description=_("Put the evidence and the recommendation for “%(gate)s” before the director.")
            % {"gate": gate.name},
            workstream=package.workstream,
            gate=gate.code,
            type=package.key,
            skill_group=package.skill_group,
            priority=Priority.CRITICAL,
            duration_days=PACKAGE_DAYS,
            depends_on=tuple(key for key, task in tasks.items() if task.gate == gate.code),
        )
        for gate in gates
    ]
    by_gate = sorted([*tasks.values(), *packages], key=lambda task: (task.gate is None, task.gate or ""))
    return {task.key: task for task in by_gate}
