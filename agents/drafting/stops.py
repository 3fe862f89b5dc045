"""The three honest ways to stop, and what code checks of each."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from django.utils.translation import gettext as _

from agents.drafting.brief import Brief
from agents.drafting.forms import Answer, Disagreement, LeftOut, Stuck
from agents.drafting.references import Reference, Unresolved, resolve
from agents.drafting.sourcing import SOURCE
from agents.registers.findings import Finding
from agents.registers.rules import SCHEMA
from agents.registers.table import identity

LONGEST = 1000


@dataclass(frozen=True)
class Stop:
    kind: Literal["stuck", "disagreed", "partial"]
    # For the lead to read.
    lines: list[str]
    # With any, it is no honest stop but a faulty answer.
    defects: list[Finding] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


def _line(text: str) -> str:
    return " ".join(text.split())[:LONGEST]


def stuck_lines(understood: str, tried: str, stuck: str, would_help: str) -> list[str]:
    labels = (_("What I understand"), _("What I tried"), _("Where I am stuck"), _("What would help"))
    said = (understood, tried, stuck, would_help)
    return [f"{label}: {_line(text)}" for label, text in zip(labels, said, strict=True)]


def _blank(name: str) -> Finding:
    return Finding(SCHEMA, "defect", field=name, message=_("Fill this in."))


def _stuck(said: Stuck) -> Stop:
    blank = [_blank(f"stuck.{name}") for name, text in said if not text]
    return Stop("stuck", stuck_lines(said.understood, said.tried, said.stuck, said.would_help), blank)


def _source(brief: Brief, cited: str) -> Reference:
    reference = resolve(brief, cited.removeprefix("[[").removesuffix("]]"))
    if reference.kind == "assumption":
        raise Unresolved(_("An assumption is not a source."))
    return reference


def _disagreed(brief: Brief, said: Disagreement) -> Stop:
    """Code prints what each source says, so the lead never reads a misquotation."""
    sources, defects = [], [] if said.about else [_blank("sources_disagree.about")]
    for cited in (said.first, said.second):
        try:
            sources.append(_source(brief, cited))
        except Unresolved as error:
            found, near = cited[:200], error.suggestions
            defects.append(Finding(SOURCE, "defect", None, "sources_disagree", found, "", str(error), near))
    if len(sources) == 2 and identity(sources[0].shown) == identity(sources[1].shown):
        message = _("These two say the same. Cite two sources that differ.")
        defects.append(Finding(SOURCE, "defect", field="sources_disagree", message=message))
    lines = [_("My sources disagree about: %(what)s") % {"what": _line(said.about)}]
    return Stop("disagreed", [*lines, *(_line(f"{each.shown} ({each.note})") for each in sources)], defects)


def _partial(said: Sequence[LeftOut], scope: Sequence[str]) -> Stop:
    reasons = {identity(each.place): each.reason for each in said}
    left = [unit for unit in scope if identity(unit) in reasons]
    defects = [_blank("left_out.reason") for each in said if not each.reason][:1]
    if len(left) != len(reasons) or len(left) == len(scope):
        message = _("Leave out only some of what was asked for. If you can do none of it, say you are stuck.")
        defects.append(Finding(SCHEMA, "defect", None, "left_out", "", "", message, tuple(scope)))
    done = _("Done: %(units)s") % {"units": "; ".join(unit for unit in scope if unit not in left)}
    line = _("Not done, %(unit)s: %(reason)s")
    lines = [line % {"unit": unit, "reason": _line(reasons[identity(unit)])} for unit in left]
    return Stop("partial", [done, *lines], defects, left)


def stop_in(brief: Brief, answer: Answer, scope: Sequence[str]) -> Stop | None:
    if answer.stuck:
        return _stuck(answer.stuck[0])
    if answer.sources_disagree:
        return _disagreed(brief, answer.sources_disagree[0])
    return _partial(answer.left_out, scope) if answer.left_out else None
