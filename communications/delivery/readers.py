"""Who a letter is for: a member, a stakeholder, or a bare address."""

from dataclasses import dataclass

from communications.models.stakeholders import Audience, Stakeholder
from orprogram.programs.access import members
from orprogram.programs.models import Program, User


def is_foreign(program: Program, email: str) -> bool:
    own, domain = program.policy.own_domain_names, email.rpartition("@")[2].lower()
    return bool(own and email) and not any(domain == each or domain.endswith(f".{each}") for each in own)


@dataclass(frozen=True)
class Reader:
    # `@username`, a stakeholder's number, or an email address.
    key: str
    name: str
    email: str
    # Nothing reaches such a reader without an approval.
    outside: bool = False
    user: User | None = None
    stakeholder: Stakeholder | None = None

    @classmethod
    def member(cls, user: User) -> "Reader":
        return cls(user.address, str(user), user.email, user=user)

    @classmethod
    def of(cls, stakeholder: Stakeholder) -> "Reader":
        """A stakeholder who is also a member is that member, and so hears once."""
        program, user = stakeholder.program, stakeholder.user
        outside = stakeholder.external or stakeholder.group.audience == Audience.EXTERNAL
        if user and members(program).filter(user=user).exists():
            return cls(user.address, str(user), user.email, outside, user, stakeholder)
        outside = outside or is_foreign(program, stakeholder.email)
        return cls(stakeholder.number, stakeholder.name, stakeholder.email, outside, None, stakeholder)

    @classmethod
    def at(cls, email: str, name: str = "") -> "Reader":
        return cls(email.lower(), name or email, email, outside=True)
