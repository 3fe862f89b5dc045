"""How seals and the weekly check are shown."""

from typing import Any

from django import template

from governance.models import Decision, Seal, WeeklyCheck
from governance.queries.seals import may_download_bundles, seals
from orprogram.programs.models import Program

register = template.Library()

FAULTS_SHOWN = 20

register.filter("may_download_bundles", may_download_bundles)


@register.filter
def seal_of(decision: Decision) -> Seal | None:
    return seals(decision.program).filter(decision=decision).first()


@register.inclusion_tag("governance/last_check.html")
def last_check(program: Program) -> dict[str, Any]:
    check = WeeklyCheck.objects.first()
    faults = check.faults_for(program) if check else []
    return {"check": check, "faults": faults[:FAULTS_SHOWN], "more": len(faults[FAULTS_SHOWN:])}
