"""Keeping the register of stakeholders. Its audit events are confidential: they hold addresses and scores."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from communications.delivery import teams
from communications.models.deliveries import Channel
from communications.models.stakeholders import Group, Stakeholder
from communications.queries.stakeholders import group_named
from orprogram.errors import Refused
from orprogram.ledger.chain import installation_chain
from orprogram.programs.access import Permission, members, require
from orprogram.programs.models import Actor, Program, User
from orprogram.programs.writing import assign, lock, next_number, record, refuse_if_changed, validate

_ONE_LINE = ("name", "organisation", "position", "email", "phone")


def _save_group(group: Group) -> None:
    namesake = group_named(group.program, group.name)
    if namesake and namesake.pk != group.pk:
        raise Refused(_("There is already a group “%(name)s”.") % {"name": namesake.name}, field="name")
    validate(group).save()


@transaction.atomic
def add_group(program: Program, *, actor: Actor, name: str, audience: str) -> Group:
    require(actor, Permission.MANAGE, lock(program))
    group = Group(program=program, name=" ".join(name.split()), audience=audience)
    _save_group(group)
    record(actor, "stakeholder_group.added", group, audience=audience)
    return group


@transaction.atomic
def edit_group(
    group: Group,
    *,
    actor: Actor,
    name: str | None = None,
    audience: str | None = None,
    seen: int | None = None,
) -> Group:
    require(actor, Permission.MANAGE, lock(group).program)
    refuse_if_changed(group, seen)
    wanted = {"name": name and " ".join(name.split()), "audience": audience}
    if changes := assign(group, {field: value for field, value in wanted.items() if value is not None}):
        _save_group(group)
        record(actor, "stakeholder_group.edited", group, changes=changes)
    return group


@transaction.atomic
def remove_group(group: Group, *, actor: Actor) -> None:
    require(actor, Permission.MANAGE, lock(group).program)
    for relation in Group._meta.related_objects:
        if getattr(group, relation.get_accessor_name() or "").exists():
            message = _("“%(name)s” has stakeholders, or is used elsewhere, so it stays. It can be renamed.")
            raise Refused(message % {"name": group.name})
    record(actor, "stakeholder_group.removed", group)
    group.delete()


def _member_at(program: Program, email: str) -> User | None:
    """People may type any address into their account, so one that was changed there proves nothing."""
    found = [each.user for each in members(program).filter(user__email__iexact=email)] if email else []
    if len(found) != 1 or program.stakeholders.filter(user=found[0]).exclude(email__iexact=email).exists():
        return None
    edits = installation_chain().events.filter(action="account.edited", subject=found[0].reference)
    return None if any("email" in each.details["changes"] for each in edits) else found[0]


def _tidy(values: dict[str, Any]) -> dict[str, Any]:
    tidy = values | {name: " ".join(values[name].split()) for name in _ONE_LINE if name in values}
    return tidy | ({"notes": values["notes"].replace("\r\n", "\n").strip()} if "notes" in values else {})


def _check(stakeholder: Stakeholder) -> None:
    validate(stakeholder)
    if stakeholder.group.program_id != stakeholder.program_id:
        raise Refused(_("That group is not one of this program's."), field="group")
    others = stakeholder.program.stakeholders.exclude(pk=stakeholder.pk)
    if stakeholder.email and (other := others.filter(email__iexact=stakeholder.email).first()):
        message = _("%(number)s %(name)s already has this address.")
        raise Refused(message % {"number": other.number, "name": other.name}, field="email")
    if stakeholder.user and (other := others.filter(user=stakeholder.user).first()):
        message = _("This member is already in the register, as %(number)s.")
        raise Refused(message % {"number": other.number}, field="user")
    if stakeholder.channel == Channel.APP and stakeholder.user is None:
        raise Refused(_("Only a member of the program can be reached in the app."), field="channel")


@transaction.atomic
def add_stakeholder(
    program: Program, *, actor: Actor, name: str, group: Group, webhook: str = "", **details: Any
) -> Stakeholder:
    """`details` are fields of `Stakeholder`. Someone with a member's email address is that member."""
    require(actor, Permission.MANAGE, lock(program))
    values = _tidy({"name": name, "group": group, **details})
    stakeholder = Stakeholder(program=program, number=next_number(program, "STK"), **values)
    stakeholder.user = stakeholder.user or _member_at(program, stakeholder.email)
    _check(stakeholder)
    stakeholder.save()
    record(
        actor, "stakeholder.added", stakeholder, confidential=True, name=stakeholder.name, group=group.name
    )
    return set_webhook(stakeholder, actor=actor, url=webhook) if webhook else stakeholder


@transaction.atomic
def edit_stakeholder(
    stakeholder: Stakeholder,
    *,
    actor: Actor,
    webhook: str | None = None,
    seen: int | None = None,
    **details: Any,
) -> Stakeholder:
    """What is not given stays. An empty `webhook` removes it, and `active=False` ends all letters."""
    program = lock(stakeholder).program
    require(actor, Permission.MANAGE, program)
    refuse_if_changed(stakeholder, seen)
    changes = assign(stakeholder, _tidy(details))
    if "email" in changes and "user" not in changes:
        changes |= assign(stakeholder, {"user": _member_at(program, stakeholder.email)})
    if changes:
        _check(stakeholder)
        stakeholder.save()
        action = (
            "edited" if "active" not in changes else "reactivated" if stakeholder.active else "deactivated"
        )
        record(actor, f"stakeholder.{action}", stakeholder, confidential=True, changes=changes)
    return stakeholder if webhook is None else set_webhook(stakeholder, actor=actor, url=webhook)


@transaction.atomic
def set_webhook(stakeholder: Stakeholder, *, actor: Actor, url: str) -> Stakeholder:
    """The address is a password: the audit log says only that it was set."""
    require(actor, Permission.MANAGE, lock(stakeholder).program)
    if url.strip() or stakeholder.sealed_webhook:
        stakeholder.sealed_webhook = teams.sealed(url.strip()) if url.strip() else ""
        stakeholder.save(update_fields=["sealed_webhook"])
        action = "webhook_set" if stakeholder.sealed_webhook else "webhook_removed"
        record(actor, f"stakeholder.{action}", stakeholder)
    return stakeholder


def link_members(program: Program) -> None:
    """The register is often loaded before its people have accounts."""
    addresses = {member.user.email.lower() for member in members(program)}
    for each in program.stakeholders.filter(user=None).exclude(email=""):
        if each.email.lower() in addresses and (user := _member_at(program, each.email)):
            edit_stakeholder(each, actor=Actor.orchestrator(), user=user)
