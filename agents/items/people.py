"""Which member a name in a register means."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from orprogram.formats.tables import fold


@dataclass(frozen=True)
class Person:
    username: str
    name: str
    email: str
    active: bool = True


def names_in(cell: str) -> list[str]:
    return [name for part in re.split(r"[;\n]", cell) if (name := part.strip())]


class Directory:
    def __init__(self, people: Iterable[Person], said: Mapping[str, str]) -> None:
        """`said` has the user name that the manager has given to a folded name."""
        people = list(people)
        self.active = {each.username: each for each in people if each.active}
        self.said = said
        self._fits: dict[str, set[str]] = defaultdict(set)
        for person in people:
            for name in filter(None, map(fold, (person.username, person.name, person.email))):
                self._fits[name].add(person.username)
        likeliest = {name: (fit & self.active.keys()) or fit for name, fit in self._fits.items()}
        self.people = {name: min(fit) for name, fit in likeliest.items() if len(fit) == 1} | dict(said)
        """User names by folded name. Former members are here too: they are still one person."""
        self._members: dict[str, frozenset[str]] = {}

    def fitting(self, name: str) -> list[Person]:
        """The members whose own name, user name or email this is."""
        return [self.active[each] for each in sorted(self._fits.get(fold(name), ())) if each in self.active]

    def members(self, cell: str) -> frozenset[str]:
        """The user names of the members that a cell names."""
        if cell not in self._members:
            meant = (self.people.get(fold(name), "") for name in names_in(cell))
            self._members[cell] = frozenset(each for each in meant if each in self.active)
        return self._members[cell]

    def may_mean(self, cell: str) -> frozenset[str]:
        """With everyone whom an ambiguous name fits."""
        unsettled = (name for name in names_in(cell) if fold(name) not in self.said)
        return self.members(cell).union(each.username for name in unsettled for each in self.fitting(name))

    def name_of(self, username: str) -> str:
        """What to write in a register, so that it means nobody else."""
        person = self.active[username]
        names = (person.name, person.username, person.email)
        return next((name for name in names if self.members(name) == {username}), username)
