"""Whether a text names an amount of money, which not every member may read."""

import re

from orprogram.formats.tables.numbers import CURRENCY

_SCALE = r"(?:[kKM]|MM|bn|(?i:thousand|million|billion|mil|millones)(?: de)?)"
_WORDS = r"(?i:dollars?|d[oó]lares|euros?|pesos|soles)"
_AMOUNT = re.compile(
    rf"(?:(?<![A-Za-z])(?:[kKM]|MM)?(?:{CURRENCY})|\$) ?[-−(]?\d"
    rf"|(?:\d|\b{_SCALE}) ?{_SCALE}? ?(?!CAD (?:draw|file|model))(?:{CURRENCY}|{_WORDS})(?![A-Za-z])"
)

_SENTENCE_END = re.compile(r"\n|(?<=[.!?])(?<!prox\.)(?<!\b[Nn]o\.) +(?=[\dA-ZÁÉÍÓÚ¿¡])")
_COST_WORD = re.compile(
    r"\b(?:spen[dt]|spending|budget(?:s|ed)?|cost(?:s|ed|ing)?|forecasts?|price[sd]?|salary|salaries|wages?"
    r"|payroll|opex|capex|contingency|overrun"
    r"|gast(?:os?|ad[oa]s?|ó|amos|aron)|presupuest\w+|cost(?:os?|es?|ó|ará)|cuestan?|precios?|sueldos?"
    r"|salarios?|n[oó]minas?|remuneraci[oó]n(?:es)?|pron[oó]sticos?|montos?)\b",
    re.IGNORECASE,
)
# The number after one of these is a name or a ratio.
_LABELLED = re.compile(
    r"(?:\b(?:ISO|IEC|NFPA|API|PO|CPI|SPI|(?i:no\.|n[°º]|number|cent(?:re|er)|centro de costos?|code|account"
    r"|order|index|law|ley|decreto))|#)\)?(?: is|:)? ?\d[\d.,]*"
)
_UNIT = (
    r"(?:%|(?i:t|tpd|tph|tpa|tonnes?|tons?|toneladas|kg|km|m[23²³]?|[kmg]wh?|lit(?:re|er|ro)s|h|(?:man-)?hours"
    r"|horas|days|d[ií]as|people|personas|fte|items|documents|documentos)\b)"
)
_LARGE = re.compile(
    r"(?<![\w.,])(?>"
    rf"\d+(?:[.,]\d+)? ?{_SCALE}\b"  # 4.2 million
    r"|[1-9]\d{0,2}(?:[,.'’ \u00a0\u202f]\d{3})+(?:[.,]\d\d?)?"  # 44,000,000
    r"|(?<!\w[-/])(?!(?:19|20)\d\d\b)[1-9]\d{3,}(?:[.,]\d\d?)?"  # 44000, but no year and no end of a tag
    rf")(?!\w|[-/][A-Z]| ?{_UNIT})"
)


def _is_about_an_amount(sentence: str) -> bool:
    return bool(_COST_WORD.search(sentence) and _LARGE.search(_LABELLED.sub("", sentence)))


def names_money(text: str) -> bool:
    """An amount with its currency, or a large number in a sentence that speaks of cost."""
    return bool(_AMOUNT.search(text)) or any(map(_is_about_an_amount, _SENTENCE_END.split(text)))
