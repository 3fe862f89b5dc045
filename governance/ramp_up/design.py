"""What the plant is designed to make in a month. No ORM."""

import re
from calendar import monthrange
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from dateutil.relativedelta import relativedelta
from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from orprogram.errors import Unreadable


class Per(models.TextChoices):
    DAY = "day", gettext_lazy("a day")
    MONTH = "month", gettext_lazy("a month")
    YEAR = "year", gettext_lazy("a year")


@dataclass(frozen=True)
class Design:
    output: Decimal
    unit: str
    per: str

    def in_month(self, month: date) -> Decimal:
        if self.per == Per.DAY:
            return self.output * monthrange(month.year, month.month)[1]
        return self.output / 12 if self.per == Per.YEAR else self.output


# "120.000" could be either of two numbers, so it does not match.
_CAPACITY = re.compile(r"(\d{1,3}(?:,\d{3}){1,3}|\d{1,12})(\.\d{1,2})? ?([kM]?t)(?:p|/)([day])\b")


def design_in(text: str) -> Design | None:
    """Of a text that starts like "120,000 tpd" or "2.5 Mtpa"."""
    if (found := _CAPACITY.match(text.strip())) is None:
        return None
    whole, fraction, unit, period = found.groups("")
    return Design(Decimal(whole.replace(",", "") + fraction), unit, Per.DAY if period == "d" else Per.YEAR)


def month_in(text: str, field: str = "month") -> date:
    """Its first day."""
    if found := re.fullmatch(r"((?:19|2[01])[0-9]{2})-(0[1-9]|1[0-2])", text.strip()):
        return date(int(found[1]), int(found[2]), 1)
    raise Unreadable(_("Give a month such as 2027-08, not “%(text)s”.") % {"text": text}, field=field)


def nth_month(start: date, number: int) -> date:
    """The month of start-up is the first."""
    return start + relativedelta(months=number - 1)


def months_between(first: date, last: date) -> int:
    return (last.year - first.year) * 12 + last.month - first.month
