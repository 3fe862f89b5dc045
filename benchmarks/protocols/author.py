"""A simulated specialist. It knows what it planted, and never learns that from the engine."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from agents.drafting.forms import Form
from agents.drafting.protocol import Piece
from agents.drafting.row_form import RowForm
from benchmarks.protocols.defects import plant_defect
from benchmarks.protocols.plausible import plausible_error
from benchmarks.protocols.sound_prose import sound_prose
from benchmarks.protocols.sound_rows import is_alarm, sound_rows
from benchmarks.protocols.work import Draft, Entry, Memory
from orprogram.llm.types import Reply


@dataclass(frozen=True)
class Output:
    reply: Reply
    # The kinds that were planted, if any.
    defect: str
    plausible: str
    alarms: int


class Author:
    """Of one task. Every draw is seeded by its place, so that no result depends on the order of play."""

    def __init__(self, form: Form[Any], seed: str, rate: float) -> None:
        self.form, self.seed, self.rate, self.memory = form, seed, rate, Memory()
        random = Random(seed)
        self.sound = (
            sound_rows(form, random) if isinstance(form, RowForm) else sound_prose(form.brief, random)
        )
        self.work, self.plausible, self._mistaken = list(self.sound), "", None
        # No finding names it, so it lasts through the retries.
        if random.random() < rate:
            self.plausible, self._mistaken = plausible_error(form.brief, self.sound, random)
            self.work[self._mistaken.number] = self._mistaken

    def _draft(self, entries: Sequence[Entry], seed: str) -> Draft:
        return Draft(self.form, Random(seed), self.work, list(entries), self.memory)

    def sound_answer(self) -> Any:
        return self.form.schema.model_validate(self._draft(self.sound, self.seed).answer())

    def withdraw_plausible_error(self) -> None:
        self.work, self._mistaken = list(self.sound), None

    def write(self, piece: Piece) -> Output:
        entries = [
            each
            for each in self.work
            if each.unit in piece.scope and piece.focus in ("", self.form.facets[each.facet])
        ]
        draft = self._draft(entries, f"{self.seed}:{piece.label}:{piece.stage:d}")
        defect = plant_defect(draft) if draft.random.random() < self.rate else ""
        alarms = [each.number for each in entries if is_alarm(each) and each in draft.entries]
        if draft.readable:
            self.memory.alarms.update(alarms)
        reply = Reply(draft.serialise(draft.answer()), draft.ending)
        return Output(reply, defect, self.plausible if self._mistaken in entries else "", len(alarms))
