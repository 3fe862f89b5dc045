"""A text's figures and statuses, and whether a rewording kept them. It errs toward saying it did not."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from django.utils.translation import gettext as _

from orprogram.formats.tables.numbers import CURRENCY

# Each word of a text gets one of these letters, and `_FIGURE` is a pattern over the letters.
NUMBER, MONTH, LABEL, WORD, BREAK = "N", "M", "L", "w", "."
_KINDS = {
    NUMBER: """zero nil none one two three four five six seven eight nine ten eleven twelve thirteen fourteen
        fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
        hundred hundreds thousand thousands million millions billion billions trillion dozen dozens half
        quarter quarters third thirds twice double doubled triple tripled halved first second fourth fifth
        sixth seventh eighth ninth tenth eleventh twelfth twentieth hundredth""",
    LABEL: "monday tuesday wednesday thursday friday saturday sunday today tomorrow yesterday",
    # What qualifies a figure from before it, from after it, and from either side.
    "q": """- − + ± ~ ≈ < > ≤ ≥ minus plus negative about around approximately nearly almost least most than
        not rose fell increased decreased before after until since within""",
    "u": """% percent cent percentage point points seconds minute minutes hour hours day days week weeks month
        months year years shift shifts working calendar tonne tonnes dollars euros pesos am pm a.m p.m
        late early ahead behind overdue higher lower""",
    "e": "over under above below up down more less fewer",
    # What joins two numbers, what makes a rate, and what is neither a unit nor a thing that is counted.
    "j": "of to in by out – x ×",
    "p": "per",
    "a": "a an each every",
    "s": """and or but so the is are was were be been has have had will would for on at as with from that
        which who it its we our they their this these those""",
}
_KIND_OF = {word: kind for kind, words in _KINDS.items() for word in words.split()}
_MONTH = re.compile(
    r"Jan(uary)?|Feb(ruary)?|Mar(ch)?|Apr(il)?|May|June?|July?|Aug(ust)?|Sep(t|tember)?"
    r"|Oct(ober)?|(Nov|Dec)(ember)?"
)
_DIGITS = re.compile(r"[-−+±~<>≤≥]?[.,]?\d[\d.,']*")
# An acronym, a currency, or an address on the web or for mail.
_NAME = re.compile(
    rf"[A-Z]{{2,}}s?|(?:M|MM)?(?:{CURRENCY})|.*(?:://|@|www\.).*|[\w.-]{{2,}}\.[a-z]{{2,}}(?:/.*)?"
)
_MARKUP = re.compile(r"^\s*(?:#{1,3}|[-*•]) +")
_FIGURE = re.compile(
    r"(?:[qe]j?){0,3}(?:[NML](?:j{1,2}(?=N))?)+"
    r"(?:(?<=N)(?<!MN)w)?"  # The unit, or the thing that is counted. A year has neither.
    r"(?:[ue]|p[uwNL]|au)*"
)
_ITEM = re.compile(r"\s*(?:[-*•]|\d+[.)]) +")
_STATUSES = """not no never neither nor nothing nobody without except only yet still already
    ready met missing missed lacking absent short late overdue delayed early ahead behind due slipped
    block blocks blocked blocking pass passes passed fail fails failed hold holds held holding
    stop stops stopped paused suspended green amber yellow red approved rejected accepted refused declined
    denied granted authorised authorized revoked waived signed issued confirmed cancelled canceled withdrawn
    open opened reopened closed resolved answered remain remains remaining left outstanding pending waiting
    awaiting awaited done complete completed finished started achieved delivered received installed
    trained tested available safe valid expired compliant"""
_STATUS = re.compile(
    r"(?:n['’]t|(?<=\bcan)not)\b|\b(?:to do|to go|to be|(?:on|off)[ -](?:site|track|time|schedule|target)"
    rf"|in (?:place|progress)|at risk|under ?way|(?:un|in|dis|non-?)?(?:{'|'.join(_STATUSES.split())}))\b"
)


@dataclass(frozen=True)
class Figure:
    text: str
    # The other words of its clause, which say what it is the figure of.
    context: frozenset[str]


@dataclass(frozen=True)
class Status(Figure):
    """A negation or a word of status."""

    # What it is said of: figures by their place in the text, or else a list item by its own.
    about: frozenset[tuple[str, int]]


def _kind(word: str) -> str:
    folded = word.casefold()
    if _DIGITS.fullmatch(word) or any(_KIND_OF.get(part) == NUMBER for part in folded.split("-")):
        return NUMBER
    if _MONTH.fullmatch(word):
        return MONTH
    # A character that cannot be seen can reverse the digits beside it.
    if _NAME.fullmatch(word) or any(each.isnumeric() or unicodedata.category(each) == "Cf" for each in word):
        return LABEL
    return _KIND_OF.get(folded, WORD)


def _words(line: str) -> Iterator[tuple[str, str]]:
    for written in _MARKUP.sub("", line).split():
        word = written.rstrip(".,;:!?\"”'’").lstrip('"“‘')
        # Accounts write a negative amount in brackets.
        if not re.fullmatch(r"\(\W*[\d.,]+%?\)", word):
            word = word.strip("()[]").rstrip(".,;:")
        if word:
            kind = _kind(word)
            yield (word.casefold() if word.istitle() and kind not in (MONTH, LABEL, WORD) else word), kind
        if not written.endswith(word) or not word:
            yield written[-1], BREAK


def _clauses(text: str) -> Iterator[list[tuple[str, str]]]:
    for line in text.splitlines():
        clause: list[tuple[str, str]] = []
        for word, kind in _words(line):
            if (kind == BREAK and word in ".,;!?") or word in ("and", "but"):
                yield clause
                clause = []
            else:
                clause.append((word, kind))
        yield clause


def _context(clause: list[tuple[str, str]]) -> frozenset[str]:
    return frozenset(word.casefold() for word, kind in clause if kind == WORD)


def _figures(clause: list[tuple[str, str]]) -> Iterator[Figure]:
    for match in _FIGURE.finditer("".join(kind for _word, kind in clause)):
        yield Figure(" ".join(word for word, _kind in clause[slice(*match.span())]), _context(clause))


def figures_in(text: str) -> list[Figure]:
    """Numbers with their signs, bounds and units, dates, money, identifiers and acronyms, in order."""
    return [figure for clause in _clauses(text) for figure in _figures(clause)]


def _statements(text: str) -> Iterator[tuple[str, bool]]:
    """Each list item and each other sentence, and whether it is an item."""
    for line in text.splitlines():
        if _ITEM.match(line):
            yield line, True
        else:
            yield from ((sentence, False) for sentence in re.split(r"(?<=[.!?])\s+", line))


def statuses_in(text: str) -> list[Status]:
    """Those of list items, and of sentences that hold a figure, in order."""
    found, figures, items = [], count(), count()
    for statement, is_item in _statements(text):
        clauses = list(_clauses(statement))
        places = [frozenset(("figure", next(figures)) for _each in _figures(each)) for each in clauses]
        item = frozenset([("item", next(items))] if is_item else [])
        if not (whole := frozenset().union(*places) or item):
            continue
        for clause, own in zip(clauses, places, strict=True):
            context = frozenset(word for word in _context(clause) if not _STATUS.fullmatch(word))
            for word in _STATUS.findall(" ".join(word for word, _kind in clause).casefold()):
                found.append(Status("not" if word in ("n't", "n’t") else word, context, own or whole))
    return found


def _quoted(texts: list[str]) -> str:
    return ", ".join(f"“{each[:60]}”" for each in texts[:5]) + (", …" if len(texts) > 5 else "")


def _reassigned(before: Sequence[Figure], after: Sequence[Figure]) -> Iterator[str]:
    """Those that have lost their own words and taken another figure's, as when two labels change places."""
    contexts = {each.context for each in before}
    for old, new in zip(before, after, strict=True):
        if not old.context <= new.context and any(
            (own := old.context - other)
            and own.isdisjoint(new.context)
            and (other - old.context) & new.context
            for other in contexts
        ):
            yield old.text


