"""What the simulated author has in mind, and one output on its way to the engine."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from agents.drafting.forms import Form
from orprogram.llm.types import Ending


@dataclass(frozen=True)
class Entry:
    """A row, or a section of prose."""

    # Its place in the sound work, whatever is later done to its cells.
    number: int
    unit: str
    cells: dict[str, Any]
    # Which half writes it when a single unit is split.
    facet: int = 0
    # The failure modes that a section names.
    modes: tuple[str, ...] = ()

    def but(self, **cells: Any) -> "Entry":
        return replace(self, cells=self.cells | cells)

    def saying(self, sentence: str, cell: str = "text") -> "Entry":
        return self.but(**{cell: f"{self.cells[cell]} {sentence}"})


@dataclass
class Memory:
    """What the task's earlier, readable outputs showed. A retry may drop none of it."""

    faulty: set[int] = field(default_factory=set)
    faulty_modes: set[str] = field(default_factory=set)
    alarms: set[int] = field(default_factory=set)


@dataclass
class Draft:
    form: Form[Any]
    random: Random
    whole: Sequence[Entry]
    entries: list[Entry]
    memory: Memory
    # Failure modes that are listed in other words, or with "" not at all.
    reworded: dict[str, str] = field(default_factory=dict)
    serialise: Callable[[dict[str, Any]], str] = json.dumps
    readable: bool = True
    ending: Ending = "done"

    @property
    def is_prose(self) -> bool:
        return self.form.brief.kind.form == "prose"

    @property
    def modes(self) -> list[str]:
        named = dict.fromkeys(mode for entry in self.entries for mode in entry.modes)
        return list(filter(None, (self.reworded.get(mode, mode) for mode in named)))

    def put(self, entry: Entry) -> None:
        self.entries = [entry if each.number == entry.number else each for each in self.entries]

    def spoil(self, entry: Entry) -> None:
        self.put(entry)
        self.memory.faulty.add(entry.number)

    def _audit(self) -> dict[str, int]:
        """Counted here and not by the form, whose count is under test."""
        if self.is_prose:
            texts = [text for entry in self.entries if (text := entry.cells["text"])]
            whole = " ".join(texts)
            assumed = whole.count("[[assume:") + whole.count("[[share:")
            sourced = whole.count("]]") - assumed
            return {"sections": len(texts), "sourced figures": sourced, "assumptions": assumed}
        rating = {"risks": "likelihood", "fmeca": "severity", "spares": "quantity"}[self.form.brief.kind.key]
        return {
            "rows": len(self.entries),
            f"sum of {rating}": sum(each.cells[rating] for each in self.entries),
        }

    def answer(self) -> dict[str, Any]:
        cells = [dict(entry.cells) for entry in self.entries]
        work = {"sections": cells, "failure_modes": self.modes} if self.is_prose else {"rows": cells}
        audit = self._audit() if self.form.brief.self_audit else {}
        stated = [{"name": name, "value": value} for name, value in audit.items()]
        return work | {"self_audit": stated, "missing_records": []}
