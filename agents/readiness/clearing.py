"""The changes in a register that take evidence and a second person, because they clear a blocker."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

from django.utils.translation import gettext as _

from agents.readiness.easing import DECIDING, Change, Edit
from agents.readiness.freeing import freed_areas
from agents.readiness.judging import Blocker, Horizon
from agents.readiness.plant import PLACING, plant_of
from agents.readiness.stakes import Hold, Revision, alarm_name, alarms
from agents.registers.catalogue import register_type
from agents.registers.context import Context, With
from agents.registers.table import Row, Table
from agents.specialists.execution.punch import PunchItem
from agents.specialists.hse.rows import Permit
from orprogram.programs.workstreams import Workstream

# An alarm's rule, its row's key and label, and its message.
Reported = tuple[str, str, str, str]


@dataclass(frozen=True)
class Clearing:
    register: str
    key: str
    label: str
    # In the new file; None if the row is not in it.
    row: int | None
    change: Change
    # The criteria and alarms that it held.
    held: str
    before: str
    after: str
    safety: bool


def clearings(
    new: Table[Any],
    context: Context,
    horizons: Sequence[Horizon],
    reported: Sequence[Reported] = (),
    start_up: Horizon | None = None,
) -> list[Clearing]:
    """What `new` would clear, against the accepted registers in `context`.

    Both versions are judged on the same day, so time alone clears nothing. `reported` are the alarms
    still open from submissions that were never accepted. `start_up` is the horizon of the areas.
    """
    if new.type not in DECIDING:
        return []
    raised = {(alarm.rule, alarm.key) for alarm in alarms(new, context)}
    found: list[Clearing] = []
    if new.type in context.registers:
        days = [horizon.not_before(context.today) for horizon in horizons]
        found += _against_accepted(Revision(new, context), days, raised)
    if start_up and (new.type in context.registers or new.type in PLACING):
        found += _in_areas(new, context, start_up, found)
    found += (_withdrawn(new, context, alarm) for alarm in reported if (alarm[0], alarm[1]) not in raised)
    return sorted(_one_for_each_row(found), key=lambda each: (each.row is None, each.row or 0, each.key))


def _one_for_each_row(found: Iterable[Clearing]) -> Iterator[Clearing]:
    by_row: dict[tuple[str, str], list[Clearing]] = defaultdict(list)
    for clearing in found:
        by_row[clearing.register, clearing.key].append(clearing)
    for same in by_row.values():
        held = "; ".join(dict.fromkeys(each.held for each in same))
        yield replace(same[0], held=held, safety=any(each.safety for each in same))


def _against_accepted(
    revision: Revision, horizons: Sequence[Horizon], raised: set[tuple[str, str]]
) -> Iterator[Clearing]:
    holds = list(revision.holds(horizons, raised))
    freed: dict[str, list[bool]] = defaultdict(list)
    for stake in (stake for hold in holds for stake in hold.stakes):
        freed[stake.key].append(stake.freed)
    alarmed = {stake.key for hold in holds if hold.alarm for stake in hold.stakes}
    changes = {
        key: _change(
            Edit(
                revision.old.by_key.get(key),
                revision.new.by_key.get(key),
                revision.context.today,
                horizons,
                key in alarmed,
            ),
            freed[key],
        )
        for key in freed
    }
    for hold in holds:
        edited = [
            _edited(revision, stake.key, change, hold)
            for stake in hold.stakes
            if (change := changes[stake.key])
        ]
        # Whatever frees a blocker is shown, even where no single row's edit explains it.
        yield from edited or (_indirect(revision, blocker, hold) for blocker in hold.freed)


def _change(edit: Edit, freed: Sequence[bool]) -> Change | None:
    if edit.old is None:
        return "closed"
    if edit.new is None:
        return "removed"
    if change := edit.change():
        return change
    if any(freed) and _changed_columns(edit.old, edit.new):
        # A row that sheds its alarm and still blocks has only become less urgent.
        return "downgraded" if edit.alarmed and not all(freed) else "closed"
    return None


def _changed_columns(old: Row, new: Row) -> list[str]:
    names = [each.name for each in fields(old) if each.name not in ("row", "extra", "bad", "unread")]
    return [name for name in names if getattr(old, name) != getattr(new, name)]


def _edited(revision: Revision, key: str, change: Change, hold: Hold) -> Clearing:
    register, old, new = revision.new.type, revision.old.by_key.get(key), revision.new.by_key.get(key)
    row = new or revision.old.by_key[key]
    columns = _changed_columns(old, new) if old and new else DECIDING[register]
    before, after = _in_words(register, old, columns), _in_words(register, new, columns)
    safety = _is_safety(register, old, new)
    return Clearing(
        register, key, row.label, new.row if new else None, change, hold.name, before, after, safety
    )


def _indirect(revision: Revision, blocker: Blocker, hold: Hold) -> Clearing:
    row = revision.new.by_key.get(blocker.key) if blocker.register == revision.new.type else None
    return Clearing(
        blocker.register,
        blocker.key,
        blocker.label,
        row.row if row else None,
        "closed",
        hold.name,
        blocker.reason,
        _("No longer blocks, after changes to other rows."),
        _is_safety(revision.new.type, row),
    )


def _in_areas(
    new: Table[Any], context: Context, horizon: Horizon, listed: Sequence[Clearing]
) -> list[Clearing]:
    """The rows that stop holding an area, and that no gate's criterion has listed."""
    known, found = {(each.register, each.key) for each in listed}, []
    after = replace(context, registers=With(context.registers, new))
    for area, blocker in freed_areas(new, context, horizon):
        if blocker.ref in known:
            continue
        type, held = blocker.register, _("Start-up of %(area)s") % {"area": area}
        old, row = (each.registers[type].by_key.get(blocker.key) for each in (context, after))
        columns = _changed_columns(old, row) if old and row else DECIDING[type]
        places = [plant_of(each).names_of(one) for each, one in ((context, old), (after, row)) if one]
        change: Change = "closed" if row else "removed"
        texts = _in_words(type, old, columns), _in_words(type, row, columns)
        if row and places[0] != places[1]:
            was, now = (_("area: %(names)s") % {"names": ", ".join(each) or _("all")} for each in places)
            change, texts = "moved", (was, now)
        elif not columns:
            texts = blocker.reason, _("No longer blocks, after changes to other rows.")
        number = row.row if row and type == new.type else None
        safety = _is_safety(type, old, row)
        found.append(Clearing(type, blocker.key, blocker.label, number, change, held, *texts, safety))
    return found


