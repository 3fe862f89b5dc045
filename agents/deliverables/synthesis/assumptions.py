"""What the contributions assume, and whether two of them say the same."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from agents.deliverables.synthesis.contributions import Contribution
from orprogram.formats.tables.text import plain

_NUMBER = r"(?:(?<![\w%])-)?\d+(?:,\d{3})*(?:\.\d+)?"
_TOKEN = re.compile(rf"(?P<number>{_NUMBER})|[^\W\d_]+|[%$€£<>≤≥]")

Token = Decimal | str


def _tokens(text: str) -> tuple[Token, ...]:
    """Without case, accents, punctuation, plurals or "the". Order counts: A to B is not B to A."""
    found: list[Token] = []
    for match in _TOKEN.finditer(plain(text).replace("−", "-")):
        word = match[0]
        if match["number"]:
            found.append(Decimal(word.replace(",", "")))
        elif word != "the":
            found.append(word.removesuffix("s") if len(word) > 3 else word)
    return tuple(found)


@dataclass(frozen=True)
class Statement:
    """One contribution's value for something."""

    subject: str
    value: str
    author: Contribution

    @property
    def topic(self) -> tuple[Token, ...]:
        return _tokens(self.subject)

    @property
    def reading(self) -> tuple[Token, ...]:
        return _tokens(self.value)

    @property
    def _numbers(self) -> list[Token]:
        return [token for token in self.reading if isinstance(token, Decimal)]

    @property
    def _unit(self) -> list[Token]:
        return [token for token in self.reading if isinstance(token, str)]

    def measures_like(self, other: "Statement") -> bool:
        """Whether the numbers alone can be compared: 14 days may be 2 weeks."""
        return bool(self._numbers and other._numbers) and self._unit == other._unit

    def agrees_with(self, other: "Statement") -> bool:
        # A unit is often left to the sentence around the figure.
        bare = bool(self._numbers) and not (self._unit and other._unit)
        return self.reading == other.reading or (bare and self._numbers == other._numbers)


def assumptions(contributions: Sequence[Contribution]) -> Iterator[Statement]:
    for contribution in contributions:
        for citation, value in contribution.cited("assumption"):
            yield Statement(citation.key or citation.note, value, contribution)
