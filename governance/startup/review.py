"""An area's review: all that its page, its certificate and its signers see."""

from datetime import date

from governance.gates.parts import Part
from governance.gates.results import CriterionResult, Obstacle, WaiverLine


class AreaReview(Part):
    key: str
    name: str
    slug: str
    as_of: date
    # What an area needs of its own. All are mandatory, and none can be waived.
    own: tuple[CriterionResult, ...]
    # The gate's criteria, judged on the rows that count against this area.
    shared: tuple[CriterionResult, ...]
    # Those of the gate that excuse one of those rows.
    waivers: tuple[WaiverLine, ...]

    @property
    def criteria(self) -> tuple[CriterionResult, ...]:
        return *self.own, *self.shared

    @property
    def in_the_way(self) -> list[CriterionResult]:
        return [each for each in self.criteria if each.mandatory and each.obstacles]

    @property
    def blockers(self) -> list[Obstacle]:
        """Each once, though a row may hold two criteria."""
        found: dict[object, Obstacle] = {}
        for criterion in self.in_the_way:
            for each in criterion.obstacles:
                found.setdefault(each.ref if each.key else (each.label, each.reason), each)
        return list(found.values())

    @property
    def ready(self) -> bool:
        return not self.in_the_way
