"""From a ranking, the keywords' or a model's, to a routing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from agents.routing import boundary
from agents.routing.choices import Choice, Method, Routing, general_choice
from agents.routing.keywords import matches
from orprogram.errors import Refused
from orprogram.programs.workstreams import Workstream

RUNNERS_UP = 3


@dataclass(frozen=True)
class Wanted:
    """A request, and who may be given it."""

    text: str
    in_scope: Sequence[Workstream]
    # Those that the person named. Each of them gets a part.
    agents: Sequence[Workstream] = ()

    @property
    def open_to(self) -> Sequence[Workstream]:
        return self.agents or self.in_scope


def require_permit_owner(wanted: Wanted) -> None:
    """Naming other agents is no way round the boundary."""
    if wanted.agents and (found := matches(wanted.text)):
        boundary.require_its_owner(found[0].choice, wanted.text, wanted.agents)


def _out_of_scope(workstream: Workstream) -> Refused:
    message = _(
        "This looks like work for %(agent)s, which is not in this program's scope. "
        "Name the agents who should do it instead."
    )
    return Refused(message % {"agent": workstream.agent}, field="agents")


def decide(wanted: Wanted, ranked: Mapping[Choice, str], method: Method) -> Routing:
    """`ranked` has the choices, best first, each with its reason."""
    reasons: dict[Choice, str] = {}
    for choice, reason in ranked.items():
        placed = boundary.on_its_side(choice, wanted.text)
        rule = boundary.rule_for(placed.workstream) if placed != choice else ""
        reasons.setdefault(placed, f"{reason} {rule}".strip())
    best = next(iter(reasons), None)
    if best and wanted.agents and method == "model":
        boundary.require_its_owner(best, wanted.text, wanted.agents)
    if not wanted.agents:
        if best is None:
            message = _("The request matches no specialist. Name the agents who should do it.")
            raise Refused(message, field="agents")
        if best.workstream not in wanted.in_scope:
            raise _out_of_scope(best.workstream)
    chosen = tuple(
        next((each for each in reasons if each.workstream is agent), general_choice(agent))
        for agent in wanted.agents or ([best.workstream] if best else [])
    )
    unmatched = _("Nothing in the request names a skill group of %(agent)s, so it takes its usual one.")
    said = (reasons.get(each) or unmatched % {"agent": each.workstream.agent} for each in chosen)
    others = [each for each in reasons if each not in chosen and each.workstream in wanted.open_to]
    return Routing(chosen, method, " ".join(dict.fromkeys(said)), tuple(others[:RUNNERS_UP]))


def by_keywords(wanted: Wanted, fallback: str = "") -> Routing:
    """`fallback` says why the model did not decide."""
    ranked = {
        match.choice: _("The request says %(words)s.")
        % {"words": ", ".join(f"“{each}”" for each in dict.fromkeys(match.words))}
        for match in matches(wanted.text)
    }
    try:
        return replace(decide(wanted, ranked, "keywords"), fallback=fallback)
    except Refused as refusal:
        raise Refused(f"{fallback} {refusal.message}".strip(), field=refusal.field) from refusal
