"""A figure's trail: its value, how it is worked out, and each record behind it with its approvers."""

from collections.abc import Iterable
from itertools import groupby

from django.utils.translation import gettext as _

from governance.gates.parts import Part, Provenance
from governance.gates.position import FactLine

MOST_RANGES = 200


class Origin(Part):
    label: str
    url: str = ""
    # What it adds to the figure.
    says: str = ""
    provenance: Provenance | None = None


class Trail(Part):
    title: str
    # As it is shown.
    value: str
    method: str
    origins: tuple[Origin, ...] = ()
    # What is shown beside the value.
    note: str = ""
    # The page on which to act on it.
    url: str = ""


def share(part: int, whole: int) -> str:
    return _("%(part)d of %(whole)d") % {"part": part, "whole": whole}


def as_ranges(numbers: Iterable[int]) -> str:
    """2, 3, 4 and 7 give "2-4, 7"."""
    steps = groupby(enumerate(sorted(set(numbers))), key=lambda pair: pair[1] - pair[0])
    runs = [[number for _place, number in run] for _step, run in steps]
    text = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs[:MOST_RANGES])
    more = sum(map(len, runs[MOST_RANGES:]))
    return _("%(rows)s and %(count)d more") % {"rows": text, "count": more} if more else text


def shown(fact: FactLine) -> str:
    return fact.value or _("Withheld")


def fact_trail(key: str, fact: FactLine, cited_by: Iterable[str] = ()) -> Trail:
    method = (
        _("It is progress, and moves with the register that states it.")
        if fact.progress
        else _("It is a baseline, and once it has a value it changes only by approval.")
    )
    cited = _("Cited by: %(tasks)s.") % {"tasks": ", ".join(cited_by)} if cited_by else ""
    origin = Origin(
        label=_("%(key)s, version %(version)d") % {"key": key, "version": fact.version},
        url=fact.url,
        says=fact.source,
        provenance=fact.provenance,
    )
    return Trail(
        title=fact.label,
        value=shown(fact),
        method=f"{method} {cited}".strip(),
        origins=(origin,),
        url=fact.url,
    )
