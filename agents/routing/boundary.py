"""The permit boundary (G-CC-3), which holds whoever or whatever chose."""

from collections.abc import Collection, Mapping
from functools import cache

from django.utils.translation import gettext as _

from agents.routing.choices import GENERAL, PERMIT_GROUPS, PERMITS, Choice, usual_choice
from agents.routing.keywords import keywords_of
from agents.routing.phrases import Stems, find, stems
from orprogram.errors import Refused
from orprogram.programs.workstreams import Workstream


@cache
def _kinds() -> Mapping[Stems, Workstream]:
    return {stems(phrase): side for side in PERMIT_GROUPS for phrase in keywords_of(side)["permits"]}


def permit_owner(request: str) -> Workstream | None:
    """None where the request names no kind of permit, or kinds from both sides."""
    sides = {found.meaning for found in find(request, _kinds())}
    return sides.pop() if len(sides) == 1 else None


def rule_for(owner: Workstream) -> str:
    if owner is Workstream.HSE:
        return _("Safety and environmental permits belong to HSE (agent-hse).")
    return _(
        "Construction and regulatory permits belong to contracts and compliance (agent-contracts-compliance)."
    )


def on_its_side(choice: Choice, request: str) -> Choice:
    owner = permit_owner(request)
    if not choice.is_about_permits or owner is None or owner is choice.workstream:
        return choice
    if choice.type in (PERMITS, GENERAL):
        return Choice(owner, PERMIT_GROUPS[owner], choice.type)
    return usual_choice(owner, PERMIT_GROUPS[owner])


def require_its_owner(choice: Choice, request: str, among: Collection[Workstream]) -> None:
    owner = permit_owner(request)
    if choice.is_about_permits and owner and owner not in among:
        raise Refused(rule_for(owner), field="agents")
