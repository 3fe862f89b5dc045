"""Which equipment a system has."""

from agents.registers.table import Table, identity
from agents.specialists.asset_management.rows import Equipment, Location
from agents.specialists.execution.systems import System


def locations_of(system: System) -> tuple[str, ...]:
    return system.locations or (system.code,)


def equipment_of(
    system: System, systems: Table[System], locations: Table[Location], equipment: Table[Equipment]
) -> list[Equipment]:
    """That at or under its locations, unless another system's location is nearer."""
    owned = {identity(code): each is system for each in systems for code in locations_of(each)}
    owned |= dict.fromkeys(map(identity, locations_of(system)), True)

    def is_its_own(key: str) -> bool:
        path: set[str] = set()
        while key not in owned and key not in path and key in locations.by_key:
            path.add(key)
            key = identity(locations.by_key[key].parent)
        owned.update(dict.fromkeys(path, owned.get(key, False)))
        return owned.get(key, False)

    return [item for item in equipment if is_its_own(identity(item.location))]
