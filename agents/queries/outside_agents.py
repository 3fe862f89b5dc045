from django.db.models import QuerySet
from django.utils.translation import gettext as _

from agents.hub.capabilities import Capabilities, overlaps
from agents.models.hub import HubCall
from orprogram.errors import NotFound
from orprogram.programs.models import OutsideAgent, Program


def outside_agents(program: Program) -> QuerySet[OutsideAgent]:
    return program.outside_agents.select_related("actor", "registered_by__user")


def find_agent(program: Program, name: str) -> OutsideAgent:
    if found := outside_agents(program).filter(name=name).first():
        return found
    raise NotFound(_("There is no outside agent “%(name)s”.") % {"name": name})


def capabilities_of(agent: OutsideAgent) -> Capabilities:
    return Capabilities(agent.workstreams, agent.types, agent.sees_confidential)


def capabilities_in(program: Program) -> dict[str, Capabilities]:
    agents = program.outside_agents.exclude(state=OutsideAgent.State.REVOKED)
    return {each.name: capabilities_of(each) for each in agents}


def overlaps_in(
    program: Program, name: str, own: Capabilities, everyone: dict[str, Capabilities] | None = None
) -> list[str]:
    everyone = capabilities_in(program) if everyone is None else everyone
    others = {other: theirs for other, theirs in everyone.items() if other != name}
    return list(overlaps(own, others, has_model=bool(program.policy.model_provider)))


def overlaps_of(agent: OutsideAgent, everyone: dict[str, Capabilities] | None = None) -> list[str]:
    if agent.state == OutsideAgent.State.REVOKED:
        return []
    return overlaps_in(agent.program, agent.name, capabilities_of(agent), everyone)


def hub_calls(program: Program) -> QuerySet[HubCall]:
    return program.hub_calls.select_related("caller__on_behalf_of", "task")
