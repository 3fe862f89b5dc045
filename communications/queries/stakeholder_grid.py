"""The influence and interest grid."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _

from communications.models.stakeholders import HIGH, Stakeholder, Strategy

SCORES = range(1, 6)
NAMES_IN_A_CELL = 10
ADVICE = {
    Strategy.MANAGE: _("High influence and interest. Involve them in decisions, and meet them often."),
    Strategy.SATISFY: _("High influence, less interest. Tell them briefly, and never let them be surprised."),
    Strategy.INFORM: _("High interest, less influence. Write regularly, and ask what they think."),
    Strategy.MONITOR: _("Less of both. General news is enough; watch for a change."),
}


@dataclass(frozen=True)
class Cell:
    influence: int
    interest: int
    people: list[Stakeholder]

    @property
    def strategy(self) -> Strategy:
        return Strategy.at(self.influence, self.interest)

    @property
    def opens_its_quarter(self) -> bool:
        """It is the quarter's top left cell."""
        return self.influence in (SCORES[-1], HIGH - 1) and self.interest in (SCORES[0], HIGH)

    @property
    def named(self) -> list[Stakeholder]:
        return self.people[:NAMES_IN_A_CELL]

    @property
    def more(self) -> int:
        return len(self.people) - len(self.named)


@dataclass(frozen=True)
class Quarter:
    strategy: Strategy
    advice: Any
    people: list[Stakeholder]


def cells(people: Iterable[Stakeholder]) -> list[list[Cell]]:
    """Rows from the greatest influence down, each from the least interest up."""
    at: dict[tuple[int, int], list[Stakeholder]] = defaultdict(list)
    for each in people:
        at[each.influence, each.interest].append(each)
    return [[Cell(row, column, at[row, column]) for column in SCORES] for row in reversed(SCORES)]


def quarters(people: Iterable[Stakeholder]) -> list[Quarter]:
    ranked = sorted(people, key=lambda each: (-each.influence, -each.interest, each.name))
    return [
        Quarter(strategy, advice, [each for each in ranked if each.strategy == strategy])
        for strategy, advice in ADVICE.items()
    ]
