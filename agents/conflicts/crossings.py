"""The alarms that no workstream can mend alone, with what each one concerned could do about them.

Safety alarms are not here: they go to the HSE lead at once, and are not weighed against a cost.
"""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import date, timedelta
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext_lazy as _

from agents.specialists.asset_management.rows import Spare
from agents.specialists.hse.rows import Permit
from orprogram.programs.workstreams import Workstream

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Remedy:
    workstream: Workstream
    title: "StrOrPromise"
    question: "StrOrPromise"
    # It waits for what is late, so its delay is that lateness unless the answer gives another.
    waits: bool = False
    # Asked only where a late row is this workstream's.
    if_its_row: bool = False


@dataclass(frozen=True)
class Crossing:
    register: str
    rule: str
    title: "StrOrPromise"
    # When a row is expected, given the day on which its register was last true.
    expected: Callable[[Any, date], date | None]
    remedies: tuple[Remedy, ...]
    # A message is about it if it has the words of each.
    words: tuple[str, ...]
    quality: "StrOrPromise"
    stakeholders: "StrOrPromise"

    @property
    def cause(self) -> str:
        return f"late:{self.register}"

    def remedy_of(self, workstream: str) -> Remedy | None:
        return next((each for each in self.remedies if each.workstream == workstream), None)

    def involves(self, row_owners: Collection[str]) -> list[str]:
        wanted = (each for each in self.remedies if not each.if_its_row or each.workstream in row_owners)
        return [each.workstream.value for each in wanted]


def _arrival(spare: Spare, as_of: date) -> date | None:
    ordered = spare.order_date or as_of
    return ordered + timedelta(days=min(spare.lead_time_days or 0, (date.max - ordered).days))


def _approval(permit: Permit, as_of: date) -> date | None:
    return None if permit.status == "approved" else permit.expected_approval


def _wait(question: "StrOrPromise") -> Remedy:
    return Remedy(Workstream.EXECUTION, _("Move the start of commissioning"), question, waits=True)


def _hasten(workstream: Workstream) -> Remedy:
    question = _("Can the permits be granted before commissioning starts? At what cost?")
    return Remedy(workstream, _("Have the permits granted sooner"), question, if_its_row=True)


_CROSSINGS = (
    Crossing(
        "spares",
        "G-AM-5",
        _("Critical spares arrive after commissioning starts"),
        _arrival,
        (
            Remedy(
                Workstream.ASSET_MANAGEMENT,
                _("Cover the gap from another source"),
                _("Can another supplier, a loan or a repair cover the spares until they come? At what cost?"),
            ),
            Remedy(
                Workstream.CONTRACTS,
                _("Expedite the spares"),
                _("Can the spares be expedited to arrive before commissioning starts? At what cost?"),
            ),
            _wait(_("Can commissioning wait for the spares? At what cost?")),
        ),
        (r"spare|repuesto", r"lead.time|\blate\b|delay|arriv|expedit|deliver|plazo|atras"),
        _("The plant would start with no spare for critical equipment, which holds the Spares criterion."),
        _("The supplier, the contractor that commissions the plant, and the maintenance crews."),
    ),
    Crossing(
        "permits",
        "G-HSE-1",
        _("Permits are expected after commissioning starts"),
        _approval,
        (
            _hasten(Workstream.HSE),
            _hasten(Workstream.CONTRACTS),
            _wait(_("Can commissioning wait for the permits? At what cost?")),
        ),
        (r"permit(?!.to.work)|permiso", r"\blate\b|delay|after commissioning|atras"),
        _("What the permits cover cannot start without them, and they hold the Permits criterion."),
        _("The authorities that grant them, and the contractor that commissions the plant."),
    ),
)
CROSSINGS = {each.register: each for each in _CROSSINGS}


def crossing_in(text: str) -> Crossing | None:
    """The one that a person's words are about, if it is only one."""
    found = [each for each in _CROSSINGS if all(re.search(words, text, re.I) for words in each.words)]
    return found[0] if len(found) == 1 else None
