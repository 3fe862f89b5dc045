"""What an amendment says. A version of a contract is the built-in rules and a list of these."""

from collections.abc import Iterable

from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import BaseModel, ConfigDict

from agents.contracts.rules import Tier
from agents.deliverables.types import deliverable_types


class Change(TextChoices):
    REQUIRE = "require", gettext_lazy("Require wording")
    FORBID = "forbid", gettext_lazy("Forbid wording")
    LEAST_WORDS = "least_words", gettext_lazy("Set a least length")
    MOST_ASSUMPTIONS = "most_assumptions", gettext_lazy("Limit assumptions")
    SOURCE = "source", gettext_lazy("Require a source")
    REMIND = "remind", gettext_lazy("Add a reminder to a rule")
    EXAMPLE = "example", gettext_lazy("Add an example to a rule")
    RELAX = "relax", gettext_lazy("Relax a rule to a warning")
    REPEAL = "repeal", gettext_lazy("Repeal an earlier amendment")


NEW_RULES = (Change.REQUIRE, Change.FORBID, Change.LEAST_WORDS, Change.MOST_ASSUMPTIONS, Change.SOURCE)
GUIDANCE = (Change.REMIND, Change.EXAMPLE)


class Clause(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    change: Change
    # Its amendment's number, which is also the key of a rule that it adds.
    key: str = ""
    # The rule or the amendment that it is about.
    rule: str = ""
    # Wording, a source, or guidance.
    text: str = ""
    limit: int | None = None
    # A new rule's tier, and where it holds: a deliverable type, and a heading or a column of that.
    tier: Tier | None = None
    type: str = ""
    place: str = ""

    def says_the_same_as(self, other: "Clause") -> bool:
        return self.model_dump(exclude={"key"}) == other.model_dump(exclude={"key"})

    @property
    def is_guidance(self) -> bool:
        return self.change in GUIDANCE

    @property
    def _where(self) -> str:
        kind = deliverable_types().get(self.type)
        words = {"type": kind.title if kind else self.type, "place": self.place}
        if self.place:
            return _("%(type)s, under “%(place)s”") % words
        return words["type"] or _("Every draft")

    def __str__(self) -> str:
        sentence = {
            Change.REQUIRE: _("%(where)s: use the words “%(text)s”."),
            Change.FORBID: _("%(where)s: do not use the words “%(text)s”."),
            Change.LEAST_WORDS: _("%(where)s: write at least %(limit)s words in a section."),
            Change.MOST_ASSUMPTIONS: _("%(where)s: a section's assumptions number at most %(limit)s."),
            Change.SOURCE: _("%(where)s: cite %(text)s."),
            Change.REMIND: _("Reminder beside %(rule)s: %(text)s"),
            Change.EXAMPLE: _("Example beside %(rule)s: %(text)s"),
            Change.RELAX: _("%(rule)s gives a warning, and no longer sends work back."),
            Change.REPEAL: _("%(rule)s is repealed."),
        }[self.change]
        return sentence % (dict(self) | {"where": self._where})


def amended(clauses: Iterable[Clause], changes: Iterable[Clause]) -> tuple[Clause, ...]:
    """What was said about a repealed rule goes with it."""
    kept = list(clauses)
    for change in changes:
        if change.change == Change.REPEAL:
            kept = [each for each in kept if change.rule not in (each.key, each.rule)]
        else:
            kept.append(change)
    return tuple(kept)
