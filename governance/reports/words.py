"""Figures and text as the reports print them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from django.utils.translation import gettext as _

from communications.money import names_money
from orprogram.formats.reports.content import one_line
from orprogram.formats.reports.model import Bullets, Cell, Table, Tone
from orprogram.formats.reports.typeface import clamp
from orprogram.web.templatetags.ui import day
from orprogram.work.health import Health


def for_everyone(text: str) -> str:
    """Every member reads the reports, and people may type a salary or a price into any title."""
    return _("(withheld, as it names an amount)") if names_money(text) else one_line(text)


def percent(value: Decimal | int | None) -> str:
    return _("No data") if value is None else f"{Decimal(value):.1f}%"


def percent_cell(value: Decimal | int | None, tone: Tone | None = None) -> Cell:
    return Cell(text=percent(value), number=None if value is None else Decimal(value), tone=tone)


def day_cell(value: date | None, tone: Tone | None = None) -> Cell:
    return Cell(text=str(day(value)), day=value, tone=tone)


def health_cell(health: Health | None) -> Cell:
    if health is None:
        return Cell(text=_("No data"))
    return Cell.model_validate({"text": str(health.label), "tone": health.tone})


def and_more(count: int) -> str:
    return _("and %(count)d more") % {"count": count}


@dataclass(frozen=True)
class Room:
    """How much a report may say: so many entries to a list, and text so many ems long."""

    entries: int
    ems: int

    def text(self, text: str, share: float = 1) -> str:
        return clamp(text, self.ems * share, 1)[0]

    def bullets(self, lines: Sequence[str], share: float = 1) -> Bullets:
        shown = [self.text(line, share) for line in lines[: self.entries]]
        if left := len(lines) - len(shown):
            shown[-1] += f" ({and_more(left)})"
        return Bullets(items=shown)

    def table(self, table: Table, most: int | None = None) -> Table:
        """What is left out is counted beside the source."""
        shown = table.rows[: most or self.entries]
        rows = [[each.model_copy(update={"text": self.text(each.text)}) for each in row] for row in shown]
        left = len(table.rows) - len(shown)
        words = {"source": table.source, "shown": len(shown), "more": and_more(left)}
        source = _("%(source)s (these %(shown)d, %(more)s)") % words
        return table.model_copy(update={"rows": rows, "source": source if left else table.source})

    def whole(self, table: Table) -> Table:
        return self.table(table, len(table.rows))
