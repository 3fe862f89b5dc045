"""What must not stand in drafted text without a source. The patterns are English, as the drafts are."""

import re
from collections.abc import Iterator
from itertools import pairwise

# In the text that is scanned, these stand for a reference that has been resolved.
# A planned figure, such as a headcount, is `SOURCED` but does not show that anything has happened.
SOURCED, ASSUMED, RECORDED, REGULATION = STAND_INS = "\ue000", "\ue001", "\ue002", "\ue003"

_CURRENCY = r"(?:[$€£¥]|\b(?:M?USD?|EUR|GBP|CLP|AUD|CAD|BRL|PEN|MXN|ZAR|UF|dollars?|euros?|pesos)(?![a-z]))"
_UNIT = (
    r"(?:%|per ?cent|(?:second|minute|hour|day|week|month|year|tonne|ton|metre|litre|bar|degree|crew|shift"
    r"|operator|technician|worker|employee|permit|contract)s?\b|people\b|staff\b|FTE\b"
    r"|(?:[kcm]?m[23²³]?|[km]?g|k?t|tp[dha]|[kM]?(?:Wh?|V|Pa)|barg|psig?|rpm|ppm|Hz|dBA?|[lL]|h|min)\b|°)"
)
_STANDARDS = r"(?:ISO|IEC|API|NFPA|ASME|ASTM|ANSI|IEEE|OSHA|OHSAS|CFR|EN|AS|BS|DS|GRI|SIL|PAS|NCh)"
_NAMES = (
    rf"(?:{_STANDARDS}"
    r"|(?i:(?:law|ley|decree|decreto|act|regulation|article|art\.|section|clause|annex|appendix|chapter|table"
    r"|figure|step|stage|phase|level|class|tier|wave|gate|area|train|line|unit|zone|scope|series|priority"
    r"|category|type|revision|OR plan|pump|tank|pond|mill|conveyor|crusher|boiler|compressor)s?))"
)
_NUMBER = rf"(?>\d+(?:[.:/-]\d+)*[A-Z]?[a-f]?\b)(?!,\d| ?{_UNIT})"
# A tag, a drawing's or a document's number: 300-PU-001, SOP-OPS-014.
IDENTIFIER = re.compile(
    rf"(?<![\w-])(?!\d+-(?i:{_UNIT})(?!-)|(?:{_STANDARDS}|COVID)-\d+(?:-\d+)?(?![\w-]))"
    r"(?=[\w-]*\d)(?=[\w-]*[A-Z]{2})[A-Z0-9]+(?:-[A-Z0-9]+)+(?![\w-])"
)
_NOT_FIGURES = re.compile(
    "|".join(
        (
            IDENTIFIER.pattern,
            r"(?m:^[ \t]*(?:[-•] )?\(?\d{1,2}(?:\.\d{1,2})*[.)](?=\s))",  # a step's number
            r"(?<=[.:;] )\(?\d{1,2}[.)](?= [A-Z])",
            # ISO 14224, steps 3 and 4, but not “in area 3 and 40 trucks”.
            rf"\b{_NAMES} (?:No\. ?)?{_NUMBER}(?:(?:,? (?:and|or|to)|,) {_NUMBER}(?! [a-z]+s\b))*",
            rf"(?<![\w.,])(?!{_CURRENCY})[A-Za-z]+[-/]?\d[\w-]*",  # G2, H2S, T-012
            r"(?i:\b(?:year|crew|shift) [1-9]\b(?![.,]\d))",
            r"\b(?:5 ?[x×] ?5|5S|[23]D|5 [Ww]hys|24/7|[1-4]oo[1-4])\b",
        )
    )
)
_SMALL = r"(?:two|three|four|five|six|seven|eight|nine|ten)"
_LARGE = (
    r"(?:eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
    r"|hundred|thousand|million|billion|dozen)"
)
_FIGURE = re.compile(
    rf"(?:{_CURRENCY} ?)?\d(?:[\w,.:/-]*\w)?(?: ?%)?"
    rf"|(?i:\b(?:(?:one|{_SMALL})[ -])?{_LARGE}(?:[ -](?:one|{_SMALL}|{_LARGE}))*\b|\b{_SMALL}[ -]{_UNIT})"
)
_QUOTED = re.compile(r"[\"“]((?:[^\s\"“”]+[ \t]+){5,}[^\s\"“”]+)[\"”]")
_DONE = r"(?:(?:has|have|had) (?:all |already |now )*been|was|were|(?:is|are) (?:all )?(?:already|now))"
_RECORD = re.compile(
    "|".join(
        rf"\b{subject}\b[^.;:]{{0,60}}?\b{_DONE} (?:\w+ly )?(?:{verbs})\b"
        for subject, verbs in (
            (
                r"(?:permit|licen[cs]e|authori[sz]ation|filing)s?",
                "granted|approved|issued|obtained|submitted",
            ),
            (r"(?:drill|exercise)s?", "held|conducted|run|carried out|completed|passed"),
            (r"contracts?", "signed|executed|awarded"),
            (r"(?:spare|part)s?", "ordered|delivered|received"),
        )
    )
    + r"|\b(?:permit|licen[cs]e)s?\b[^.;:]{0,40}?\b(?:is|are) (?:granted|approved|in place)(?= ?(?:[.;)]|$))"
    + rf"|\b{_DONE} (?:hired|recruited)\b|\bwe(?: have)?(?: already)? (?:hired|recruited|obtained|signed)\b",
    re.IGNORECASE,
)
_HYPOTHETICAL = re.compile(
    r"\b(?:if|when|once|until|unless|before|after|whether|where|which|who)(?:ever|se|m)?\b"
    r"|\b(?:check|confirm|verif[yi]|ensur|show|record|evidenc|proof|assum)(?:e?[sd]?|n|ing|c?ation)\b",
    re.IGNORECASE,
)
_DENIED = re.compile(r"\b(?:no|none|not|neither|never)\b", re.IGNORECASE)
# A condition does not reach past the end of its clause, or into a remark in brackets.
_CLAUSE = re.compile(r"\((?=[^()]*$)|;|,(?= (?:and |but )?(?:the|all|we|our|every|both)\b)|\bbut\b")
_MONEY = re.compile(rf"{_CURRENCY}", re.IGNORECASE)
_AMOUNT = re.compile(
    rf"{_CURRENCY} ?[\d{ASSUMED}]|[\d{ASSUMED}] ?(?:k|m|million|thousand)? ?{_CURRENCY}", re.I
)
_COST = re.compile(r"\b(?:costs?|prices?|salar(?:y|ies)|wages?|budget|fees?|capex|opex|contingency)\b", re.I)
_ALREADY = re.compile(
    r"\b(?:already|so far|to date|currently|last drill|status of|permits? (?:approved|granted))\b", re.I
)


