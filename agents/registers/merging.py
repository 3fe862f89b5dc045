"""Finding the version that a file was made from, and what the file would undo of later ones."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from operator import attrgetter
from typing import Any

from agents.registers.catalogue import register_type
from agents.registers.table import Occurrence, Row, Table, by_occurrence

# The search ends after this many versions in a row that are further from the file than the nearest.
_PATIENCE = 3

Rows = Mapping[Occurrence, Row]


@dataclass(frozen=True)
class Clash:
    """A cell or a whole row that has changed since the file's base, and that the file has otherwise."""

    key: Occurrence
    column: str | None
    mine: Row | None
    now: Row | None
    # The number of the version that last changed it.
    version: int
    # Whether the file has changed it too, so that a merge cannot choose.
    contested: bool


class Comparison:
    """Of a file with the current version."""

    def __init__(self, file: Table[Any], current: Table[Any]) -> None:
        self.file, self.current = file, current
        self.known = [each.name for each in register_type(file.type).columns]
        self._values = attrgetter("extra", *self.known)
        self._mine: Rows = dict(by_occurrence(file))

    def text(self, row: Row, column: str) -> str:
        return row.written(column) if column in self.known else row.extra.get(column, "")

    def _differing(self, one: Row | None, other: Row | None) -> Sequence[str]:
        if one is None or other is None:
            return () if one is other else self.known
        if self._values(one) == self._values(other):
            return ()
        names = dict.fromkeys((*self.known, *one.extra, *other.extra))
        return [
            each for each in names if each not in one.bad and self.text(one, each) != self.text(other, each)
        ]

    def _apart_from(self, rows: Rows) -> dict[Occurrence, Sequence[str]]:
        keys = dict.fromkeys((*self._mine, *rows))
        return {key: names for key in keys if (names := self._differing(self._mine.get(key), rows.get(key)))}

    def clashes(
        self, number: int, earlier: Iterable[tuple[int, Table[Any]]], named: int | None = None
    ) -> tuple[int, list[Clash]]:
        """The base's number, and the clashes. `earlier` is the newest first, and is read only as needed.

        The base is the version that is `named`, or else the one from which the fewest cells differ.
        """
        rows = dict(by_occurrence(self.current))
        disputed = nearest = self._apart_from(rows)
        if not disputed or named == number:
            return number, []
        trail, base, further = [(number, rows)], 0, 0
        for version, table in earlier:
            rows = dict(by_occurrence(table))
            trail.append((version, {key: rows[key] for key in disputed if key in rows}))
            if version == named:
                base = len(trail) - 1
                break
            apart = self._apart_from(rows)
            lead = sum(map(len, nearest.values())) - sum(map(len, apart.values()))
            # In a tie the older wins only if the file has gone back to something in it.
            if lead > 0 or (lead == 0 and apart != nearest):
                nearest, base, further = apart, len(trail) - 1, 0
            elif lead < 0:
                further += 1
            if named is None and (further == _PATIENCE or not nearest):
                break
        return trail[base][0], [each for key in disputed for each in self._in_row(key, trail[: base + 1])]

    def _in_row(self, key: Occurrence, trail: Sequence[tuple[int, Rows]]) -> Iterator[Clash]:
        mine, now, base = self._mine.get(key), trail[0][1].get(key), trail[-1][1].get(key)
        if not (since := self._differing(now, base)):
            return
        changes = [
            (version, self._differing(after.get(key), before.get(key)))
            for (version, after), (_earlier, before) in pairwise(trail)
        ]
        own = self._differing(mine, base)
        if mine is None or now is None:
            yield Clash(key, None, mine, now, next(version for version, names in changes if names), bool(own))
            return
        for column in self._differing(mine, now):
            if column in since:
                version = next((version for version, names in changes if column in names), trail[0][0])
                yield Clash(key, column, mine, now, version, column in own)

    def merged(self, clashes: Iterable[Clash]) -> Table[Any]:
        """The file, with these as the current version has them. Its rows keep their numbers."""
        rows, kept = dict(self._mine), defaultdict(list)
        last = max((row.row for row in self.file), default=1)
        for each in clashes:
            if each.now is None:
                del rows[each.key]
            elif each.column is None:
                last += 1
                rows[each.key] = replace(each.now, row=last)
            else:
                kept[each.key].append((each.column, each.now))
        for key, cells in kept.items():
            known = {name: getattr(now, name) for name, now in cells if name in self.known}
            extra = {name: self.text(now, name) for name, now in cells if name not in known}
            rows[key] = replace(rows[key], **known, extra=rows[key].extra | extra)
        either = dict.fromkeys((*self.file.columns, *self.current.columns))
        filled = (name for name in either if any(self.text(row, name) for row in rows.values()))
        columns = dict.fromkeys((*self.file.columns, *filled))
        return Table(self.file.type, rows.values(), sorted(columns, key=lambda name: name not in self.known))
