"""One message for each owner, however many of their deliverables a change touches."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from orprogram.facts.lineage.facts import FACT
from orprogram.facts.lineage.impact import work_under_way
from orprogram.facts.lineage.reading import Lineage, Rework
from orprogram.facts.models import FactChange, FactChangeLine
from orprogram.programs.access import members
from orprogram.programs.models import Program
from orprogram.programs.workstreams import Workstream
from orprogram.work.actions.inbox import notify

KEY = "rework:"


@dataclass(frozen=True)
class Line:
    addresses: Sequence[str]
    text: str = ""
    needs_action: bool = False


def _by_reader(program: Program, lines: Iterable[Line]) -> Iterator[tuple[list[str], list[Line]]]:
    """Addresses that the same people read, such as two workstreams with one lead, share a message."""
    people = [(member.pk, member.addresses) for member in members(program)]
    groups: dict[object, tuple[dict[str, None], dict[int, Line]]] = {}
    for place, line in enumerate(lines):
        for address in line.addresses:
            readers = frozenset(pk for pk, held in people if address in held) or address
            to, own = groups.setdefault(readers, ({}, {}))
            to[address], own[place] = None, line
    for to, own in groups.values():
        yield list(to), [line for line in own.values() if line.text]


def _news(line: FactChangeLine) -> str:
    words = {"fact": line.fact.label, "old": line.old or _("no value"), "new": line}
    if line.fact.confidential:
        return _("%(fact)s has changed.") % words
    return _("%(fact)s changed from %(old)s to %(new)s.") % words


def announce_change(lineage: Lineage, change: FactChange, turns: Sequence[Rework]) -> None:
    program, changed = lineage.program, list(change.lines.select_related("fact", "old__fact"))
    refs = {(FACT, line.fact.key) for line in changed}
    hit = lineage.graph.reach(
        result
        for result, each in lineage.rework.items()
        if any(link.source.ref in refs for link in each.moved)
    ) | {each.product.result for each in turns}
    running = _("%(task)s is under way, and must use the new value.")
    lines = [
        *(Line([Workstream(line.fact.owner).agent]) for line in changed),
        *(
            Line(each.product.addresses, f"{each.product.name}: {each.next_step}", each.needs_a_person)
            for result, each in lineage.rework.items()
            if result in hit
        ),
        *(
            Line(task.addresses, running % {"task": task}, needs_action=True)
            for task in work_under_way(program, [line.fact for line in changed])
        ),
    ]
    words = {"number": change.number, "facts": ", ".join(line.fact.label for line in changed)}
    for to, own in _by_reader(program, lines):
        yours = ["", _("Your work that rests on it, in the order of rework:")] if own else []
        notify(
            program,
            f"fact-change:{change.number}:{to[0]}"[:200],
            to=to,
            subject=_("%(facts)s changed under %(number)s") % words,
            body="\n".join([*map(_news, changed), *yours, *(f"- {line.text}" for line in own)]),
            link=reverse("rework", args=[program.code]) if own else change.approval.get_absolute_url(),
            tags=["facts", "rework"] if own else ["facts"],
            requires_action=any(line.needs_action for line in own),
        )


def announce_turns(program: Program, turns: Sequence[Rework]) -> None:
    """What waits, or mends itself, is not announced: it may never need anyone."""
    program.chain.refresh_from_db(fields=["length"])
    lines = (
        Line(each.product.addresses, " ".join([f"{each.product.name}:", *each.reasons, each.next_step]))
        for each in turns
    )
    for to, own in _by_reader(program, lines):
        subject = ngettext(
            "%(count)d deliverable needs rework", "%(count)d deliverables need rework", len(own)
        )
        notify(
            program,
            f"{KEY}{program.chain.length}:{to[0]}"[:200],
            to=to,
            subject=subject % {"count": len(own)},
            body="\n".join(f"- {line.text}" for line in own),
            link=reverse("rework", args=[program.code]),
            tags=["rework"],
            requires_action=True,
        )