def sentences(text: str) -> list[str]:
    return [each for each in re.split(r"(?<=[.!?])\s+(?=[^a-z])|\n+", text) if each.strip()]


def _without_list_marks(text: str) -> str:
    """A list within a sentence counts up from one: “1) the capacity, 2) the product”."""
    marks = list(re.finditer(r"(?<![\w.,])(\d{1,2})[.)](?= [A-Za-z])", text))
    for before, mark in pairwise(marks):
        if int(mark[1]) == int(before[1]) + 1 and (before[1] == "1" or text[before.start()] == " "):
            for each in (before, mark):
                text = text[: each.start()] + " " * len(each[1]) + text[each.end(1) :]
    return text


def bare_figures(text: str) -> Iterator[tuple[str, str]]:
    """Each figure, with the words around it."""
    scanned = _NOT_FIGURES.sub(lambda found: " " * len(found[0]), _without_list_marks(text))
    for found in _FIGURE.finditer(scanned):
        yield found[0], text[max(found.start() - 60, 0) : found.end() + 60]


def loose_quotations(text: str) -> list[str]:
    return _QUOTED.findall(text)


def unsourced_records(text: str) -> Iterator[str]:
    """Sentences which say that something has happened in the world, and name no source."""
    for sentence in sentences(text):
        clauses = (_CLAUSE.split(sentence[: each.end()])[-1] for each in _RECORD.finditer(sentence))
        claimed = any(not (_HYPOTHETICAL.search(each) or _DENIED.search(each)) for each in clauses)
        if claimed and RECORDED not in sentence and REGULATION not in sentence:
            yield sentence.strip()


def amounts(text: str) -> list[str]:
    """Money that is written out or assumed."""
    return _AMOUNT.findall(text)


def is_a_record(value: str, what: str) -> bool:
    """Whether an assumption stands in for a cost, or for how things stand today."""
    is_amount = re.fullmatch(r"[\d., ]+ ?(?:k|m|bn|million|thousand)?", value, re.IGNORECASE)
    return bool(_MONEY.search(value) or (is_amount and _COST.search(what)) or _ALREADY.search(what))
