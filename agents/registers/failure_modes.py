"""The FM table: the approved pairs of failure mechanism and cause."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib.resources import files

from django.utils.translation import gettext as _

from agents.registers.wording import Wording, wording
from orprogram.errors import Problem, Unreadable
from orprogram.formats.tables import Column, fold, read_table

MECHANISM_ALIASES = (
    "Failure mechanism",
    "Failure mode",
    "Potential failure mode",
    "Mecanismo",
    "Mecanismo de falla",
    "Modo de falla",
    "Modo de fallo",
)
CAUSE_ALIASES = (
    "Failure cause",
    "Cause of failure",
    "Potential cause",
    "Potential cause of failure",
    "Potential cause(s) of failure",
    "Causa",
    "Causa de falla",
    "Causa de fallo",
)
_COLUMNS = (
    Column("code", required=False, aliases=("FM code", "Código")),
    Column("mechanism", aliases=MECHANISM_ALIASES),
    Column("cause", aliases=CAUSE_ALIASES),
    Column("iso_14224", required=False, aliases=("ISO 14224 code",)),
)

# Real FMEAs often put a cause in the mechanism's column, and sometimes the reverse.
_CAUSE_AS_MECHANISM = 0.9
_MECHANISM_AS_CAUSE = 0.5
_MECHANISM_WEIGHT = 1.5
# Marks down a pair that shares half with one already suggested, so that the suggestions differ.
_REPEATED = 0.75


def pair_key(mechanism: str, cause: str) -> tuple[str, str]:
    """The form in which failure modes are compared: without case, accents or spacing."""
    return fold(mechanism), fold(cause)


def pair_text(mechanism: str, cause: str) -> str:
    return " / ".join(filter(None, (mechanism, cause)))


def phrase_id(mechanism: str, cause: str) -> str:
    """`pair_key` in a fixed length, for an index or a form's field."""
    return hashlib.sha256("\n".join(pair_key(mechanism, cause)).encode()).hexdigest()


@dataclass(frozen=True)
class FailureMode:
    code: str
    mechanism: str
    cause: str
    iso_14224: str = ""

    def __str__(self) -> str:
        return f"{self.mechanism} / {self.cause}"


class FailureModes:
    def __init__(self, modes: Iterable[FailureMode]) -> None:
        self._by_pair = {pair_key(mode.mechanism, mode.cause): mode for mode in modes}
        self._mechanisms = {mechanism for mechanism, _cause in self._by_pair}
        # A large FMECA repeats a few phrases many times.
        self._ranked = lru_cache(maxsize=65536)(self._rank)
        self._likenesses = lru_cache(maxsize=1024)(self._compare)

    def __iter__(self) -> Iterator[FailureMode]:
        return iter(self._by_pair.values())

    def __len__(self) -> int:
        return len(self._by_pair)

    def find(self, mechanism: str, cause: str) -> FailureMode | None:
        return self._by_pair.get(pair_key(mechanism, cause))

    def named(self, text: str) -> FailureMode | None:
        """The pair with this code, or that is written "Mechanism / Cause"."""
        return self._by_name.get(fold(text))

    def split(self, text: str) -> tuple[str, str]:
        """The mechanism and cause of "Mechanism / Cause", in the table's spelling if it has the pair."""
        if mode := self.named(text):
            return mode.mechanism, mode.cause
        mechanism, _slash, cause = text.partition("/")
        return mechanism.strip(), cause.strip()

    def has_mechanism(self, mechanism: str) -> bool:
        return fold(mechanism) in self._mechanisms

    def nearest(self, mechanism: str, cause: str, limit: int = 3) -> tuple[FailureMode, ...]:
        """The approved pairs whose meaning is most alike, best first."""
        return self._ranked(mechanism, cause, limit)

    @cached_property
    def _by_name(self) -> dict[str, FailureMode]:
        return {fold(name): mode for mode in self for name in (mode.code, str(mode)) if name}

    @cached_property
    def _wordings(self) -> dict[str, Wording]:
        return {words: wording(words) for mode in self for words in (mode.mechanism, mode.cause)}

    @cached_property
    def _kin(self) -> list[tuple[FailureMode, list[int]]]:
        """Each pair, with the places of those that share its mechanism or its cause."""
        return [
            (
                one,
                [n for n, two in enumerate(self) if one.mechanism == two.mechanism or one.cause == two.cause],
            )
            for one in self
        ]

    def _compare(self, text: str) -> list[tuple[float, float]]:
        """How alike the text is to each pair's mechanism, and to its cause."""
        own = wording(text)
        alike = {words: own.likeness(approved) for words, approved in self._wordings.items()}
        return [(alike[mode.mechanism], alike[mode.cause]) for mode in self]

    def _rank(self, mechanism: str, cause: str, limit: int) -> tuple[FailureMode, ...]:
        scores = []
        for (how, as_cause), (as_mechanism, why) in zip(
            self._likenesses(mechanism), self._likenesses(cause), strict=True
        ):
            if as_mechanism:
                how = max(how, as_mechanism * _MECHANISM_AS_CAUSE)
            if as_cause:
                why = max(why, as_cause * _CAUSE_AS_MECHANISM)
            scores.append(how * _MECHANISM_WEIGHT + why + how * why)
        best: list[FailureMode] = []
        while len(best) < limit and (top := max(scores, default=0)):
            place = scores.index(top)
            chosen, kin = self._kin[place]
            best.append(chosen)
            scores[place] = 0
            for other in kin:
                scores[other] *= _REPEATED
        return tuple(best)


def read_failure_modes(data: bytes, filename: str) -> FailureModes:
    refusal = _("%(file)s cannot be used as an FM table.") % {"file": filename}
    try:
        sheet = read_table(data, filename, _COLUMNS)
    except Unreadable as error:
        raise Unreadable(refusal, problems=[Problem("", error.message), *error.problems]) from error
    problems = [Problem(column, _("This column is missing.")) for column in sheet.missing]
    modes: dict[tuple[str, str], FailureMode] = {}
    for record in () if sheet.missing else sheet.records:
        where = _("row %(row)s") % {"row": record.number}
        mode = FailureMode(*(str(record.values.get(column.name) or "") for column in _COLUMNS))
        if record.bad:
            problems += [Problem(where, cell.message) for cell in record.bad.values()]
        elif not (mode.mechanism and mode.cause):
            problems.append(Problem(where, _("Give both a mechanism and a cause.")))
        else:
            modes.setdefault(pair_key(mode.mechanism, mode.cause), mode)
    if not modes and not problems:
        problems.append(Problem("", _("It has no rows.")))
    if problems:
        raise Unreadable(refusal, problems=problems)
    return FailureModes(modes.values())


@cache
def starter_table() -> FailureModes:
    """The model-written table that serves until a program imports its own."""
    source = files("agents.specialists.asset_management") / "failure-modes.csv"
    return read_failure_modes(source.read_bytes(), source.name)
