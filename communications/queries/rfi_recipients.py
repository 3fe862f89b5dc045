"""Whom an RFI is for, from what someone typed."""

from collections import Counter
from dataclasses import replace
from email.utils import parseaddr

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db.models import Q
from django.utils.translation import gettext as _

from communications.delivery.readers import Reader
from communications.models.rfis import Rfi
from orprogram.errors import Refused
from orprogram.programs.access import members
from orprogram.programs.models import Program


def _about(reader: Reader) -> str:
    organisation = reader.stakeholder.organisation if reader.stakeholder else ""
    return ", ".join(filter(None, [reader.name, organisation, reader.email]))


def suggestions(program: Program) -> list[tuple[str, str]]:
    """What to type for each stakeholder and member, and who that is."""
    stakeholders = program.stakeholders.filter(active=True).select_related("group", "user")
    readers = [*(Reader.member(each.user) for each in members(program)), *map(Reader.of, stakeholders)]
    readers = list({each.key: each for each in readers}.values())
    names = Counter(each.name.casefold() for each in readers)
    return [(each.name if names[each.name.casefold()] == 1 else each.key, _about(each)) for each in readers]


def _called(program: Program, name: str) -> list[Reader]:
    """By number or user name first, since those are what tells two people of one name apart."""
    stakeholders = program.stakeholders.filter(active=True).select_related("group", "user")
    for as_stakeholder, as_member in (
        (Q(number__iexact=name), Q(user__username__iexact=name.removeprefix("@"))),
        (
            Q(name__iexact=name) | Q(email__iexact=name),
            Q(user__name__iexact=name) | Q(user__email__iexact=name),
        ),
    ):
        found = [
            *(Reader.member(each.user) for each in members(program).filter(as_member)),
            *map(Reader.of, stakeholders.filter(as_stakeholder)),
        ]
        if found:
            return list({each.key: each for each in found}.values())
    return []


def _address(text: str, field: str) -> str:
    try:
        validate_email(text)
    except ValidationError:
        raise Refused(_("“%(text)s” is not an email address.") % {"text": text}, field=field) from None
    return text


def find_recipient(program: Program, to: str, email: str = "") -> Reader:
    """`to` is a stakeholder, a member, an address, `Name <address>`, or a name that has no address yet."""
    to, email = " ".join(to.split()), email.strip() and _address(email.strip(), "email")
    found = _called(program, to) if to else []
    if len(found) > 1:
        words = {"to": to, "keys": ", ".join(each.key for each in found)}
        raise Refused(_("“%(to)s” could be any of %(keys)s. Give one of those.") % words, field="to")
    if found:
        reader = found[0]
    elif to.startswith("@"):
        raise Refused(_("No member is called %(to)s.") % {"to": to}, field="to")
    elif "@" in to:
        name, address = parseaddr(to) if to.endswith(">") and to.count("@") == 1 else ("", to)
        reader = Reader.at(_address(address or to, "to"), name)
    else:
        reader = Reader.at(email, to)
    if email and reader.email and email.casefold() != reader.email.casefold():
        message = _("%(name)s is reached at %(email)s. Leave this empty, or name someone else.")
        raise Refused(message % {"name": reader.name, "email": reader.email}, field="email")
    return replace(reader, email=reader.email or email)


def as_typed(rfi: Rfi) -> tuple[str, str]:
    """The `to` and `email` that name its recipient again."""
    if rfi.to_user:
        return rfi.to_user.address, ""
    if stakeholder := rfi.to_stakeholder:
        return stakeholder.number, "" if stakeholder.email else rfi.to_email
    return rfi.to_name, "" if rfi.to_name == rfi.to_email else rfi.to_email


def reader_of(rfi: Rfi) -> Reader:
    """Anyone but a member is reached at the address that was approved."""
    if rfi.to_user:
        return Reader.member(rfi.to_user)
    if stakeholder := rfi.to_stakeholder:
        outside = Reader.of(stakeholder).outside or stakeholder.email != rfi.to_email
        return Reader(stakeholder.number, rfi.to_name, rfi.to_email, outside, None, stakeholder)
    return Reader.at(rfi.to_email, rfi.to_name)
