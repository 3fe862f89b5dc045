import re

from orprogram.formats.tables.numbers import CURRENCY

_SCALE = r"(?:[kKM]|MM|bn|(?i:thousand|million|billion|mil|millones)(?: de)?)"
_WORDS = r"(?i:dollars?|d[oó]lares|euros?|pesos|soles)"
_AMOUNT = re.compile(
    rf"(?:(?<![A-Za-z])(?:[kKM]|MM)?(?:{CURRENCY})|\$) ?[-−(]?\d"
    rf"|(?:\d|\b{_SCALE}) ?{_SCALE}? ?(?!CAD (?:draw|file|model))(?:{CURRENCY}|{_WORDS})(?![A-Za-z])"
)


def names_money(text: str) -> bool:
    """Whether there is an amount with its currency in it."""
    return bool(_AMOUNT.search(text))
