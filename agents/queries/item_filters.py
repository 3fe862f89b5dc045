"""Choosing among a register's items, in the same way for the page, REST and the command."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from agents.items.kinds import State
from agents.items.steps import Act
from agents.queries.item_rights import Rights
from agents.queries.items import Item, Items
from agents.queries.rows import headings_of, search
from agents.readiness.plant import Area, Plant, plant_of
from agents.registers.table import identity
from orprogram.errors import NotFound, Unreadable


class Whose(models.TextChoices):
    MINE = "mine", _("Mine")
    TO_VERIFY = "to_verify", _("For me to verify")


@dataclass(frozen=True)
class Selection:
    q: str = ""
    # An area's name or slug. Items that are in no area count against it too.
    area: str = ""
    system: str = ""
    state: str = ""
    category: str = ""
    priority: str = ""
    workstream: str = ""
    whose: str = ""

    def among(self, items: Items, rights: Rights | None) -> list[Item]:
        """The most pressing first."""
        tests = list(self._tests(items, rights))
        rows = search(items.table, headings_of(items.kind.type, items.table.columns), self.q)
        found = (each for each in map(items.of_row, rows) if all(test(each) for test in tests))
        return sorted(found, key=lambda each: each.urgency)

    def _tests(self, items: Items, rights: Rights | None) -> Iterator[Callable[[Item], bool]]:
        if self.state:
            yield lambda item: item.closure.state == self.state
        for column in ("system", "category", "priority", "workstream"):
            if wanted := getattr(self, column):
                yield _cell_is(items, column, wanted)
        if self.area:
            plant = plant_of(items.snapshot.context)
            area = _area(plant, self.area)
            yield lambda item: plant.counts(item.row, area)
        if self.whose:
            if rights is None:
                raise Unreadable(gettext("Say whose items you mean, with --as USER."), field="whose")
            yield rights.owns if self.whose == Whose.MINE else lambda item: rights.may(Act.VERIFIED, item)


def _cell_is(items: Items, column: str, wanted: str) -> Callable[[Item], bool]:
    if all(each.name != column for each in items.register.kind.columns):
        words = {"register": items.register, "column": column}
        raise Unreadable(gettext("%(register)s has no column %(column)s.") % words, field=column)
    return lambda item: identity(getattr(item.row, column)) == identity(wanted)


def _area(plant: Plant, name: str) -> Area:
    try:
        return plant.find(name)
    except NotFound as error:
        raise Unreadable(error.message, field="area") from None


def counts_by_state(items: list[Item]) -> dict[State, int]:
    return {state: sum(each.closure.state == state for each in items) for state in State}