def _attached(texts: list[str]) -> str:
    return _("It attached %(figures)s to something else.") % {"figures": _quoted(texts)} if texts else ""


def _difference(before: Sequence[Figure], after: Sequence[Figure]) -> str:
    old, new = ([each.text for each in side] for side in (before, after))
    if old == new:
        return _attached(list(_reassigned(before, after)))
    lost, added = list(Counter(old) - Counter(new)), list(Counter(new) - Counter(old))
    words = {"lost": _quoted(lost), "added": _quoted(added)}
    if lost and added:
        return _("It changed %(lost)s to %(added)s.") % words
    if lost or added:
        return (_("It dropped %(lost)s.") if lost else _("It added %(added)s.")) % words
    swapped = [one for one, other in zip(old, new, strict=True) if one != other]
    return _("It changed the order of %(figures)s.") % {"figures": _quoted(swapped)}


def fault_in(reworded: str, original: str) -> str:
    """Why the rewording cannot stand. Empty if its figures and statuses are the same, in order and place."""
    before, after = statuses_in(original), statuses_in(reworded)
    return (
        _difference(figures_in(original), figures_in(reworded))
        or _difference(before, after)
        or _attached([old.text for old, new in zip(before, after, strict=True) if not old.about & new.about])
    )


def invented(text: str, sources: str) -> list[str]:
    """The numbers, dates, identifiers and addresses of a new text that none of its sources holds."""

    def stated(text: str) -> dict[str, None]:
        words = (each for clause in _clauses(text) for each in clause)
        return dict.fromkeys(word for word, kind in words if kind in (NUMBER, MONTH, LABEL))

    # These are more often prose than figures.
    known = {*stated(sources), "one", "first"}
    return [word for word in stated(text) if word not in known]
