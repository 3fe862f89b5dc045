"""Filling in the RACI."""

from collections.abc import Mapping

from django.db import transaction
from django.utils.translation import gettext as _

from communications.models.stakeholders import Group, Involvement, Party, Stakeholder
from communications.queries.raci import Raci, deliverables, raci_of
from orprogram.errors import Refused
from orprogram.programs.access import Permission, require
from orprogram.programs.models import Actor
from orprogram.programs.writing import lock, record, refuse_if_changed
from orprogram.work.models import Task


def _check(row: Raci) -> None:
    if not deliverables(row.program).filter(pk=row.task.pk).exists():
        raise Refused(_("%(task)s is no deliverable, or was cancelled.") % {"task": row.task.number})
    for party, role in row.roles.items():
        if role not in Involvement.Role.values:
            raise Refused(_("A role is R, A, AR, C or I, not “%(role)s”.") % {"role": role})
        if party.program_id != row.task.program_id or (isinstance(party, Stakeholder) and not party.active):
            raise Refused(_("%(name)s is not an active stakeholder of this program.") % {"name": party})
    if len(accountable := row.having(*Involvement.ACCOUNTABLE)) > 1:
        message = _("Only one can be accountable for %(task)s. Choose between: %(names)s.")
        raise Refused(message % {"task": row.task.number, "names": ", ".join(map(str, accountable))})


@transaction.atomic
def set_roles(task: Task, *, actor: Actor, roles: Mapping[Party, str], seen: int | None = None) -> Raci:
    """An empty role takes the party off the deliverable. Those who are not named keep theirs."""
    require(actor, Permission.MANAGE, lock(task).program)
    old = raci_of(task)
    refuse_if_changed(old, seen)
    new = Raci(task, {party: role for party, role in {**old.roles, **roles}.items() if role})
    _check(new)
    changes = {
        str(party): [old.roles.get(party, ""), role]
        for party, role in roles.items()
        if role != old.roles.get(party, "")
    }
    if changes:
        task.involvements.all().delete()
        for party, role in new.roles.items():
            task.involvements.create(
                role=role, **{"group" if isinstance(party, Group) else "stakeholder": party}
            )
        record(actor, "raci.changed", new, changes=changes)
    return new
