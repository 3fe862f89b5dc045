"""An update as the text that people edit: `## ` opens a section, and `- ` is an item."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from orprogram.web.templatetags.ui import day

ITEMS = 8
LONGEST_ITEM = 400


@dataclass(frozen=True)
class Update:
    subject: str
    body: str

    @classmethod
    def about(cls, program: str, what: str, today: date, body: str) -> "Update":
        return cls(f"{Truncator(program).chars(140)}: {what}, {day(today)}", body)


def percent(value: Decimal | int) -> str:
    """Rounded down, so that nearly all never reads as all."""
    return f"{int(value)}%"


def section(heading: str, items: Iterable[str], most: int = ITEMS) -> str:
    """Empty without items. Each item is one line, whatever someone typed into it."""
    lines = [Truncator(" ".join(each.split())).chars(LONGEST_ITEM) for each in items]
    if len(lines) > most:
        lines[most - 1 :] = [_("And %(count)d more.") % {"count": len(lines) - most + 1}]
    return "\n".join([f"## {heading}", *(f"- {line}" for line in lines)]) if lines else ""


def text_of(parts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, parts))
