"""What must not stand in drafted text without a source. The patterns are English, as the drafts are."""

import re
from collections.abc import Iterator

# In the text that is scanned, these stand for a reference that has been resolved.
SOURCED, ASSUMED, REGULATION = "\ue000", "\ue001", "\ue002"

_CURRENCY = r"(?:[$€£¥]|\b(?:M?USD?|EUR|GBP|CLP|AUD|CAD|BRL|PEN|MXN|ZAR|UF|dollars?|euros?|pesos)(?![a-z]))"
_UNIT = (
    r"(?:%|per ?cent|(?:second|minute|hour|day|week|month|year|tonne|ton|metre|litre|bar|degree|crew|shift"
    r"|operator|technician|worker|employee|permit|contract)s?\b|people\b|staff\b|FTE\b)"
)
_NAMES = (
    r"(?:ISO|IEC|API|NFPA|ASME|ASTM|ANSI|IEEE|OSHA|OHSAS|CFR|EN|AS|BS|DS|GRI|SIL|PAS|NCh"
    r"|(?i:law|ley|decree|decreto|act|regulation|article|art\.|section|clause|annex|appendix|chapter|table"
    r"|figure|step|stage|phase|level|class|tier|wave|gate|area|train|line|unit|zone|scope|series|priority"
    r"|category|type|revision|OR plan))"
)
# A tag, a drawing's or a document's number: 300-PU-001, SOP-OPS-014.
IDENTIFIER = re.compile(
    rf"(?<![\w-])(?!\d+-(?i:{_UNIT}))(?=[\w-]*\d)(?=[\w-]*[A-Z]{{2}})[A-Z0-9]+(?:-[A-Z0-9]+)+(?![\w-])"
)
_NOT_FIGURES = re.compile(
    "|".join(
        (
            IDENTIFIER.pattern,
            r"(?m:^[ \t]*(?:[-•] )?\(?\d{1,2}(?:\.\d{1,2})*[.)](?=\s))",  # a step's number
            r"(?<=[.:;] )\(?\d{1,2}[.)](?= [A-Z])",
            rf"\b{_NAMES} (?:No\. ?)?(?>\d+(?:[.:/-]\d+)*[A-Za-z]?\b)(?!,\d| ?{_UNIT})",  # ISO 14224, step 3
            rf"(?<![\w.,])(?!{_CURRENCY})[A-Za-z]+[-/]?\d[\w-]*",  # G2, H2S, T-012
            r"(?i:\b(?:year|crew|shift) [1-9]\b(?![.,]\d))",
            r"\b(?:5 ?[x×] ?5|5S|[23]D|5 [Ww]hys|24/7)\b",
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
    + rf"|\b{_DONE} (?:hired|recruited)\b|\bwe(?: have)?(?: already)? (?:hired|recruited|obtained|signed)\b",
    re.IGNORECASE,
)
_HYPOTHETICAL = re.compile(
    r"\b(?:if|when|once|until|unless|before|after|whether|where|which|who)(?:ever|se|m)?\b"
    r"|\b(?:check|confirm|verif[yi]|ensur|show|record|evidenc|proof|assum)(?:e?[sd]?|n|ing|c?ation)\b",
    re.IGNORECASE,
)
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


def bare_figures(text: str) -> Iterator[tuple[str, str]]:
    """Each figure, with the words around it."""
    scanned = _NOT_FIGURES.sub(lambda found: " " * len(found[0]), text)
    for found in _FIGURE.finditer(scanned):
        yield found[0], text[max(found.start() - 60, 0) : found.end() + 60]


def loose_quotations(text: str) -> list[str]:
    return _QUOTED.findall(text)


def unsourced_records(text: str) -> Iterator[str]:
    """Sentences which say that something has happened in the world, and name no source."""
    for sentence in sentences(text):
        # A condition does not reach into a remark in brackets.
        leads = (
            re.split(r"\((?=[^()]*$)", sentence[: each.end()])[-1] for each in _RECORD.finditer(sentence)
        )
        sourced = SOURCED in sentence or REGULATION in sentence
        if not sourced and not all(map(_HYPOTHETICAL.search, leads)):
            yield sentence.strip()


def amounts(text: str) -> list[str]:
    """Money that is written out or assumed."""
    return _AMOUNT.findall(text)


def is_a_record(value: str, what: str) -> bool:
    """Whether an assumption stands in for a cost, or for how things stand today."""
    is_amount = re.fullmatch(r"[\d., ]+ ?(?:k|m|bn|million|thousand)?", value, re.IGNORECASE)
    return bool(_MONEY.search(value) or (is_amount and _COST.search(what)) or _ALREADY.search(what))
