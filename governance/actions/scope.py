"""Adding workstreams and tasks to a running program, and removing them. This runs within `change_plan`."""

from collections.abc import Collection, Iterable, Iterator

from django.utils.translation import gettext as _

from agents.queries.submissions import open_alarms
from governance.actions import scope_lineage, scope_tasks
from governance.actions.scope_adding import Adding
from governance.actions.scope_removing import Removing
from governance.planning.changes import ScopeChange
from governance.planning.impact import Consequence, Made, Topic
from governance.planning.plan import lay_out
from governance.queries.criteria import criteria_in_scope
from governance.queries.scope import blueprint_of, registers_for
from orprogram.errors import Refused
from orprogram.programs.addresses import holders
from orprogram.programs.models import Actor, Program
from orprogram.programs.workstreams import SPECIALISTS, Workstream
from orprogram.programs.writing import assign, record


def _named(names: Collection[str], field: str) -> list[Workstream]:
    found = {name: Workstream.named(name) for name in names}
    if unknown := [name for name, each in found.items() if each not in SPECIALISTS]:
        message = _("“%(name)s” cannot be added or removed. These can: %(known)s.")
        raise Refused(message % {"name": unknown[0][:80], "known": ", ".join(SPECIALISTS)}, field=field)
    return [each for each in SPECIALISTS if each in found.values()]


def _check(program: Program, added: list[Workstream], removed: list[Workstream]) -> None:
    for each in added:
        if each in program.scope:
            raise Refused(_("%(name)s is already in scope.") % {"name": each.label}, field="add")
    for each in removed:
        if each not in program.scope:
            raise Refused(_("%(name)s is not in scope.") % {"name": each.label}, field="remove")
    if not added and len(removed) == len(program.scope):
        raise Refused(_("Keep at least one workstream in scope."), field="remove")
    if program.gates.exists() and not program.gates.filter(passed_on=None).exists():
        raise Refused(_("Every gate has been passed, so the scope stands."))


def _in_words(added: Iterable[object], removed: Iterable[object]) -> str:
    parts = [(_("Added to the scope: %(names)s"), added), (_("Removed from the scope: %(names)s"), removed)]
    return "; ".join(
        wording % {"names": names} for wording, named in parts if (names := ", ".join(map(str, named)))
    )


def _see_to_registers(program: Program, removed: list[Workstream]) -> Iterator[Consequence]:
    """None is ever deleted, and no alarm is cleared: bad news does not go away with its workstream."""
    for type in registers_for(program.scope):
        register, created = program.registers.get_or_create(type=type)
        if created:
            yield Consequence(
                topic=Topic.REGISTERS, subject=str(register), text=_("It is opened, with no rows yet.")
            )
    judged = {type for criterion in criteria_in_scope(program.scope) for type in criterion.registers}
    for register in program.registers.all():
        keepers = set(register.kind.keepers)
        if keepers.isdisjoint(program.scope) and not keepers.isdisjoint(removed):
            text = (
                _("A criterion is still judged on it, so the manager must keep it up.")
                if register.type in judged
                else _("It keeps its rows and versions, and no criterion is judged on it.")
            )
            yield Consequence(topic=Topic.REGISTERS, subject=str(register), text=text)
    for alarm in open_alarms(program):
        if not set(alarm.register.kind.keepers).isdisjoint(removed):
            subject = f"{alarm.register} {alarm.label}".strip()
            yield Consequence(topic=Topic.ALARMS, subject=subject, text=alarm.rule)


def _people(program: Program, added: list[Workstream], removed: list[Workstream]) -> Iterator[Consequence]:
    for each in added:
        if not holders(program, [each.agent]):
            yield Consequence(
                topic=Topic.PEOPLE, subject=str(each.label), text=_("It has no lead. Appoint one.")
            )
    for each in removed:
        for lead in holders(program, [each.agent]):
            text = _("Stays a member, as the lead of %(name)s.") % {"name": each.label}
            yield Consequence(topic=Topic.PEOPLE, subject=str(lead), text=text)
        counts = {
            "facts": program.facts.filter(owner=each).count(),
            "documents": program.documents.filter(workstream=each).count(),
        }
        if any(counts.values()):
            text = _("Its records stay as they are. Facts: %(facts)d. Documents: %(documents)d.") % counts
            yield Consequence(topic=Topic.PEOPLE, subject=str(each.label), text=text)


def _criteria_lost(old: Collection[str], new: Collection[str]) -> Iterator[str]:
    kept = {each.name for each in criteria_in_scope(new)}
    for each in criteria_in_scope(old):
        if each.name not in kept:
            yield _("The criterion %(name)s") % {"name": each.title}


def _change_workstreams(
    program: Program, made: Made, added: list[Workstream], removed: list[Workstream], actor: Actor
) -> None:
    blueprint, old = blueprint_of(program), [each for each in SPECIALISTS if each in program.scope]
    # Adding comes first, so that what a new workstream stands in for is handed over and not cancelled.
    widest = [each for each in SPECIALISTS if each in old or each in added]
    new = [each for each in widest if each not in removed]
    before, between, after = (lay_out(blueprint, scope) for scope in (old, widest, new))

    changes = assign(program, {"scope": [each.value for each in new]})
    program.save(update_fields=["scope"])
    record(actor, "program.scope_changed", program, changes=changes, reason=made.reason)
    if added:
        made.notes += Adding(program, actor, made.note, added, widest).carry_out(before, between)
    if removed:
        removing = Removing(program, actor, made.note, removed)
        made.notes += removing.carry_out(between, after)
        made.freed += [_("The work of %(name)s") % {"name": each.label} for each in removed]
        made.freed += [*_criteria_lost(old, new), *map(str, removing.deliverables_cancelled)]
    made.notes += [*_see_to_registers(program, removed), *_people(program, added, removed)]


def reshape(program: Program, terms: ScopeChange, *, actor: Actor, reason: str) -> Made:
    if terms == ScopeChange():
        raise Refused(_("Name a workstream or a task to add or to remove."))
    added, removed = _named(terms.add, "add"), _named(terms.remove, "remove")
    _check(program, added, removed)
    dropped, was_in = scope_tasks.removable(program, terms.remove_tasks), scope_lineage.in_scope(program)
    change = _in_words(
        [*(each.label for each in added), *(each.title.strip() for each in terms.add_tasks)],
        [*(each.label for each in removed), *dropped],
    )
    made = Made(change, reason)
    scope_tasks.remove_tasks(program, made, dropped, actor)
    if added or removed:
        _change_workstreams(program, made, added, removed, actor)
    needs = scope_tasks.add_tasks(program, made, terms.add_tasks, actor)
    scope_lineage.outdate(program, was_in, needs, actor)
    return made
