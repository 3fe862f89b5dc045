"""Reading an answer out of a person's words. What could mean two things is left unread."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from decimal import Decimal

from django.utils.translation import gettext as _

from agents.conflicts.case import Answer
from orprogram.errors import Unreadable
from orprogram.facts.values import FactType, parse_value, to_text

MOST_COST, MOST_DAYS = 10**12, 3650

_SCALES = {"k": 10**3, "thousand": 10**3, "m": 10**6, "mm": 10**6, "million": 10**6, "musd": 10**6}
_SCALES |= {"bn": 10**9, "billion": 10**9}
_CURRENCY = (
    r"(?:US\$|A\$|C\$|[$€£]|\b(?:USD|EUR|GBP|AUD|CAD|CLP|PEN|BRL|MXN|ZAR|dollars?|euros?|pesos)(?![a-z]))"
)
_DIGITS = r"\d+(?:[.,'\u00a0\u202f]\d+| \d{3}(?!\d))*"
_AMOUNT = re.compile(
    rf"(?P<before>{_CURRENCY} ?|\b(?:costs?|premium|price|fee)(?: of| is|:| about| around)* )?"
    rf"(?<![\d.,])(?P<digits>(?>{_DIGITS}))(?: ?(?P<scale>{'|'.join(_SCALES)})\b)?"
    rf"(?P<unit> ?(?:%|percent|times|hours?|days?|weeks?|months?|years?)| ?{_CURRENCY}| premium| fee)?",
    re.I,
)
# A range or a rate is no single cost.
_NOT_ONE_SUM = re.compile(
    rf"(?:[a-z]*\s*(?:-|–|to|or)\s*{_CURRENCY}?\s?\d"
    rf"|\s*(?:{_CURRENCY}\s*)?(?:/|per\b|each\b|a (?:day|week|month)\b))",
    re.I,
)
_RANGE_END = re.compile(r"(?<![\w-])\d[\d.,]*[km]?\s*[-–]\s*$|\bbetween \S+ and $", re.I)
_FREE = re.compile(r"\b(?:no (?:extra |added |additional )?(?:cost|charge|premium)|free of charge)\b", re.I)
_PRICED = re.compile(r"\b(?:for|yes[,:]?) $", re.I)
_SENTENCE_END = re.compile(r"\s*(?:[.;!]|$)")
_SPAN = r"(\d{1,4})[ -](day|week|month)s?"
_DELAY = re.compile(
    rf"\b(?:delay|slip)(?:s|ed)?(?: \w+)? (?:of|by) {_SPAN}|(?<![\d.,]){_SPAN}'? (?:of )?(?:delay|slip)", re.I
)
_DAYS_IN = {"day": 1, "week": 7, "month": 30}

_YES = re.compile(r"\W*(?:yes|sí|agreed)\b", re.I)
_NO = re.compile(r"\W*no\s*(?:[,.;:!–—-]|$)", re.I | re.M)
_CANNOT = re.compile(
    r"\b(?:can ?not|can['’]t|impossible|infeasible|unable"
    r"|(?:not|never|\w+n['’]t) (?:be )?(?:possible|feasible))\b",
    re.I,
)
_CAN = re.compile(r"\b(?:(?<!as )possible|feasible|(?:we|I|it|they) can|can be)\b", re.I)
_DOUBT = re.compile(
    r"\b(?:maybe|perhaps|might|may|if|whether|unsure|unlikely|doubt|hardly|check|ask|find out|confirm)\b",
    re.I,
)
_DENIAL = re.compile(r"\b(?:no|not|never|nor|neither|nothing|wrong|incorrect|outdated|old)\b|n['’]t\b", re.I)
_STANDS = re.compile(r"\b(?:stands|still holds)\b", re.I)
_FIGURE = re.compile(
    r"(?<![\w.,-])\d+(?:[.,]\d+)*(?![\w-]|[.,]\d| ?(?:k|m|thousand|million|billion)\b)", re.I
)
_DATE = re.compile(r"\b\d{4}-\d\d-\d\d\b")


def _own_statements(text: str) -> str:
    """Without what it quotes, and without its questions."""
    lines = (line for line in text.splitlines() if not line.lstrip().startswith(">"))
    sentences = (each for line in lines for each in re.split(r"(?<=[.!?])\s+", line))
    return "\n".join(each for each in sentences if not each.rstrip().endswith("?"))


def _number(digits: str, *, scaled: bool) -> Decimal | None:
    digits = re.sub(r"[ '\u00a0\u202f]", "", digits)
    if scaled and re.fullmatch(r"\d+[.,]\d{3}", digits):
        return None
    if grouped := re.fullmatch(r"([1-9]\d{0,2}([.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d{1,2}))?", digits):
        return Decimal(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
    return Decimal(digits.replace(",", ".")) if re.fullmatch(r"\d+(?:[.,]\d{1,2})?", digits) else None


def _amounts(text: str) -> Iterator[Decimal | None]:
    """None for one that cannot be read."""
    for found in _AMOUNT.finditer(text):
        scale, unit = (found["scale"] or "").lower(), (found["unit"] or "").strip()
        is_named = bool(re.fullmatch(f"{_CURRENCY}|premium|fee", unit, re.I))
        if (unit and not is_named) or not (found["before"] or is_named or scale in ("k", "musd")):
            continue
        number = _number(found["digits"], scaled=bool(scale))
        is_vague = _NOT_ONE_SUM.match(text, found.end()) or _RANGE_END.search(text[: found.start()][-40:])
        amount = None if number is None or is_vague else number * _SCALES.get(scale, 1)
        yield amount if amount is None or amount <= MOST_COST else None


def amounts_in(text: str) -> set[Decimal | None]:
    return set(_amounts(text)) or ({Decimal(0)} if _FREE.search(text) else set())


def _bare_amounts(text: str) -> Iterator[Decimal | None]:
    """Large figures with no currency. One that ends "yes, for ..." is the cost, and any other may be."""
    for found in _AMOUNT.finditer(text):
        before, scale = text[: found.start()], (found["scale"] or "").lower()
        if found["unit"] or scale in ("m", "mm") or re.search(r"[\w-]$", before[-1:]):
            continue
        number = _number(found["digits"], scaled=bool(scale))
        amount = None if number is None else number * _SCALES.get(scale, 1)
        if amount is not None and (amount < 1000 or re.fullmatch(r"(?:19|20)\d\d", found[0])):
            continue
        is_the_price = _PRICED.search(before[-20:]) and _SENTENCE_END.match(text, found.end())
        yield amount if is_the_price and amount is not None and amount <= MOST_COST else None


def _can(text: str) -> bool | None:
    if _YES.match(text) or _NO.match(text):
        return bool(_YES.match(text))
    rest = _FREE.sub("", _CANNOT.sub("", text))
    cannot, can = bool(_CANNOT.search(text)), bool(_CAN.search(rest))
    if cannot == can or _DOUBT.search(text) or (can and _DENIAL.search(rest)):
        return None
    return can


def _days(text: str) -> int | None:
    spans = ([part for part in found if part] for found in _DELAY.findall(text))
    days = {int(count) * _DAYS_IN[unit.lower()] for count, unit in spans}
    return days.pop() if len(days) == 1 and max(days) <= MOST_DAYS else None


def read_cost(text: str) -> Decimal:
    """A cost given by itself, in a form or on a command line."""
    amount = _number(text.strip(), scaled=False)
    if amount is None or re.fullmatch(r"\d{1,3}[.,]\d{3}", text.strip()):
        raise Unreadable(_("Write the cost in plain digits, as in 450000 or 1250.50."), field="cost")
    return amount


def read_offer(text: str) -> Answer:
    """With a cost that cannot be told, nothing is read: a yes without it would pass for a free one."""
    own = _own_statements(text)
    amounts = amounts_in(own) or set(_bare_amounts(own))
    if len(amounts) > 1 or None in amounts:
        return Answer(text)
    return Answer(text, _can(own), next(iter(amounts), None), _days(own))


def read_value(text: str, type: str, known: Collection[str], own_value: str = "") -> Answer:
    """`known` are the values in dispute, and `own_value` the one that this workstream has on record."""
    own, values = _own_statements(text), set()
    if _DENIAL.search(own) or _DOUBT.search(own):
        return Answer(text)
    if type == FactType.TEXT:
        values = {each for each in known if re.search(rf"(?<![\w.]){re.escape(each)}(?!\w)", own, re.I)}
    else:
        figures = (_DATE if type == FactType.DATE else _FIGURE).findall(own)
        for figure in figures:
            # In a sentence, commas before three digits are taken for thousands.
            plain = figure.replace(",", "") if re.fullmatch(r"\d{1,3}(,\d{3})+", figure) else figure
            with suppress(Unreadable):
                values.add(to_text(parse_value(type, plain)))
        # A lone figure may be a year or a row. A new value must be said to be one.
        said = re.search(r"(?:^|\b(?:is|be|use|to) )\D{0,4}\d", own.strip(), re.I)
        if len(set(figures)) > 1 or not (said or values <= set(known)):
            return Answer(text)
    if not values and _STANDS.search(own) and not re.search(r"\d", own):
        return Answer(text, value=own_value)
    return Answer(text, value=values.pop() if len(values) == 1 else "")
