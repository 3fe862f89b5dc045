"""Words that fill a place and say nothing: what a weak model writes when it has no answer."""

import re
from collections.abc import Iterable, Iterator, Mapping

from django.utils.translation import gettext as _

from agents.drafting import wording
from agents.registers.findings import Finding

FILLER = "FILLER"
# Shorter ones, such as “None is known yet.”, are rightly repeated.
SHORTEST_REPEAT = 8


def _words(text: str) -> tuple[str, ...]:
    """A reference counts as one."""
    return tuple(re.findall(r"\[\[[^\[\]]*\]\]|[^\W_]+", text.casefold()))


def loop_finding() -> Finding:
    return Finding(FILLER, "defect", message=_("The answer repeated itself until it was stopped."))


def _repeated(text: str) -> str:
    """A sentence that is said again, where repeats are over a third of the text."""
    seen, again = set(), []
    for sentence in wording.sentences(re.sub(r"(?m)(?:^|(?<=[.:] ))\d{1,3}[.)] ", "", text)):
        if (words := _words(sentence)) in seen and len(words) >= SHORTEST_REPEAT:
            again.append(sentence.strip())
        seen.add(words)
    return again[0] if 3 * len(_words(" ".join(again))) > len(_words(text)) else ""


def section_findings(heading: str, asked: str, text: str, earlier: Iterable[str]) -> Iterator[Finding]:
    words = _words(text)
    if len(set(words) - set(_words(f"{heading} {asked}"))) < 2:
        found, message = text, _("This only repeats what was asked. Answer it for this plant.")
    elif len(words) >= SHORTEST_REPEAT and words in map(_words, earlier):
        found, message = text, _("This is the text of another section. Write what belongs here.")
    elif found := _repeated(text):
        message = _("This section repeats itself. Say each thing once.")
    else:
        return
    yield Finding(FILLER, "defect", None, heading, found[:200], message=message)


def cell_findings(
    cells: Mapping[str, object], chosen: Iterable[str], shown: Iterable[object], row: int
) -> Iterator[Finding]:
    """`chosen` names the cells that are picked from a list. `shown` is what the prompt said of this row."""
    texts = {name: value for name, value in cells.items() if isinstance(value, str) and value}
    given = ("string", *cells, *shown, *(texts.pop(name, "") for name in chosen))
    taken = {_words(each) for each in given if isinstance(each, str)}
    message = _("This only repeats another cell, or the request. Write what belongs here.")
    for name, value in texts.items():
        if _words(value) in taken:
            yield Finding(FILLER, "defect", row, name, value[:200], message=message)
        taken.add(_words(value))
