"""The standard suggestions, fitted to a group and filled in with what is on record about the program."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils import dateformat
from django.utils.translation import gettext as _

from communications.adkar.advice import ADVICE, EVERYONE, interventions_for
from communications.adkar.scores import Element
from communications.models.adoption import Milestone
from communications.models.stakeholders import Audience, Group
from communications.queries.adoption import milestones, roadmap
from communications.queries.surveys import heat_map
from orprogram.programs.models import Program
from orprogram.work.models import Task


@dataclass(frozen=True)
class Intervention:
    key: str
    text: str
    # The open task that carries it out.
    task: Task | None = None


@dataclass(frozen=True)
class Suggestion:
    phase: Element
    # None for one that suits any group.
    group: Group | None
    interventions: list[Intervention]
    subject: str
    body: str

    @property
    def sign(self) -> str:
        return str(ADVICE[self.phase].sign)


def _facts(program: Program, group: Group | None) -> Iterator[str]:
    """Survey scores are never told, nor a date that has been missed. Outsiders are not told of gates."""
    today, gate = program.today(), program.gates.filter(passed_on=None).first()
    if gate and gate.target_date >= today and group and group.audience != Audience.EXTERNAL:
        words = {"gate": gate, "day": dateformat.format(gate.target_date, "j F Y")}
        yield _("The next gate, %(gate)s, is planned for %(day)s.") % words
    for wave in roadmap(program):
        if group is None or group not in wave.groups.all() or wave.cancelled_because:
            continue
        told = {"wave": wave.title, "day": dateformat.format(wave.go_live_on, "j F Y"), "owner": wave.owner}
        if wave.state == wave.State.LIVE:
            yield _("%(wave)s: in use since %(day)s. Your contact is %(owner)s.") % told
        elif not wave.live_on and wave.go_live_on >= today:
            yield _("%(wave)s: planned from %(day)s. Your contact is %(owner)s.") % told


def open_interventions(group: Group) -> dict[str, Milestone]:
    found = milestones(group.program).filter(group=group).exclude(task__status__in=Task.CLOSED)
    return {each.suggestion: each for each in found}


def _suggestion(program: Program, phase: Element, group: Group | None = None) -> Suggestion:
    advice, words = ADVICE[phase], {"program": program.name}
    taken = {key: each.task for key, each in open_interventions(group).items()} if group else {}
    texts = interventions_for(phase, group.audience if group else EVERYONE)
    paragraphs = [
        advice.opening % words,
        "\n".join(f"- {fact}" for fact in _facts(program, group)),
        str(advice.asks[group.audience]) if group else "",
    ]
    return Suggestion(
        phase,
        group,
        [Intervention(key, text, taken.get(key)) for key, text in texts.items()],
        advice.subject % words,
        "\n\n".join(filter(None, paragraphs)),
    )


def _phase_of(group: Group) -> Element:
    """A group that has never had scores starts at the beginning."""
    row = heat_map(group.program).row_of(group)
    return (row.phase if row else None) or Element.AWARENESS


def suggestions(program: Program, phase: str | None = None, group: Group | None = None) -> list[Suggestion]:
    """For the group, or else for each that is in the phase. With none in it, one that suits any group."""
    if group:
        return [_suggestion(program, Element(phase) if phase else _phase_of(group), group)]
    found = [
        _suggestion(program, row.phase, row.group)
        for row in heat_map(program).rows
        if row.phase and phase in (None, row.phase)
    ]
    return found or ([_suggestion(program, Element(phase))] if phase else [])
