"""What an outside agent may take on, and who else would take the same."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from agents.deliverables.types import DeliverableType, deliverable_types
from agents.drafting.catalogue import can_be_drafted
from orprogram.programs.workstreams import SPECIALISTS, Workstream

TYPES_NAMED = 3


def can_be_claimed(kind: DeliverableType) -> bool:
    return kind.form == "register" or (kind.form == "prose" and bool(kind.outline))


def claimable_types() -> list[DeliverableType]:
    return [kind for kind in deliverable_types().values() if can_be_claimed(kind)]


@dataclass(frozen=True)
class Capabilities:
    workstreams: Sequence[str]
    types: Sequence[str] = ()
    sees_confidential: bool = False

    def covers(self, kind: DeliverableType) -> bool:
        named = not self.types or kind.key in self.types
        return named and (self.sees_confidential or not kind.confidential)

    def work(self) -> list[tuple[str, DeliverableType]]:
        """Each workstream with each type that it would produce there."""
        return [
            (workstream, kind)
            for workstream in self.workstreams
            for kind in filter(self.covers, claimable_types())
            if kind.general or kind.workstream == workstream or kind.key in self.types
        ]


def _titles(kinds: Sequence[DeliverableType]) -> str:
    titles = list(dict.fromkeys(kind.title for kind in kinds))
    named, more = ", ".join(titles[:TYPES_NAMED]), len(titles) - TYPES_NAMED
    return _("%(types)s and %(more)d more") % {"types": named, "more": more} if more > 0 else named


def overlaps(own: Capabilities, others: Mapping[str, Capabilities], *, has_model: bool) -> Iterator[str]:
    work = own.work()
    with_specialist = (
        _("The %(workstream)s specialist also drafts: %(types)s. It begins as soon as a task is released.")
        if has_model
        else _("Once a model is configured, the %(workstream)s specialist also drafts: %(types)s.")
    )
    for workstream in SPECIALISTS:
        if drafted := [kind for where, kind in work if where == workstream and can_be_drafted(kind)]:
            yield with_specialist % {"workstream": Workstream(workstream).label, "types": _titles(drafted)}
    for name, theirs in others.items():
        if shared := [kind for where, kind in theirs.work() if (where, kind) in work]:
            message = _("The outside agent %(name)s also takes: %(types)s. The first to claim a task has it.")
            yield message % {"name": name, "types": _titles(shared)}
