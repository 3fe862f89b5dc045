"""What defines a kind of register: its columns, its rules and the facts that it states."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext as _

from agents.registers.claims import Claim
from agents.registers.columns import ON_EVERY_REGISTER
from agents.registers.rules import SCHEMA, Rule
from agents.registers.table import Row, Table, identity
from orprogram.formats.tables import BadCell, Column, Kind, blank_template
from orprogram.programs.workstreams import Workstream

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


def _date_or_word(text: str) -> date | str:
    return date.fromisoformat(text) if text[0].isdigit() else text


_FROM_JSON: dict[Kind, Callable[[Any], object]] = {
    Kind.NUMBER: Decimal,
    Kind.DATE: _date_or_word,
    Kind.LIST: tuple,
}


@dataclass(frozen=True, eq=False)
class RegisterType:
    key: str
    title: "StrOrPromise"
    keepers: tuple[Workstream, ...]
    row_class: type[Row]
    own_columns: tuple[Column, ...]
    filled: tuple[str, ...] = ()
    """Columns in which a blank is a defect, whatever else the row says."""
    either: tuple[str, ...] = ()
    """Optional columns, of which the file must have at least one."""
    repeats_allowed: bool = False
    """Whether a repeated key is only a warning."""
    checks: tuple[Rule, ...] = ()
    claims: tuple[Claim, ...] = ()
    fact_column: str = ""
    """A column in which rows name further facts."""
    confidential: frozenset[str] = frozenset()
    safety_critical: bool = False
    optional: bool = False
    """A gate asks for it only where the program keeps it."""

    @cached_property
    def columns(self) -> tuple[Column, ...]:
        return (*self.own_columns, *ON_EVERY_REGISTER)

    @property
    def key_columns(self) -> tuple[str, ...]:
        return self.row_class.key_columns

    @property
    def rules(self) -> tuple[str, ...]:
        ids = [SCHEMA, *(check.id for check in self.checks), *(claim.rule for claim in self.claims)]
        return tuple(dict.fromkeys(ids))

    @property
    def refers_to(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(key for check in self.checks for key in check.registers))

    @property
    def baseline_facts(self) -> tuple[str, ...]:
        return tuple(claim.fact for claim in self.claims if not claim.progress)

    @property
    def progress_facts(self) -> tuple[str, ...]:
        return tuple(claim.fact for claim in self.claims if claim.progress)

    @property
    def reads_facts(self) -> tuple[str, ...]:
        dates = (key for check in self.checks for key in check.dates)
        return tuple(dict.fromkeys((*self.baseline_facts, *self.progress_facts, *dates)))

    def facts_read_by(self, table: Table[Any]) -> tuple[str, ...]:
        """`reads_facts`, and the facts that this table's own rows name."""
        named = [identity(getattr(row, self.fact_column)) for row in table] if self.fact_column else []
        return tuple(dict.fromkeys((*self.reads_facts, *filter(None, named))))

    def load(self, data: bytes) -> Table[Any]:
        """The table that `Table.to_bytes` wrote."""
        document = json.loads(data)
        unread: dict[int, dict[str, BadCell]] = {}
        for number, name, *cell in document["unread"]:
            unread.setdefault(number, {})[name] = BadCell(*cell)
        readers = [(each.name, _FROM_JSON[each.kind]) for each in self.columns if each.kind in _FROM_JSON]
        missing = frozenset(document["missing"])
        rows = []
        for stored in document["rows"]:
            values = dict(zip(document["fields"], stored, strict=True))
            for name, read in readers:
                if values.get(name) is not None:
                    values[name] = read(values[name])
            cells = unread.get(values["row"])
            rows.append(
                self.row_class(**values, bad=missing.union(cells) if cells else missing, unread=cells)
            )
        return Table(self.key, rows, document["columns"], document["missing"])

    def template(self) -> bytes:
        """A blank workbook to fill in."""
        notes = [
            _("A row is identified by: %(columns)s.") % {"columns": ", ".join(self.key_columns)},
            _("Separate several values in one cell with semicolons. Columns that you add are kept."),
            _("To check the file before you send it: orprogram validate FILE --type %(type)s")
            % {"type": self.key},
        ]
        return blank_template(str(self.title), self.columns, notes)
