"""A register's items as they stand now, with what people have done to them here."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from agents.items.kinds import ITEM_KINDS, Closure, State
from agents.items.steps import Act, History
from agents.models.items import ItemStep, item_url
from agents.queries.snapshot import Snapshot
from agents.queries.steps import steps_of
from agents.readiness.plant import plant_of
from agents.registers.table import Row, Table, identity
from orprogram.errors import NotFound
from orprogram.ledger.chain import digest

_NO_STEPS = History()


class Items:
    def __init__(self, snapshot: Snapshot, type: str) -> None:
        if type not in ITEM_KINDS or type not in snapshot.registers:
            message = _("Items are kept in these registers: %(types)s.") % {"types": ", ".join(ITEM_KINDS)}
            raise NotFound(message, field="type")
        self.snapshot, self.kind, self.register = snapshot, ITEM_KINDS[type], snapshot.registers[type]
        self.table: Table[Any] = snapshot.context.registers.get(type) or Table(type, ())
        self.histories = snapshot.histories(type)

    def __iter__(self) -> Iterator["Item"]:
        return map(self.of_row, self.table)

    def of_row(self, row: Row) -> "Item":
        return Item(self, row, self.kind.closure(row))

    @cached_property
    def _by_words(self) -> dict[str, Row]:
        return {" ".join(key.split()): row for key, row in self.table.by_key.items()}

    def get(self, number: str) -> "Item | None":
        row = self.table.by_key.get(identity(number)) or self._by_words.get(
            " ".join(identity(number).split())
        )
        return self.of_row(row) if row else None

    def find(self, number: str) -> "Item":
        if item := self.get(number):
            return item
        words = {"register": self.register, "number": number}
        raise NotFound(_("%(register)s has no item “%(number)s”.") % words)

    @cached_property
    def gate_dates(self) -> dict[str, date]:
        return dict(self.snapshot.program.gates.values_list("code", "target_date"))


@dataclass
class Item:
    of: Items
    row: Any
    closure: Closure

    def get_absolute_url(self) -> str:
        return item_url(self.of.snapshot.program.code, self.of.kind.type, self.number)

    @property
    def number(self) -> str:
        return self.row.number

    @property
    def text(self) -> str:
        return getattr(self.row, self.of.kind.text_column)

    @property
    def rank(self) -> str:
        """Its category or its priority."""
        return getattr(self.row, self.of.kind.rank_column)

    @property
    def state(self) -> State:
        return State(self.closure.state)

    @property
    def standing(self) -> str:
        return (
            _("Not applicable")
            if getattr(self.row, "status", "") == "not_applicable"
            else str(self.state.label)
        )

    @property
    def in_words(self) -> str:
        words = {"closer": self.closer or "—", "verifier": self.closure.verifier}
        return {
            State.OPEN: _("It is open."),
            State.CLEARED: _("It was closed by %(closer)s, and awaits verification."),
            State.VERIFIED: _("It was verified by %(verifier)s."),
        }[self.state] % words

    @property
    def holds_start_up(self) -> bool:
        return self.of.kind.holds_start_up(self.row)

    @property
    def due(self) -> date | None:
        gate = self.row.needed_by
        return self.of.kind.due(self.row) or (self.of.gate_dates.get(gate) if isinstance(gate, str) else None)

    @property
    def is_overdue(self) -> bool:
        return self.closure.state != State.VERIFIED and (self.due or date.max) < self.of.snapshot.today

    @property
    def urgency(self) -> tuple[bool, int, date, int]:
        """The most pressing is the least."""
        rank = self.of.kind.ranks.index(self.rank)
        return self.closure.state == State.VERIFIED, rank, self.due or date.max, self.row.row

    @property
    def areas(self) -> list[str]:
        return plant_of(self.of.snapshot.context).names_of(self.row)

    @property
    def history(self) -> History:
        return self.of.histories.get(self.row.key, _NO_STEPS)

    @property
    def steps(self) -> list[ItemStep]:
        """The oldest first."""
        return steps_of(self.of.register, [self.row]).get(self.row.key, [])

    @property
    def closer(self) -> str:
        """A checklist that does not say who did an item means its owner."""
        return "" if self.closure.state == State.OPEN else self.closure.by or self.row.owner

    @property
    def closed_here(self) -> bool:
        return any(step.act == Act.CLOSED for step in self.history.in_force(self.of.kind.digest(self.row)))

    @property
    def verifier_must_prove(self) -> bool:
        return self.holds_start_up and not self.closed_here

    @property
    def version(self) -> str:
        """It changes with what the item asks for, with its closure, and with every step."""
        said = [self.of.kind.digest(self.row), self.closure.state, self.closer, self.closure.verifier]
        return digest([*said, self.history.length])[:12]

    def as_json(self) -> dict[str, object]:
        return {
            "number": self.number,
            "text": self.text,
            "rank": self.rank,
            "holds_start_up": self.holds_start_up,
            "areas": self.areas,
            "owner": self.row.owner,
            "due": self.due,
            "state": self.closure.state,
            "closed_by": self.closer,
            "verified_by": self.closure.verifier,
            "verified_on": self.closure.verified_on,
            "version": self.version,
        }
