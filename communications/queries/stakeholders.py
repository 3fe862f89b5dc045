"""Reading the register of stakeholders."""

from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from communications.models.stakeholders import HIGH, Group, Stakeholder, Strategy
from orprogram.errors import NotFound
from orprogram.formats.tables import fold
from orprogram.programs.models import Program

_INFLUENTIAL, _INTERESTED = Q(influence__gte=HIGH), Q(interest__gte=HIGH)
WITH_STRATEGY: dict[str, Q] = {
    Strategy.MANAGE: _INFLUENTIAL & _INTERESTED,
    Strategy.SATISFY: _INFLUENTIAL & ~_INTERESTED,
    Strategy.INFORM: ~_INFLUENTIAL & _INTERESTED,
    Strategy.MONITOR: ~_INFLUENTIAL & ~_INTERESTED,
}


def stakeholders(program: Program) -> QuerySet[Stakeholder]:
    """Those who were deactivated too."""
    return program.stakeholders.select_related("group", "user")


def groups(program: Program) -> QuerySet[Group]:
    """Each with `size`, the number of its active stakeholders."""
    size = Count("stakeholders", filter=Q(stakeholders__active=True))
    return program.stakeholder_groups.annotate(size=size).order_by("pk")


def group_named(program: Program, name: str) -> Group | None:
    """Whatever the case, accents and spacing."""
    return next((each for each in program.stakeholder_groups.all() if fold(each.name) == fold(name)), None)


def find_group(program: Program, name: str) -> Group:
    if group := group_named(program, name):
        return group
    message = _("There is no stakeholder group “%(name)s”.") % {"name": name}
    if known := ", ".join(program.stakeholder_groups.values_list("name", flat=True)):
        message += " " + _("The groups are: %(known)s.") % {"known": known}
    raise NotFound(message)


def find_stakeholder(program: Program, text: str) -> Stakeholder:
    """By number, email address or whole name. Of two namesakes, the active one is meant."""
    found = [
        each
        for each in stakeholders(program)
        if fold(text) in {fold(each.number), fold(each.email), fold(each.name)} - {""}
    ]
    found = [each for each in found if each.active] or found
    if not found:
        raise NotFound(_("There is no stakeholder “%(text)s”.") % {"text": text})
    if len(found) > 1:
        message = _("Several stakeholders are called “%(text)s”. Give a number: %(numbers)s.")
        raise NotFound(message % {"text": text, "numbers": ", ".join(each.number for each in found)})
    return found[0]


def export_columns(*, confidential: bool) -> dict[str, str]:
    """Each heading with its attribute. The import knows these headings, so they are not translated."""
    everyones = {"Number": "number", "Name": "name", "Organisation": "organisation", "Position": "position"}
    everyones |= {"Group": "group__name", "Audience": "group__audience", "Active": "active"}
    hidden = ("email", "phone", "external", "influence", "interest", "channel", "notes")
    return everyones | ({name.capitalize(): name for name in hidden} if confidential else {})
