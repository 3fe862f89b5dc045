"""The phases of a run, and the only moves between them."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class Phase(models.TextChoices):
    ANALYSIS = "analysis", _("Analysis")
    APPROVAL = "approval", _("Approval of the plan")
    EXECUTION = "execution", _("Execution")
    VALIDATION = "validation", _("Validation")
    DONE = "done", _("Done")
    BLOCKED = "blocked", _("Blocked")


IN_ORDER = (Phase.ANALYSIS, Phase.APPROVAL, Phase.EXECUTION, Phase.VALIDATION, Phase.DONE)

MOVES: dict[str, set[str]] = {
    Phase.ANALYSIS: {Phase.APPROVAL, Phase.BLOCKED},
    Phase.APPROVAL: {Phase.EXECUTION, Phase.ANALYSIS, Phase.BLOCKED},
    Phase.EXECUTION: {Phase.VALIDATION, Phase.ANALYSIS, Phase.BLOCKED},
    # Back to approval when the draft assumes what its plan did not say.
    Phase.VALIDATION: {Phase.DONE, Phase.EXECUTION, Phase.APPROVAL, Phase.ANALYSIS, Phase.BLOCKED},
    # A person's edit is validated like any draft.
    Phase.DONE: {Phase.VALIDATION},
}


class Skipped(Exception):
    """An error in this software, never a user's: the step that asked for the move is rolled back."""


def require_move(current: str, to: str, blocked_in: str = "") -> None:
    """A blocked run goes back to where it stopped, or to the start, so being blocked is no way round."""
    allowed = {blocked_in, Phase.ANALYSIS} if current == Phase.BLOCKED else MOVES[current]
    if to not in allowed:
        raise Skipped(f"A run cannot move from {current} to {to}.")
