"""What the starter checklist would add to a program."""

from collections.abc import Sequence
from dataclasses import dataclass

from agents.models import Register
from agents.queries.snapshot import Snapshot
from agents.readiness.plant import plant_of
from agents.specialists.operations.starter import NO_ITEMS, missing_from


@dataclass(frozen=True)
class Lack:
    area: str
    slug: str
    missing: int


def lacks(register: Register) -> list[Lack]:
    context = Snapshot(register.program).context
    rows = context.registers.get(register.type, NO_ITEMS)
    areas = plant_of(context).areas.values()
    return [Lack(area.name, area.slug, len(missing_from(area.name, rows))) for area in areas]


def area_names(register: Register, wanted: Sequence[str]) -> list[str]:
    """Of those wanted, by name or slug, or else of all."""
    plant = plant_of(Snapshot(register.program).context)
    found = {plant.find(name) for name in wanted}
    return [area.name for area in plant.areas.values() if area in found or not wanted]
