"""The two registers whose rows are items, read and written in one way."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from datetime import date
from hashlib import sha256
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from agents.specialists.execution.punch import PunchItem
from agents.specialists.operations.checklist import ChecklistItem
from orprogram.programs.workstreams import Priority, Workstream

# A spreadsheet curls quotes and lengthens dashes as people type, and that is no new wording.
_PLAIN = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014", "''\"\"--")


class State(models.TextChoices):
    OPEN = "open", _("Open")
    CLEARED = "cleared", _("To verify")
    VERIFIED = "verified", _("Verified")


@dataclass(frozen=True, slots=True)
class Closure:
    """What a row says about being done."""

    state: str = State.OPEN.value
    by: str = ""
    verifier: str = ""
    verified_on: date | None = None


OPEN = Closure()


class ItemKind(ABC):
    type: str
    text_column: str
    rank_column: str
    # The first holds start-up.
    ranks: tuple[str, ...]
    # What the item asks for. A step holds only while these stay the same.
    saying: tuple[str, ...]
    # What steps fill in.
    filled: tuple[str, ...]

    def cell(self, row: Any, name: str) -> str:
        return " ".join(getattr(row, name).split()).casefold().translate(_PLAIN)

    def digest(self, row: Any) -> str:
        return sha256("\n".join(self.cell(row, name) for name in self.saying).encode()).hexdigest()

    def holds_start_up(self, row: Any) -> bool:
        return getattr(row, self.rank_column) == self.ranks[0]

    @abstractmethod
    def workstream(self, row: Any) -> Workstream: ...

    @abstractmethod
    def due(self, row: Any) -> date | None: ...

    @abstractmethod
    def closure(self, row: Any) -> Closure: ...

    @abstractmethod
    def with_closure(self, row: Any, closure: Closure, evidence: str) -> Any: ...


class _Punch(ItemKind):
    type, text_column, rank_column = "punch", "description", "category"
    ranks = ("A", "B", "C")
    saying = ("description", "system", "tag", "area", "category")
    filled = ("cleared_by", "verified_by", "verified_on")

    def workstream(self, row: PunchItem) -> Workstream:
        return Workstream.EXECUTION

    def due(self, row: PunchItem) -> date | None:
        return row.due_date

    def closure(self, row: PunchItem) -> Closure:
        if row.verified_by:
            return Closure(State.VERIFIED.value, row.cleared_by, row.verified_by, row.verified_on)
        return Closure(State.CLEARED.value, row.cleared_by) if row.cleared_by else OPEN

    def with_closure(self, row: PunchItem, closure: Closure, evidence: str) -> PunchItem:
        return replace(
            row, cleared_by=closure.by, verified_by=closure.verifier, verified_on=closure.verified_on
        )


class _Checklist(ItemKind):
    type, text_column, rank_column = "checklist", "item", "priority"
    ranks = tuple(Priority.values)
    saying = ("item", "area", "priority")
    filled = ("status", "evidence", "verifier", "done_by", "verified_on")

    def workstream(self, row: ChecklistItem) -> Workstream:
        return Workstream(row.workstream)

    def due(self, row: ChecklistItem) -> date | None:
        return row.needed_by if isinstance(row.needed_by, date) else None

    def closure(self, row: ChecklistItem) -> Closure:
        if not row.is_open:
            return Closure(State.VERIFIED.value, row.done_by, row.verifier, row.verified_on)
        return Closure(State.CLEARED.value, row.done_by) if row.status == "done" else OPEN

    def with_closure(self, row: ChecklistItem, closure: Closure, evidence: str) -> ChecklistItem:
        """Until it is verified, `verifier` names who is to do that."""
        if closure.state == State.OPEN:
            return replace(row, status="open", done_by="", evidence="", verified_on=None)
        status = "done" if closure.state == State.CLEARED else "verified"
        return replace(
            row,
            status=row.status if closure == self.closure(row) else status,
            done_by=closure.by,
            evidence=evidence or row.evidence,
            verifier=closure.verifier or row.verifier,
            verified_on=closure.verified_on,
        )


ITEM_KINDS: dict[str, ItemKind] = {kind.type: kind for kind in (_Punch(), _Checklist())}
