"""What a check says about a register: defects send it back, alarms escalate, warnings advise."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Any, Literal

from agents.registers.table import Row

FindingKind = Literal["defect", "alarm", "warning"]
KINDS: tuple[FindingKind, ...] = ("defect", "alarm", "warning")


# Never changed, but not frozen: that would triple the cost of making one, and every row may have one.
@dataclass(slots=True, unsafe_hash=True)
class Finding:
    rule: str
    kind: FindingKind
    row: int | None = None
    """The row that the user sees in the spreadsheet, or None for the whole file."""
    field: str | None = None
    """A column, or the key of a fact that the file disagrees with."""
    found: str = ""
    expected: str = ""
    message: str = ""
    suggestions: tuple[str, ...] = ()
    key: str = ""
    """The row's key, which stays the same when rows move; empty for the whole file."""
    confidential: bool = False
    """Whether it quotes a salary or a contract value."""
    term: str = ""
    """The rule of a specialist's contract that it breaks, where `rule` stands for more than one."""

    def under(self, rule: str) -> "Finding":
        # Several times quicker than `dataclasses.replace`, which a finding on every row would feel.
        return Finding(rule, *_ALL_BUT_THE_RULE(self))

    @property
    def in_words(self) -> str:
        """For a reader who does not see the finding's columns."""
        found = f"“{self.found}”:" if self.found else ""
        suggestions = f"({'; '.join(self.suggestions)})" if self.suggestions else ""
        return " ".join(filter(None, (found, self.message, suggestions)))

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Finding":
        fields: dict[str, Any] = {**stored, "suggestions": tuple(stored["suggestions"])}
        return cls(**fields)

    def as_json(self) -> dict[str, object]:
        return {
            "rule": self.rule,
            "kind": self.kind,
            "row": self.row,
            "field": self.field,
            "found": self.found,
            "expected": self.expected,
            "message": self.message,
            "suggestions": list(self.suggestions),
        }


_ALL_BUT_THE_RULE = attrgetter(*(each.name for each in fields(Finding)[1:]))


@dataclass(frozen=True)
class _Raising:
    """Makes findings of one kind, about a cell or, with no row, the file. `@rule` adds the rule's id."""

    kind: FindingKind

    def __call__(
        self,
        row: Row | None,
        field: str | None,
        message: str,
        *,
        found: str | None = None,
        expected: str = "",
        suggestions: tuple[str, ...] = (),
        confidential: bool = False,
    ) -> Finding:
        if found is None:
            found = row.written(field) if row and field else ""
        number, key = (row.row, row.key) if row else (None, "")
        return Finding("", self.kind, number, field, found, expected, message, suggestions, key, confidential)


defect = _Raising("defect")
alarm = _Raising("alarm")
warning = _Raising("warning")
