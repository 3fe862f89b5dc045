from agents.items.people import Directory, Person
from orprogram.programs.models import Program


def directory_of(program: Program) -> Directory:
    members = program.memberships.values_list(
        "user__username", "user__name", "user__email", "active", "user__is_active"
    )
    return Directory(
        (Person(username, name, email, all(active)) for username, name, email, *active in members),
        dict(program.owner_names.values_list("folded", "user__username")),
    )
