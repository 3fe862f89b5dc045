"""Writing the communication plan. Running it takes the program's state, and is in `governance`."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from communications.actions.bulletins import withdraw_bulletin
from communications.models.bulletins import Bulletin
from communications.models.plans import MAY_READ, PlanLine
from communications.models.stakeholders import Audience, Group
from communications.periods import usual_start
from communications.queries.plans import plan_lines, updates_of
from orprogram.errors import Refused
from orprogram.programs.access import Permission, require
from orprogram.programs.models import Actor, Program
from orprogram.programs.writing import assign, lock, next_number, record, refuse_if_changed, validate
from orprogram.work.actions.planning import require_plausible

Frequency = PlanLine.Frequency

USUAL_FREQUENCIES: dict[str, str] = {
    Audience.EXECUTIVE: Frequency.MONTHLY,
    Audience.MANAGERIAL: Frequency.FORTNIGHTLY,
    Audience.OPERATIONAL: Frequency.WEEKLY,
    Audience.EXTERNAL: Frequency.MONTHLY,
}


def _names(groups: Iterable[Group]) -> str:
    return ", ".join(each.name for each in sorted(set(groups), key=lambda each: each.pk))


def _save(line: PlanLine, groups: list[Group], *, check_content: bool = True) -> None:
    require_plausible(validate(line).starts_on, "starts_on")
    if not groups or any(each.program_id != line.program_id for each in groups):
        raise Refused(_("Choose at least one of this program's groups."), field="groups")
    unfit = [each for each in groups if line.content and line.content not in MAY_READ[each.audience]]
    if unfit and check_content:
        message = _("The %(content)s update holds more than these groups may read: %(names)s.")
        raise Refused(message % {"content": line.content, "names": _names(unfit)}, field="content")
    line.save()
    line.groups.set(groups)


def _require_no_twin(line: PlanLine, groups: list[Group]) -> None:
    others = plan_lines(line.program).filter(active=True, frequency=line.frequency).exclude(pk=line.pk)
    for other in others:
        shared = set(groups) & set(other.groups.all())
        if twice := [each for each in shared if other.content_for(each) == line.content_for(each)]:
            message = _("%(number)s already sends this update to %(names)s as often. They would hear twice.")
            raise Refused(message % {"number": other.number, "names": _names(twice)}, field="groups")


def withdraw_unsent(line: PlanLine, *, actor: Actor, reason: str) -> None:
    for bulletin in updates_of(line).filter(state__in=(Bulletin.State.DRAFT, Bulletin.State.IN_APPROVAL)):
        withdraw_bulletin(bulletin, actor=actor, reason=reason)


@transaction.atomic
def add_line(
    program: Program,
    *,
    actor: Actor,
    groups: Iterable[Group],
    frequency: str,
    starts_on: date | None = None,
    **terms: Any,
) -> PlanLine:
    """`terms` are `content`, `channel` and `unaided`."""
    require(actor, Permission.MANAGE, lock(program))
    groups = list(groups)
    terms |= {
        "frequency": frequency,
        "starts_on": starts_on or usual_start(max(program.today(), program.or_start), frequency),
    }
    line = PlanLine(program=program, number=next_number(program, "COM"), **terms)
    _save(line, groups)
    _require_no_twin(line, groups)
    record(actor, "communication_plan.line_added", line, groups=_names(groups), **terms)
    return line


@transaction.atomic
def edit_line(
    line: PlanLine,
    *,
    actor: Actor,
    groups: Iterable[Group] | None = None,
    seen: int | None = None,
    **terms: Any,
) -> PlanLine:
    """What is not given stays. `active=False` pauses it, and withdraws an update that is waiting."""
    require(actor, Permission.MANAGE, lock(line).program)
    refuse_if_changed(line, seen)
    old = list(line.groups.all())
    new = old if groups is None else list(groups)
    changes = assign(line, terms)
    if set(new) != set(old):
        changes["groups"] = [_names(old), _names(new)]
    if changes:
        _save(line, new, check_content=bool(changes.keys() & {"content", "groups"}))
        if line.active and changes.keys() & {"content", "groups", "frequency", "active"}:
            _require_no_twin(line, new)
        record(actor, "communication_plan.line_edited", line, changes=changes)
    if not line.active:
        withdraw_unsent(line, actor=actor, reason=_("Its line of the plan was paused."))
    return line


@transaction.atomic
def remove_line(line: PlanLine, *, actor: Actor) -> None:
    require(actor, Permission.MANAGE, lock(line).program)
    if updates_of(line).filter(state=Bulletin.State.SENT).exists():
        raise Refused(
            _("%(number)s has sent updates, so it stays. Pause it instead.") % {"number": line.number}
        )
    withdraw_unsent(line, actor=actor, reason=_("Its line of the plan was removed."))
    record(actor, "communication_plan.line_removed", line)
    line.delete()


@transaction.atomic
def add_usual_lines(
    program: Program, *, actor: Actor, frequencies: Mapping[str, str] | None = None
) -> list[PlanLine]:
    """A regular update for each group that has none, and word of gate decisions. All wait for approval."""
    require(actor, Permission.MANAGE, lock(program))
    groups, usual = program.stakeholder_groups.all(), {**USUAL_FREQUENCIES, **(frequencies or {})}
    at_gates = program.plan_lines.filter(frequency=Frequency.GATE)
    regular = program.plan_lines.exclude(frequency=Frequency.GATE)
    added = [
        add_line(program, actor=actor, groups=[group], frequency=usual[group.audience])
        for group in groups.exclude(
            pk__in=list(regular.filter(groups__isnull=False).values_list("groups", flat=True))
        )
    ]
    if groups.exists() and not at_gates.exists():
        added.append(add_line(program, actor=actor, groups=groups, frequency=Frequency.GATE))
    return added
