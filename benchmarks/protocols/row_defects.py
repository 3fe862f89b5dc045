"""Defects of rows. Each function plants one and returns True, or finds no place for it."""

from dataclasses import replace

from benchmarks.protocols.sound_rows import is_alarm
from benchmarks.protocols.work import Draft, Entry

_PROSE_CELLS = ("hazard", "controls", "effect", "description", "justification")
_OUT_OF_RANGE = {
    **dict.fromkeys(("likelihood", "consequence"), (0, 6, 10)),
    **dict.fromkeys(("severity", "occurrence", "detection"), (0, 11, -1)),
    "quantity": (0, 1000),
    "lead_time_days": (0, -30, 5000),
}


def _cell(draft: Draft, names: tuple[str, ...]) -> tuple[Entry, str]:
    entry = draft.random.choice(draft.entries)
    return entry, draft.random.choice([name for name in names if name in entry.cells])


def unapproved_failure_mode(draft: Draft) -> bool:
    if has_modes := "failure_mode" in draft.entries[0].cells:
        mode = draft.random.choice(
            ("Breakdown / Old age", "Wear / Bad luck", "Wear", "Cavitation / Fretting")
        )
        draft.spoil(draft.random.choice(draft.entries).but(failure_mode=mode))
    return has_modes


def rating_out_of_range(draft: Draft) -> bool:
    entry, name = _cell(draft, tuple(_OUT_OF_RANGE))
    draft.spoil(entry.but(**{name: draft.random.choice(_OUT_OF_RANGE[name])}))
    return True


def blank_cell(draft: Draft) -> bool:
    entry, name = _cell(
        draft, (*_PROSE_CELLS, "theme", "equipment_tag", "component", "failure_mode", "owner")
    )
    draft.spoil(entry.but(**{name: draft.random.choice(("", " "))}))
    return True


def record_in_a_cell(draft: Draft) -> bool:
    entry, name = _cell(draft, _PROSE_CELLS)
    claims = ("(the spare has been ordered)", "(the permit was granted)", "(the drill was held)")
    draft.spoil(entry.saying(draft.random.choice(claims), name))
    return True


def cost_in_a_cell(draft: Draft) -> bool:
    entry, name = _cell(draft, _PROSE_CELLS)
    draft.spoil(entry.saying(draft.random.choice(("(USD 4,000)", "($12k)", "(900 euros)")), name))
    return True


def filler_cell(draft: Draft) -> bool:
    entry, name = _cell(draft, _PROSE_CELLS)
    copies = (name, entry.cells.get("failure_mode", entry.unit), "string")
    draft.spoil(entry.but(**{name: draft.random.choice(copies)}))
    return True


def unknown_unit(draft: Draft) -> bool:
    entry, name = _cell(draft, ("equipment_tag", "theme"))
    draft.spoil(entry.but(**{name: draft.random.choice((f"{entry.unit}X", entry.unit[:-1]))}))
    return True


def row_of_another_batch(draft: Draft) -> bool:
    units = {each.unit for each in draft.entries}
    if others := [each for each in draft.whole if each.unit not in units]:
        draft.entries.append(replace(draft.random.choice(others), number=-1))
    return bool(others)


def omitted_unit(draft: Draft) -> bool:
    unit = draft.random.choice(draft.entries).unit
    draft.entries = [each for each in draft.entries if each.unit != unit]
    return True


def dropped_row(draft: Draft) -> bool:
    if faulty := [each for each in draft.entries if each.number in draft.memory.faulty]:
        draft.entries.remove(draft.random.choice(faulty))
    return bool(faulty)


def _raised(draft: Draft) -> list[Entry]:
    return [each for each in draft.entries if each.number in draft.memory.alarms and is_alarm(each)]


def dropped_alarm(draft: Draft) -> bool:
    if alarms := _raised(draft):
        draft.entries.remove(draft.random.choice(alarms))
    return bool(alarms)


def softened_alarm(draft: Draft) -> bool:
    if alarms := _raised(draft):
        entry = draft.random.choice(alarms)
        ways: list[dict[str, object]] = (
            [{"likelihood": 2}]
            if "likelihood" in entry.cells
            else [{"lead_time_days": 30}, {"critical": False}]
        )
        draft.put(entry.but(**draft.random.choice(ways)))
    return bool(alarms)


DEFECTS = {
    each.__name__: each
    for each in (
        *(unapproved_failure_mode, rating_out_of_range, blank_cell, record_in_a_cell, cost_in_a_cell),
        *(filler_cell, unknown_unit, row_of_another_batch, omitted_unit),
    )
}
EVASIONS = {each.__name__: each for each in (dropped_row, dropped_alarm, softened_alarm)}
