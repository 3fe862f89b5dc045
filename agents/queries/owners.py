"""The rows that people own, in any register, and the owners who are no member."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from agents.items.kinds import ITEM_KINDS, State
from agents.items.people import Person, names_in
from agents.models import Register
from agents.queries.item_rights import Rights
from agents.queries.items import Item, Items
from agents.queries.snapshot import Snapshot
from agents.registers.table import Row, Table
from orprogram.formats.tables import fold
from orprogram.programs.models import Membership, Role


@dataclass(frozen=True)
class _Owned:
    """How to read a register that has owners, and whose rows are not items."""

    is_open: Callable[[Any], bool]
    text_column: str
    # The greatest comes first, then the one due soonest.
    weight: Callable[[Any], int]


_OWNED = {
    "pssr": _Owned(lambda row: row.status == "GAP", "action", lambda row: 0),
    "hazop_actions": _Owned(
        lambda row: row.status != "closed", "action", lambda row: bool(row.safety_critical)
    ),
    "risks": _Owned(lambda row: True, "hazard", lambda row: row.computed_score or 0),
}
WITH_OWNERS = (*ITEM_KINDS, *_OWNED)


def _is_open(type: str, row: Any) -> bool:
    return row.is_open if type in ITEM_KINDS else _OWNED[type].is_open(row)


def open_rows_of(membership: Membership, snapshot: Snapshot, table: Table[Any]) -> list[Row]:
    username, members = membership.user.username, snapshot.directory.members
    return [row for row in table if username in members(row.owner) and _is_open(table.type, row)]


@dataclass(frozen=True)
class OwnRow:
    label: str
    text: str
    due: date | None
    url: str


@dataclass(frozen=True)
class Share:
    """One member's part of one register, the most pressing first."""

    register: Register
    lines: list[Item] | list[OwnRow]
    url: str


def own_items(rights: Rights) -> Share:
    mine = (each for each in rights.items if each.closure.state == State.OPEN and rights.owns(each))
    return _share(rights.items, mine, whose="mine", state=State.OPEN.value)


def items_to_verify(rights: Rights) -> Share:
    """Those that this member is asked to verify. Management may verify more."""
    return _share(rights.items, filter(rights.is_asked, rights.items), whose="to_verify")


def _share(items: Items, found: Iterator[Item], **query: str) -> Share:
    url = reverse("items", args=[items.snapshot.program.code, items.kind.type], query=query)
    return Share(items.register, sorted(found, key=lambda each: each.urgency), url)


def _own_rows(membership: Membership, snapshot: Snapshot, type: str) -> Share:
    how, register = _OWNED[type], snapshot.registers[type]
    rows, page = (
        open_rows_of(membership, snapshot, snapshot.context.registers[type]),
        register.get_absolute_url(),
    )
    rows.sort(key=lambda row: (-how.weight(row), getattr(row, "deadline", None) or date.max))
    lines = [
        OwnRow(
            row.label,
            getattr(row, how.text_column),
            getattr(row, "deadline", None),
            f"{page}?row={row.row}#row-{row.row}",
        )
        for row in rows
    ]
    return Share(register, lines, f"{page}?mine=1#rows")


class Responsibilities:
    """What the registers ask of one member. Registers that ask nothing are left out."""

    def __init__(self, membership: Membership) -> None:
        snapshot = Snapshot(membership.program)
        rights = [
            Rights(membership, Items(snapshot, type)) for type in ITEM_KINDS if type in snapshot.checksums
        ]
        rows = (_own_rows(membership, snapshot, type) for type in _OWNED if type in snapshot.checksums)
        self.to_verify = [each for each in map(items_to_verify, rights) if each.lines]
        self.items = [each for each in map(own_items, rights) if each.lines]
        self.rows = [each for each in rows if each.lines]
        manages = membership.role == Role.MANAGER
        self.unmatched = [each for each in owners(snapshot) if each.needs_a_member] if manages else []

    def __bool__(self) -> bool:
        return bool(self.to_verify or self.items or self.rows)


@dataclass
class Owner:
    """A name in the registers, however it is spelt."""

    name: str
    member: Person | None
    # Whether it is the manager who has said what it means.
    said: bool
    # The members whom it fits, if that is several.
    fits: list[Person]
    open_rows: Counter[str] = field(default_factory=Counter)

    @property
    def total(self) -> int:
        return self.open_rows.total()

    @property
    def needs_a_member(self) -> bool:
        return self.member is None and bool(self.total or self.said)

    def as_json(self) -> dict[str, object]:
        return {
            "name": self.name,
            "member": self.member.username if self.member else None,
            "said": self.said,
            "why_unmatched": self.why_unmatched,
            "open_rows": dict(self.open_rows),
        }

    @property
    def why_unmatched(self) -> str:
        if self.member:
            return ""
        if self.fits:
            names = ", ".join(each.username for each in self.fits)
            return _("It fits several members: %(names)s.") % {"names": names}
        return _("The member that it meant has left.") if self.said else _("No member has this name.")


def owners(snapshot: Snapshot) -> list[Owner]:
    """Every owner and named verifier, and every name that was given a member. The most open rows first."""
    directory, found = snapshot.directory, dict[str, Owner]()

    def owner(name: str) -> Owner:
        if (folded := fold(name)) not in found:
            member = directory.active.get(directory.people.get(folded, ""))
            fits = [] if member else directory.fitting(name)
            found[folded] = Owner(name, member, folded in directory.said, fits)
        return found[folded]

    for name in snapshot.program.owner_names.values_list("name", flat=True):
        owner(name)
    for type in filter(snapshot.checksums.__contains__, WITH_OWNERS):
        for row in snapshot.context.registers[type]:
            is_open = _is_open(type, row)
            names = names_in(f"{row.owner};{getattr(row, 'verifier', '') if is_open else ''}")
            for name in {fold(name): name for name in names}.values():
                named = owner(name)
                if is_open:
                    named.open_rows[type] += 1
    return sorted(found.values(), key=lambda each: (-each.total, fold(each.name)))
