"""One table of all that the contributions rest on."""

from collections.abc import Hashable, Iterator, Sequence

from django.utils.translation import gettext as _

from agents.deliverables.synthesis.assumptions import assumptions
from agents.deliverables.synthesis.contributions import Contribution, task_numbers
from orprogram.errors import Unreadable
from orprogram.facts.values import parse_value, show, spec_for
from orprogram.formats.reports.model import Cell, Section, Table, cell, row

# What makes two lines the same, the line, and who uses it.
_Use = tuple[Hashable, list[Cell], Contribution]


def _shown(key: str, text: str) -> str:
    try:
        return show(parse_value(spec_for(key, text).type, text))
    except Unreadable:
        return text


def stated_facts(contribution: Contribution) -> dict[str, str]:
    """Those that anyone may read, as they are printed, by key."""
    if contribution.confidential:
        return {}
    cited = {citation.key: words for citation, words in contribution.cited("fact") if citation.key}
    values = cited | {key: _shown(key, text) for key, text in contribution.facts.items()}
    return {key: value for key, value in values.items() if not spec_for(key).confidential}


def _uses(contributions: Sequence[Contribution]) -> Iterator[_Use]:
    facts = [(key, value, each) for each in contributions for key, value in stated_facts(each).items()]
    for key, value, user in sorted(facts, key=lambda fact: fact[0]):
        yield ("fact", key, value), row(_("Fact"), f"{spec_for(key).label} ({key})", value), user
    for user in contributions:
        for mode in user.failure_modes:
            yield ("mode", *mode), row(_("Failure mode"), "".join(mode[:1]), " / ".join(mode[1:])), user
    for each in sorted(assumptions(contributions), key=lambda each: [str(token) for token in each.topic]):
        cells = row(cell(_("Assumption"), "warn"), each.subject, each.value)
        yield ("assumption", each.topic, each.reading), cells, each.author


def basis_section(contributions: Sequence[Contribution]) -> Section:
    lines: dict[Hashable, tuple[list[Cell], list[Contribution]]] = {}
    for same, cells, user in _uses(contributions):
        lines.setdefault(same, (cells, []))[1].append(user)
    table = Table(
        columns=[_("Kind"), _("Item"), _("Value"), _("Used by")],
        rows=[row(*cells, task_numbers(users)) for cells, users in lines.values()],
        source=_("The contributions. Confidential facts and contributions are left out."),
        empty=_("The contributions list none."),
    )
    return Section(heading=_("Facts, failure modes and assumptions"), blocks=[table])