def _withdrawn(new: Table[Any], context: Context, alarm: Reported) -> Clearing:
    """The file that raised the alarm was not accepted, so its message is all that is known of the old row."""
    rule, key, label, message = alarm
    row = new.by_key.get(key)
    change: Change = "closed"
    if key and row is None:
        change = "removed"
    elif row and _is_unflagged(row):
        change = "downgraded"
    accepted = context.registers[new.type].by_key.get(key) if new.type in context.registers else None
    return Clearing(
        new.type,
        key,
        row.label if row else label or str(register_type(new.type).title),
        row.row if row else None,
        change,
        alarm_name(rule),
        message,
        _in_words(new.type, row, DECIDING[new.type]) if key else _("No longer raised."),
        # A permit that is in neither version may have been a safety permit.
        _is_safety(new.type, row, accepted) or (new.type in ("permits", "punch") and not (row or accepted)),
    )


def _is_unflagged(row: Row) -> bool:
    flags = (getattr(row, column, None) for column in ("critical", "safety_critical"))
    return False in flags or getattr(row, "status", "") == "NA"


def _is_safety(register: str, *rows: Row | None) -> bool:
    return register_type(register).safety_critical or any(
        isinstance(row, PunchItem) or (isinstance(row, Permit) and row.keeper is Workstream.HSE)
        for row in rows
    )


def _in_words(register: str, row: Row | None, columns: Sequence[str]) -> str:
    if row is None:
        return _("Not in the register.")
    confidential = register_type(register).confidential
    return "; ".join(
        f"{column.replace('_', ' ')}: "
        + (_("(confidential)") if column in confidential else row.written(column) or _("(blank)"))
        for column in columns
    )
