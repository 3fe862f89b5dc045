"""When a deliverable is done, unless its task says otherwise."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from agents.deliverables.types import DeliverableType
from agents.registers.table import identity

MOST, LONGEST = 20, 500


def default_criteria(kind: DeliverableType) -> list[str]:
    if kind.form in ("package", "follow_up"):
        return []
    if required := [f"{each.title}: {each.guidance}" for each in kind.outline if each.required]:
        return required
    of_rows = {
        "fmeca": [_("Each failure names its component, its failure mode and its effect on the plant.")],
        "spares": [_("Each spare answers a failure mode, and says why it is held.")],
        "risks": [_("Each hazard has controls that prevent or limit it, and an owner.")],
    }
    of_forms = {
        "register": [_("Every item that the register is for has a row, as things stand today.")],
        "compiled": [_("Its figures come from the accepted registers.")],
        "synthesis": [_("It joins every contribution, and says where they differ.")],
    }
    return of_rows.get(kind.key) or of_forms.get(kind.form) or [_("It does what the task asks for.")]


def place_of(criterion: str, units: Sequence[str]) -> str:
    """One that begins with a heading, a tag or a theme, and a colon, must be met there."""
    return next((unit for unit in units if identity(criterion).startswith(f"{identity(unit)}:")), "")
