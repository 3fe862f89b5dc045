"""What a new version of a register frees an area from, by whatever means: moving a row is one."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from agents.readiness.areas import OWN_CRITERIA, SHARED_CRITERIA
from agents.readiness.judging import Blocker, Horizon, RowRef
from agents.readiness.plant import PLACING, Area, plant_of
from agents.registers.context import Context, With
from agents.registers.table import Table


def _holding(context: Context, area: Area, horizon: Horizon, type: str) -> dict[RowRef, Blocker]:
    """The rows, of the mandatory criteria that a register of this type bears on."""
    criteria = (each for each in (*OWN_CRITERIA, *SHARED_CRITERIA) if each.mandatory)
    return {
        blocker.ref: blocker
        for criterion in criteria
        if type in PLACING or type in criterion.registers
        for blocker in criterion.assess(context, horizon, area=area).blockers
        if blocker.key
    }


def areas_held(context: Context, horizon: Horizon, type: str) -> set[RowRef]:
    areas = plant_of(context).areas.values()
    return {ref for area in areas for ref in _holding(context, area, horizon, type)}


def freed_areas(new: Table[Any], context: Context, horizon: Horizon) -> Iterator[tuple[Area, Blocker]]:
    """An area that is dropped altogether is not freed: its rows then count against all the others."""
    after = replace(context, registers=With(context.registers, new))
    for area in plant_of(context).areas.values():
        if area.key in plant_of(after).areas and (before := _holding(context, area, horizon, new.type)):
            still = _holding(after, area, horizon, new.type)
            yield from ((area, blocker) for ref, blocker in before.items() if ref not in still)
