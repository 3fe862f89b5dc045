import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from communications.models.polishes import Polish
from communications.polishable import kind_of
from orprogram.programs.models import Actor, Program


def differences(before: str, after: str) -> Iterator[tuple[str, str]]:
    """Word by word: each piece is `same`, `del` or `ins`."""
    old, new = (re.findall(r"\S+\s*", text) for text in (before, after))
    for change, old_from, old_to, new_from, new_to in SequenceMatcher(None, old, new).get_opcodes():
        if change in ("delete", "replace"):
            yield "del", "".join(old[old_from:old_to])
        if change != "delete":
            yield "same" if change == "equal" else "ins", "".join(new[new_from:new_to])


@dataclass(frozen=True)
class Polishing:
    """Where a draft stands with the model."""

    draft: Any
    latest: Polish | None
    may_ask: bool
    may_undo: bool

    @property
    def changes(self) -> list[list[tuple[str, str]]]:
        before, after = (self.latest.before, self.latest.after) if self.latest else ({}, {})
        return [list(differences(before[name], text)) for name, text in after.items() if text != before[name]]


def polishing_of(program: Program, actor: Actor, number: str) -> Polishing:
    kind = kind_of(number)
    draft, latest = kind.find(program, actor, number), program.polishes.filter(draft=number).first()
    is_open = kind.is_draft(draft) and not (latest and latest.is_waiting)
    stands = latest is not None and latest.state == Polish.State.APPLIED and latest.after == kind.texts(draft)
    return Polishing(draft, latest, is_open and bool(program.policy.model_provider), is_open and stands)
