"""The portfolio. The program waits for the outsider's, which only the manager is a member of too."""

from governance.actions.dependencies import add_dependency
from orprogram.programs.actions.members import add_member
from orprogram.programs.models import Actor, Program
from tests.access.lines import DIRECTOR, MANAGEMENT, MANAGER, MEMBERS, SIGNED_IN, delete, get, post


def furnish(world):
    manager = world.team.manager
    add_member(Program.objects.get(code="SP"), manager.user, actor=Actor.operator(), role="viewer")
    made = add_dependency(world.program, actor=manager, waiting="G4", on_program="SP", awaited="G0")
    world.name(dependency=made)


PAGES = [
    get("portfolio", SIGNED_IN),
    get("dependency-new", MANAGEMENT),
    post("dependency-new", MANAGER, waiting="G4", awaited="SP:G1").but(DIRECTOR, 200),
    post("dependency-remove", MANAGER, "{dependency}").hidden_from(DIRECTOR),
]

REST = [
    get("api:portfolio", SIGNED_IN),
    get("api:dependency-list", MEMBERS),
    post("api:dependency-list", MANAGER, waiting="G4", on_program="SP", awaited="G1").but(DIRECTOR, 400),
    delete("api:dependency-detail", MANAGER, "{dependency}").hidden_from(DIRECTOR),
]
