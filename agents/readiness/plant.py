"""The plant's areas, and which of them each row of any register counts against."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import Any
from weakref import WeakKeyDictionary

from django.utils.text import slugify
from django.utils.translation import gettext as _

from agents.registers.context import Context
from agents.registers.table import R, Row, Table, identity
from agents.specialists.asset_management.rows import Equipment, Location
from orprogram.errors import NotFound

# The registers that say which areas there are, and where the rows of others lie.
PLACING = ("systems", "pssr", "equipment", "locations")

# The keys of some areas. A row that is in none counts against all.
Place = frozenset[str]
EVERYWHERE: Place = frozenset()


@dataclass(frozen=True)
class Area:
    key: str
    name: str
    slug: str

    def __str__(self) -> str:
        return self.name


def _together(places: Iterable[Place]) -> Place:
    places = list(places)
    return EVERYWHERE.union(*places) if all(places) else EVERYWHERE


class Plant:
    def __init__(
        self, systems: Table[Any], pssr: Table[Any], equipment: Table[Any], locations: Table[Any]
    ) -> None:
        self._systems, self._pssr, self._equipment, self._locations = systems, pssr, equipment, locations
        self._places: WeakKeyDictionary[Table[Any], list[Place]] = WeakKeyDictionary()

    @cached_property
    def areas(self) -> dict[str, Area]:
        """By key: those that have a system or a PSSR, in the order of those registers."""
        names: dict[str, str] = {}
        for row in (*self._systems, *self._pssr):
            if row.area:
                names.setdefault(identity(row.area), row.area)
        slugs = {key: slugify(key) for key in names}
        taken = Counter(slugs.values())
        for key, slug in slugs.items():
            if not slug or taken[slug] > 1:
                slugs[key] = f"{slug}-{sha256(key.encode()).hexdigest()[:6]}".lstrip("-")
        return {key: Area(key, name, slugs[key]) for key, name in names.items()}

    def find(self, name: str) -> Area:
        """By its name or its slug."""
        wanted, areas = identity(name), self.areas.values()
        if area := self.areas.get(wanted) or next((each for each in areas if each.slug == wanted), None):
            return area
        if not areas:
            raise NotFound(_("There are no areas yet. The systems register and the PSSR name them."))
        words = {"name": name, "known": ", ".join(each.name for each in areas)}
        raise NotFound(_("There is no area “%(name)s”. The areas are: %(known)s.") % words)

    def _named(self, cell: str) -> Place:
        """A misspelt area must not hide a row, so that row counts everywhere."""
        if (whole := identity(cell)) in self.areas:
            return frozenset({whole})
        keys = frozenset(filter(None, map(identity, cell.replace("\n", ";").split(";"))))
        return keys if keys <= self.areas.keys() else EVERYWHERE

    def _says(self, location: Location) -> Place | None:
        if location.area:
            return self._named(location.area)
        names = (identity(location.code), identity(location.description))
        return next((frozenset({name}) for name in names if name in self.areas), None)

    @cached_property
    def _of_locations(self) -> dict[str, Place]:
        """That of the nearest location above which has an area, or is named like one."""
        rows, found = self._locations.by_key, dict[str, Place]()
        for key in rows:
            path: dict[str, None] = {}
            while key in rows and key not in found and key not in path:
                if (place := self._says(rows[key])) is None:
                    path[key], key = None, identity(rows[key].parent)
                else:
                    found[key] = place
            found |= dict.fromkeys(path, found.get(key, EVERYWHERE))
        return found

    def _of_tag(self, tag: str) -> Place:
        item = self._equipment.by_key.get(identity(tag))
        return self.place_of(item) if item else EVERYWHERE

    def place_of(self, row: Row) -> Place:
        """By its `area` column, else its system, else its equipment's location."""
        if row.area:
            return self._named(row.area)
        if isinstance(row, Location | Equipment):
            code = row.code if isinstance(row, Location) else row.location
            return self._of_locations.get(identity(code), EVERYWHERE)
        if system := self._systems.by_key.get(identity(getattr(row, "system", ""))):
            return self._named(system.area)
        tag = getattr(row, "equipment_tag", "") or getattr(row, "tag", "")
        return _together(map(self._of_tag, [tag] if tag else getattr(row, "equipment_tags", ())))

    def _placed(self, table: Table[R]) -> Iterable[tuple[R, Place]]:
        """Each row is placed once, however many areas and criteria ask."""
        if (places := self._places.get(table)) is None:
            places = self._places[table] = list(map(self.place_of, table))
        return zip(table, places, strict=True)

    def rows_against(self, table: Table[R], area: Area | None) -> Sequence[R]:
        """With no area, all of them."""
        if area is None:
            return table.rows
        return [row for row, place in self._placed(table) if not place or area.key in place]

    def rows_in(self, table: Table[R], area: Area) -> list[R]:
        return [row for row, place in self._placed(table) if area.key in place]

    def rows_in_no_area(self, table: Table[R]) -> list[R]:
        return [row for row, place in self._placed(table) if not place]

    def counts(self, row: Row, area: Area) -> bool:
        place = self.place_of(row)
        return not place or area.key in place

    def is_own(self, row: Row, area: Area) -> bool:
        return area.key in self.place_of(row)

    def names_of(self, row: Row) -> list[str]:
        """Empty for a row that counts against every area."""
        place = self.place_of(row)
        return [area.name for key, area in self.areas.items() if key in place]


_NO_ROWS: Table[Any] = Table("", ())
_plant = lru_cache(maxsize=16)(Plant)


def plant_of(context: Context) -> Plant:
    return _plant(*(context.registers.get(key, _NO_ROWS) for key in PLACING))
