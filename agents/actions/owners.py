"""Saying which member a name in the registers means."""

from django.db import transaction
from django.utils.translation import gettext as _

from agents.items.people import names_in
from agents.models import OwnerName
from agents.queries.people import directory_of
from orprogram.errors import NotFound, Refused
from orprogram.formats.tables import fold
from orprogram.formats.tables.text import clean
from orprogram.programs.access import Permission, require, workers
from orprogram.programs.models import Actor, Program
from orprogram.programs.writing import lock, record, validate


@transaction.atomic
def match_owner(program: Program, *, actor: Actor, name: str, member: str) -> OwnerName:
    """`member` is a user name. A name that meant another member now means this one."""
    require(actor, Permission.MANAGE, lock(program))
    if len(names := names_in(clean(name))) != 1:
        raise Refused(_("Give one name, as the registers have it."), field="name")
    name = names[0]
    if len(fitting := directory_of(program).fitting(name)) == 1:
        words = {"name": name, "member": fitting[0].username}
        raise Refused(_("“%(name)s” is the member %(member)s's own name.") % words, field="name")
    if (membership := workers(program).filter(user__username=member).first()) is None:
        message = _("No member who can be given work has the user name “%(member)s”.")
        raise Refused(message % {"member": member}, field="member")
    row = program.owner_names.filter(folded=fold(name)).first()
    was = row.user.username if row else ""
    row = row or OwnerName(program=program, name=name, folded=fold(name))
    row.user = membership.user
    if was != member:
        validate(row).save()
        record(actor, "owner.matched", row, member=member, was=was)
    return row


@transaction.atomic
def unmatch_owner(program: Program, *, actor: Actor, name: str) -> None:
    require(actor, Permission.MANAGE, lock(program))
    if (row := program.owner_names.filter(folded=fold(name)).first()) is None:
        raise NotFound(_("Nobody has said whom “%(name)s” means.") % {"name": name}, field="name")
    record(actor, "owner.unmatched", row, was=row.user.username)
    row.delete()
