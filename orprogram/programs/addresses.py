"""Messages and approvals name a role, an agent (which its leads read) or one person (`@name`)."""

from collections.abc import Container, Iterable

from django.utils.translation import gettext as _

from orprogram.programs.access import members
from orprogram.programs.models import Actor, OutsideAgent, Program, Role, User
from orprogram.programs.workstreams import Workstream

ROLES = (Role.DIRECTOR, Role.MANAGER, Role.CONTROLLER)


def choices(program: Program) -> dict[str, str]:
    """Every address in the program, with its label."""
    return {
        **{each.agent: label(each.agent) for each in program.workstreams},
        **{role.value: str(role.label) for role in ROLES},
        **{member.user.address: str(member.user) for member in members(program)},
    }


def correspondents(program: Program) -> dict[str, str]:
    """Those to whom a message can go. An outside agent has an address for nothing else."""
    agents = program.outside_agents.exclude(state=OutsideAgent.State.REVOKED).select_related("actor")
    return choices(program) | {each.address: str(each.actor) for each in agents}


def meant_by(typed: str, known: Container[str]) -> str:
    """People call the orchestrator as they call each other, with an @."""
    orchestrator = Workstream.GOVERNANCE.agent
    return orchestrator if typed not in known and typed.casefold() == f"@{orchestrator}" else typed


def label(address: str) -> str:
    if address in Role.values:
        return str(Role(address).label)
    if address == Workstream.GOVERNANCE.agent:
        return _("Orchestrator")
    if address.startswith(Actor.OUTSIDE):
        return str(Actor(kind=Actor.Kind.OUTSIDE_AGENT, handle=address))
    workstream = Workstream.named(address)
    return _("%(workstream)s lead") % {"workstream": workstream.label} if workstream else address


def holders(program: Program, addresses: Iterable[str]) -> list[User]:
    wanted = set(addresses)
    return [member.user for member in members(program) if member.addresses & wanted]
