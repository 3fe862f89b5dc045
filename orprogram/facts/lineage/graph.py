"""Staleness as a function of versions. Nothing here is stored, so it cannot drift from what is true."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

# A source's kind and key.
Ref = tuple[str, str]


@dataclass(frozen=True)
class Stale:
    result: str
    # Its own sources whose content is no longer what it used.
    moved: tuple[Ref, ...]
    # The stale results that it rests on, which are reworked before it.
    waits_for: tuple[str, ...]


@dataclass(frozen=True)
class Graph:
    # For each result, the content of each source as it used it.
    used: Mapping[str, Mapping[Ref, str]]
    # The content of each source now. One that is left out outdates nothing.
    present: Mapping[Ref, str]
    # The result that a source is, where it was made here.
    made_by: Mapping[Ref, str] = field(default_factory=dict)

    def _sources(self, result: str) -> list[Ref]:
        """A deliverable that cites its own last revision does not rest on itself."""
        return [ref for ref in self.used.get(result, ()) if self.made_by.get(ref) != result]

    def upstream(self, result: str) -> list[str]:
        return list(dict.fromkeys(self.made_by[ref] for ref in self._sources(result) if ref in self.made_by))

    @cached_property
    def _downstream(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for result in self.used:
            for source in self.upstream(result):
                found.setdefault(source, []).append(result)
        return found

    def downstream(self, result: str) -> list[str]:
        return self._downstream.get(result, [])

    def reach(self, results: Iterable[str]) -> set[str]:
        """These, and all that rests on them however far down."""
        found = set(results)
        ahead = list(found)
        while ahead:
            new = set(self.downstream(ahead.pop())) - found
            found |= new
            ahead += new
        return found

    def moved(self, result: str) -> tuple[Ref, ...]:
        used = self.used.get(result, {})
        return tuple(ref for ref in self._sources(result) if self.present.get(ref, used[ref]) != used[ref])

    def in_order(self, results: Iterable[str]) -> list[str]:
        """Each after those that it rests on, and otherwise as given. A loop is cut where it closes."""
        wanted, ordered, seen = dict.fromkeys(results), [], set()
        for first in wanted:
            if first in seen:
                continue
            seen.add(first)
            path = [(first, iter(self.upstream(first)))]
            while path:
                if above := next((each for each in path[-1][1] if each in wanted and each not in seen), None):
                    seen.add(above)
                    path.append((above, iter(self.upstream(above))))
                else:
                    ordered.append(path.pop()[0])
        return ordered

    def stale(self) -> list[Stale]:
        """In the order of rework."""
        moved = {result: refs for result in self.used if (refs := self.moved(result))}
        reached = self.reach(moved)
        found = []
        for result in self.in_order(each for each in self.used if each in reached):
            above = [each for each in self.upstream(result) if each in reached]
            if above and result in moved:
                # Two documents that cite each other must not wait for each other.
                below = self.reach([result])
                above = [each for each in above if each not in below]
            found.append(Stale(result, moved.get(result, ()), tuple(above)))
        return found

    def outdated_by(self, contents: Mapping[Ref, str]) -> dict[str, bool]:
        """What these new contents would outdate, in the order of rework, and whether each is hit directly."""
        after = Graph(self.used, contents, self.made_by)
        # A register is not outdated by the facts that it brings with it.
        renewed = {self.made_by[ref] for ref in contents if ref in self.made_by}
        direct = {result for result in self.used if result not in renewed and after.moved(result)}
        reached = self.reach(direct) - renewed
        return {each: each in direct for each in self.in_order(each for each in self.used if each in reached)}
