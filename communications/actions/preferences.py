"""A member's own choices. Nobody makes them for someone else."""

from datetime import UTC, datetime

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from communications.delivery import teams
from communications.delivery.letters import Letter, Section
from communications.delivery.posting import deliver
from communications.delivery.readers import Reader
from communications.delivery.routes import preference_of
from communications.models.deliveries import Channel, Delivery, Preference
from orprogram.errors import Forbidden, Refused
from orprogram.ledger.models import SignedLink
from orprogram.programs.access import membership_of
from orprogram.programs.models import Actor, Program
from orprogram.programs.writing import assign, lock, record, refuse_if_changed, validate

NEVER = datetime(2200, 1, 1, tzinfo=UTC)


def own_preference(program: Program, actor: Actor) -> Preference:
    if (membership := membership_of(actor, program)) is None:
        raise Forbidden(_("These are a member's own choices. Act as one, with --as USER."))
    return preference_of(membership)


@transaction.atomic
def choose(
    program: Program, *, actor: Actor, webhook: str | None = None, seen: int | None = None, **choices: object
) -> Preference:
    """`choices` are `channel`, `digest` and `nudge`. An empty `webhook` forgets the one that is kept."""
    preference = own_preference(lock(program), actor)
    refuse_if_changed(preference, seen)
    changes = assign(preference, choices)
    if webhook is not None and (webhook or preference.sealed_webhook):
        before = teams.host_of(preference.sealed_webhook)
        preference.sealed_webhook = teams.sealed(webhook) if webhook else ""
        changes["webhook"] = [before, teams.host_of(preference.sealed_webhook)]
    if preference.channel == Channel.TEAMS and not preference.sealed_webhook:
        raise Refused(_("Teams needs the address of your webhook."), field="webhook")
    if preference.channel == Channel.EMAIL and not preference.membership.user.email and "channel" in changes:
        raise Refused(_("Your account has no email address. Add one on its page first."), field="channel")
    if changes:
        validate(preference).save()
        record(actor, "preference.changed", preference, changes=changes)
    return preference


@transaction.atomic
def send_trial(program: Program, *, actor: Actor) -> Delivery:
    """Shows a member whether their channel works."""
    preference = own_preference(lock(program), actor)
    event = record(actor, "preference.tried", preference)
    text = _("You asked for this, to see that messages from %(program)s reach you.") % {"program": program}
    letter = Letter(
        subject=_("%(code)s: a test") % {"code": program.code}, sections=[Section(paragraphs=[text])]
    )
    to, link = [Reader.member(preference.membership.user)], reverse("preferences", args=[program.code])
    key = f"trial:{event.sequence}"
    return deliver(program, key, kind=Delivery.Kind.MESSAGE, to=to, letter=letter, link=link)[0]


@transaction.atomic
def renew_calendar(program: Program, *, actor: Actor) -> Preference:
    """The address before it stops working."""
    preference = own_preference(lock(program), actor)
    preference.calendar = SignedLink.until(NEVER)
    preference.save()
    record(actor, "preference.calendar_opened", preference)
    return preference


@transaction.atomic
def close_calendar(program: Program, *, actor: Actor) -> Preference:
    preference = own_preference(lock(program), actor)
    if preference.calendar is None:
        raise Refused(_("You have no calendar feed."))
    preference.calendar = None
    preference.save()
    record(actor, "preference.calendar_closed", preference)
    return preference
