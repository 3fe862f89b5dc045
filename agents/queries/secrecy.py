"""A guard against typing a confidential figure where people who may not see it will read it."""

import re
from decimal import Decimal

from django.utils.translation import gettext as _

from orprogram.errors import Refused
from orprogram.facts.queries import facts
from orprogram.facts.values import spec_for
from orprogram.programs.access import Permission, may
from orprogram.programs.models import Actor, Program

# A smaller figure could be anything.
SMALLEST = 10_000


def refuse_confidential_figures(program: Program, actor: Actor, text: str, field: str) -> None:
    """Only of those who know them, since a refusal would confirm anyone else's guess."""
    typed = {re.sub(r"\D", "", each) for each in re.findall(r"\d{1,3}(?:[,. ]\d{3})+|\d{5,}", text)}
    if not typed or not actor.user or not may(actor, Permission.SEE_CONFIDENTIAL, program):
        return
    for fact in facts(program):
        is_figure = isinstance(fact.value, int | Decimal) and fact.value >= SMALLEST
        if is_figure and spec_for(fact.key).confidential and str(int(fact.value)) in typed:  # type: ignore[arg-type]
            message = _("This holds the value of “%(fact)s”, which some of its readers may not see.")
            raise Refused(message % {"fact": spec_for(fact.key).label}, field=field)
