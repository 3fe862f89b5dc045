"""Where a request can go, and the record of where one went."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from typing import Literal

from django.utils.translation import gettext as _

from agents.deliverables.types import DeliverableType, deliverable_type, deliverable_types
from agents.drafting.guidance import Guidance, specialist
from orprogram.errors import NotFound
from orprogram.programs.workstreams import Workstream

# The type of work that fits no other.
GENERAL = "document"
# The two sides of the permit boundary. They keep one register between them.
PERMIT_GROUPS = {Workstream.HSE: "permits_safety_environmental", Workstream.CONTRACTS: "permits_regulatory"}
PERMITS = "permits"


@dataclass(frozen=True)
class Choice:
    workstream: Workstream
    skill_group: str
    type: str

    def __str__(self) -> str:
        return f"{self.workstream.label}: {self.kind.title} ({self.group.title})"

    @property
    def key(self) -> str:
        return f"{self.workstream.agent}/{self.skill_group}/{self.type}"

    @property
    def kind(self) -> DeliverableType:
        return deliverable_type(self.type)

    @property
    def group(self) -> Guidance:
        return specialist(self.workstream).groups[self.skill_group]

    @property
    def is_about_permits(self) -> bool:
        return self.skill_group in PERMIT_GROUPS.values()


@cache
def every_choice() -> Mapping[str, Choice]:
    found = []
    for workstream in Workstream:
        for group in specialist(workstream).groups:
            types = [
                kind.key
                for kind in deliverable_types().values()
                if (kind.workstream, kind.skill_group) == (workstream, group) and not kind.general
            ]
            shared = [PERMITS] if group in PERMIT_GROUPS.values() else []
            found += [Choice(workstream, group, type) for type in (*types, *shared, GENERAL)]
    return {each.key: each for each in found}


def choices_of(workstreams: Collection[Workstream]) -> list[Choice]:
    return [each for each in every_choice().values() if each.workstream in workstreams]


def find_choice(key: str) -> Choice:
    if choice := every_choice().get(key.strip().casefold()):
        return choice
    near = get_close_matches(key.casefold(), every_choice(), n=3, cutoff=0.3)
    message = _("“%(key)s” is not a choice. Write agent/skill_group/type, such as: %(near)s.")
    words = {"key": key[:100], "near": ", ".join(near or list(every_choice())[:1])}
    raise NotFound(message % words, field="choice")


def usual_choice(workstream: Workstream, skill_group: str) -> Choice:
    return Choice(workstream, skill_group, specialist(workstream).groups[skill_group].type)


def general_choice(workstream: Workstream) -> Choice:
    return Choice(workstream, specialist(workstream).base.default_group, GENERAL)


Method = Literal["model", "keywords", "person"]


@dataclass(frozen=True)
class Routing:
    # One, or one for each contributor to a synthesis.
    chosen: tuple[Choice, ...]
    method: Method
    reason: str
    runners_up: tuple[Choice, ...] = ()
    # Why the program's model did not decide, where it has one.
    fallback: str = ""
    model: str = ""
    attempt: str = ""

    @property
    def is_joint(self) -> bool:
        return len(self.chosen) > 1

    def corrected(self, chosen: tuple[Choice, ...]) -> "Routing":
        if chosen == self.chosen:
            return self
        reason = _("Chosen in place of %(keys)s.") % {"keys": ", ".join(each.key for each in self.chosen)}
        return Routing(chosen, "person", reason, attempt=self.attempt)

    @property
    def decided_by(self) -> str:
        by_model = _("The model %(model)s") % {"model": self.model}
        return {"model": by_model, "keywords": _("Keywords"), "person": _("You")}[self.method]
