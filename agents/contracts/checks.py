"""The code behind the rules that amendments add. It reads an answer as JSON, so that stored ones replay."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from agents.contracts.clauses import Change, Clause
from agents.deliverables.types import DeliverableType
from agents.registers.findings import Finding
from agents.registers.table import identity

_REFERENCE = re.compile(r"\[\[([^\[\]:]*):((?:(?!\[\[).)*?)\]\]", re.DOTALL)


def words_of(text: str) -> list[str]:
    """Case, punctuation and characters that do not print make no difference."""
    shown = (each for each in unicodedata.normalize("NFKC", text) if unicodedata.category(each) != "Cf")
    return re.findall(r"[^\W_]+", "".join(shown).replace("**", "").casefold())


def _printed(reference: re.Match[str]) -> str:
    first, _bar, rest = reference[2].partition("|")
    return {"quote": rest, "assume": first}.get(identity(reference[1]), "0")


@dataclass(frozen=True)
class Passage:
    """A section of prose or, with a row, a cell."""

    place: str
    text: str
    row: int | None = None

    @property
    def words(self) -> list[str]:
        """Those that a reader sees there."""
        return words_of(_REFERENCE.sub(_printed, self.text))

    @property
    def references(self) -> list[tuple[str, str]]:
        found = _REFERENCE.findall(self.text)
        return [(identity(kind), identity(body.partition("|")[0])) for kind, body in found]

    def says(self, wording: str) -> bool:
        return f" {' '.join(words_of(wording))} " in f" {' '.join(self.words)} "


def passages(kind: DeliverableType, answer: Mapping[str, Any]) -> Iterator[Passage]:
    sections = answer.get("sections", ())
    for heading in kind.outline:
        texts = (each["text"] for each in sections if identity(each["heading"]) == identity(heading.title))
        if text := "\n\n".join(filter(None, texts)):
            yield Passage(heading.title, text)
    for number, row in enumerate(answer.get("rows", ()), 1):
        yield from (Passage(name, cell, number) for name, cell in row.items() if isinstance(cell, str))


# Each gives what it found wrong, or nothing.


def required_wording(clause: Clause, passage: Passage) -> str:
    return "" if passage.says(clause.text) else _("The words are not there.")


def forbidden_wording(clause: Clause, passage: Passage) -> str:
    return _("The words are there.") if passage.says(clause.text) else ""


def least_words(clause: Clause, passage: Passage) -> str:
    count = len(passage.words)
    is_short = passage.row is None and count < (clause.limit or 0)
    return _("It has %(count)s.") % {"count": count} if is_short else ""


def most_assumptions(clause: Clause, passage: Passage) -> str:
    count = sum(kind in ("assume", "share") for kind, _source in passage.references)
    return _("It has %(count)s.") % {"count": count} if count > (clause.limit or 0) else ""


def required_source(clause: Clause, passage: Passage) -> str:
    cited = {source for kind, source in passage.references if kind != "assume"}
    return "" if identity(clause.text) in cited else _("It is not cited.")


CHECKS: Mapping[Change, Callable[[Clause, Passage], str]] = {
    Change.REQUIRE: required_wording,
    Change.FORBID: forbidden_wording,
    Change.LEAST_WORDS: least_words,
    Change.MOST_ASSUMPTIONS: most_assumptions,
    Change.SOURCE: required_source,
}


def clause_findings(clause: Clause, kind: DeliverableType, answer: Mapping[str, Any]) -> Iterator[Finding]:
    if clause.change not in CHECKS or clause.type not in ("", kind.key):
        return
    for passage in passages(kind, answer):
        if clause.place in ("", passage.place) and (wrong := CHECKS[clause.change](clause, passage)):
            yield Finding(clause.key, "defect", passage.row, passage.place, message=f"{clause} {wrong}")
