"""Reads a config's own tasks."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from agents.deliverables.types import DeliverableType, deliverable_types
from agents.drafting import criteria
from governance.planning.deliverables import Draft, package_key
from governance.planning.program import GateConfig, TaskConfig
from governance.planning.sections import Entry
from governance.planning.template import Template, built_in, skill_group
from orprogram.errors import Unreadable
from orprogram.programs.workstreams import Priority, Workstream
from orprogram.work.network import in_dependency_order

MAX_KEY = 80
MAX_DESCRIPTION = 10_000
MAX_DAYS = 5_000

_KEYS = (
    "key",
    "title",
    "description",
    "agent",
    "gate",
    "type",
    "priority",
    "duration_days",
    "depends_on",
    "gate_deliverable",
    "done_when",
)


def read_priority(entry: Entry) -> Priority:
    return Priority(entry.choice(Priority.values, _("There is no priority “%(word)s”.")) or Priority.MEDIUM)


def read_tasks(section: Entry, gates: Sequence[GateConfig], template: Template) -> tuple[TaskConfig, ...]:
    packages = {package_key(gate.code) for gate in gates}
    builders = {task.type: key for key, task in template.tasks.items()}
    tasks: dict[str, TaskConfig] = {}
    links: list[tuple[Entry, str]] = []
    for entry in section.each():
        if not entry.is_section(_KEYS):
            continue
        needs = [(each, key) for each in entry["depends_on"].each() if (key := each.text(MAX_KEY))]
        links += needs
        task = _task(entry, gates, tuple(dict.fromkeys(key for _each, key in needs)))
        if task.type and deliverable_types()[task.type].form == "register":
            builder = builders.setdefault(task.type, task.key)
            if builder != task.key:
                entry["type"].refuse(_("The task “%(key)s” already builds this register."), key=builder)
        if task.key in tasks:
            entry["key"].refuse(_("“%(key)s” is given twice."), key=task.key)
        elif task.key in template.tasks or task.key in packages:
            entry["key"].refuse(_("The template has a task “%(key)s”. Choose another key."), key=task.key)
        elif task.key:
            tasks[task.key] = task

    known = Draft(template, tasks.values(), gates).tasks
    for entry, key in links:
        if key in packages:
            entry.refuse(_("No task can wait for a gate's package. Depend on that gate's tasks instead."))
        elif key not in known:
            entry.refuse_unknown(_("There is no task “%(word)s”."), key, known)
    try:
        in_dependency_order({key: [each for each in known[key].depends_on if each in known] for key in known})
    except Unreadable as error:
        section.refuse_with(error)
    return tuple(tasks.values())


def _task(entry: Entry, gates: Sequence[GateConfig], depends_on: tuple[str, ...]) -> TaskConfig:
    key = entry["key"].required().text(MAX_KEY)
    days = entry["duration_days"].required().count(MAX_DAYS)
    types = {key: type for key, type in deliverable_types().items() if type.can_be_planned}
    type = types.get(entry["type"].choice(types, _("There is no deliverable type “%(word)s”.")) or "")
    type_key = type.key if type else "" if days == 0 else "document"
    workstream = _workstream(entry["agent"], type)
    gate = entry["gate"].choice([gate.code for gate in gates], _("This program has no gate “%(word)s”."))
    gate_deliverable = entry["gate_deliverable"].boolean(default=False)
    if gate_deliverable and not entry["gate"]:
        entry["gate"].refuse(_("A gate deliverable needs its gate."))
    if type_key == "synthesis" and not depends_on:
        entry["depends_on"].refuse(_("A synthesis needs the tasks that it joins."))
    done_when = tuple(dict.fromkeys(each.text(criteria.LONGEST) for each in entry["done_when"].each()))
    if len(done_when) > criteria.MOST:
        entry["done_when"].refuse(_("Give at most %(most)s criteria."), most=criteria.MOST)
    if done_when and not type_key:
        entry["done_when"].refuse(_("A milestone has nothing to hand in, and so no criteria."))
    return TaskConfig(
        key=key,
        title=entry["title"].text() or key,
        description=entry["description"].text(MAX_DESCRIPTION, lines=True),
        workstream=workstream,
        gate=gate,
        type=type_key,
        skill_group=skill_group(type_key, workstream),
        priority=read_priority(entry["priority"]),
        duration_days=days or 0,
        depends_on=depends_on,
        gate_deliverable=gate_deliverable,
        done_when=done_when,
    )


def _workstream(entry: Entry, type: DeliverableType | None) -> Workstream:
    agent = entry.agent()
    if type is None or type.general:
        return agent or Workstream.GOVERNANCE
    if agent and agent not in (type.workstream, built_in().stand_ins.get(type.key)):
        entry.refuse(
            _("The type %(type)s is the work of %(agent)s."), type=type.key, agent=type.workstream.agent
        )
    return agent or type.workstream
