"""The five ADKAR elements, and what a group's answers add up to. No ORM."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_FLOOR, Decimal

from django.db import models
from django.utils.translation import gettext_lazy as _

from orprogram.formats.reports.model import Tone

# A score that clears the threshold by less than this is marked as close to it.
NEAR = Decimal("0.5")


class Element(models.TextChoices):
    """In order. The phase that a group is in has the name of the element that it needs next."""

    AWARENESS = "awareness", _("Awareness")
    DESIRE = "desire", _("Desire")
    KNOWLEDGE = "knowledge", _("Knowledge")
    ABILITY = "ability", _("Ability")
    REINFORCEMENT = "reinforcement", _("Reinforcement")

    @property
    def rank(self) -> int:
        return list(Element).index(self)


STATEMENTS = {
    Element.AWARENESS: _("I understand why this change is being made."),
    Element.DESIRE: _("I want to play my part in making it work."),
    Element.KNOWLEDGE: _("I know what I will have to do differently."),
    Element.ABILITY: _("I have had the practice, tools and time to do it."),
    Element.REINFORCEMENT: _("There is follow-up and support to keep us from going back to the old way."),
}
SCALE = {1: _("Strongly disagree"), 2: _("Disagree"), 3: _("Neither"), 4: _("Agree"), 5: _("Strongly agree")}


@dataclass(frozen=True)
class Scores:
    means: dict[Element, Decimal]
    threshold: Decimal

    @classmethod
    def of(cls, totals: Sequence[int], answers: int, threshold: Decimal) -> "Scores":
        means = {element: Decimal(total) / answers for element, total in zip(Element, totals, strict=True)}
        return cls(means, threshold)

    @property
    def barrier(self) -> Element | None:
        return next((element for element, mean in self.means.items() if mean < self.threshold), None)

    @property
    def phase(self) -> Element:
        """With no barrier left, what remains is to keep the change in place."""
        return self.barrier or Element.REINFORCEMENT

    @property
    def stage(self) -> int:
        """How many elements lie behind the group."""
        return self.barrier.rank if self.barrier else len(Element)

    def shown(self, element: Element) -> Decimal:
        """Rounded down, and as finely as the threshold, so that it is on the same side of it as the mean."""
        return self.means[element].quantize(as_shown(self.threshold), ROUND_FLOOR)

    def tone(self, element: Element) -> Tone:
        above = self.means[element] - self.threshold
        return "bad" if above < 0 else "warn" if above < NEAR else "good"


def as_shown(threshold: Decimal) -> Decimal:
    """With at least one decimal, and no trailing zero beyond it."""
    tenths = threshold.quantize(Decimal("0.1"))
    return tenths if tenths == threshold else threshold.normalize()
