"""Whom an update is for, and since when it tells the news."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from django.utils.translation import gettext as _

from communications.models.bulletins import Bulletin
from communications.models.stakeholders import Audience, Group
from communications.queries.stakeholders import group_named
from communications.stakeholder_table import audience_named
from orprogram.errors import NotFound
from orprogram.programs.models import Program

FIRST_LOOKS_BACK = timedelta(days=30)
# In the key of a bulletin that goes out with a gate's package, and tells no other news.
PACKAGE_NOTICE = "package:"


@dataclass(frozen=True)
class Readers:
    key: str
    audience: str
    groups: list[Group]


def find_readers(program: Program, name: str) -> Readers:
    """One group by its name, or all the groups of an audience."""
    audience = audience_named(name)
    if name not in Audience.values and (group := group_named(program, name)):
        return Readers(f"group-{group.pk}", group.audience, [group])
    if audience is None:
        known = ", ".join([*Audience.values, *program.stakeholder_groups.values_list("name", flat=True)])
        message = _("There is no audience or group “%(name)s”. Use one of: %(known)s.")
        raise NotFound(message % {"name": name, "known": known}, field="audience")
    return Readers(audience, audience, list(program.stakeholder_groups.filter(audience=audience)))


def news_since(program: Program, audience: str, groups: Sequence[Group]) -> date:
    """The day on which the last such update was written, for the group that has gone longest without one."""
    sent = program.bulletins.filter(
        key__regex="^(plan|update):", audience=audience, state=Bulletin.State.SENT
    ).exclude(key__contains=PACKAGE_NOTICE)
    written = (sent.filter(groups=group).values_list("created_at", flat=True).first() for group in groups)
    first = max(program.today() - FIRST_LOOKS_BACK, min(program.or_start, program.today()))
    return min((program.day_of(each) if each else first for each in written), default=first)
