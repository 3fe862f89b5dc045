"""What a reader does with a bulletin: acknowledge it, or stop and restart the newsletter."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from communications.delivery.posting import cancel_deliveries
from communications.models.bulletins import Bulletin, Copy, Unsubscription
from communications.models.deliveries import Delivery
from communications.queries.bulletins import copy_of
from communications.queries.newsletters import keys_of_copy, keys_of_member
from orprogram import clock
from orprogram.errors import Forbidden, Refused
from orprogram.programs.access import membership_of
from orprogram.programs.models import Actor, Program
from orprogram.programs.writing import lock, record


def holder_of(copy: Copy) -> Actor:
    """Every member reads the audit log, and only the delivery log says whose copy this is."""
    return Actor.link_holder(copy.delivery.number)


def mark_acknowledged(copy: Copy, actor: Actor) -> None:
    """Within an action."""
    if Copy.objects.filter(pk=copy.pk, acknowledged_at=None).update(acknowledged_at=clock.now()):
        record(actor, "bulletin.acknowledged", copy.bulletin)


@transaction.atomic
def acknowledge_by_link(token: str) -> None:
    lock(copy_of(token).bulletin)
    mark_acknowledged(copy := copy_of(token), holder_of(copy))


@transaction.atomic
def acknowledge_bulletin(bulletin: Bulletin, *, actor: Actor) -> Bulletin:
    copy = lock(bulletin).copies.filter(recipient=actor.handle).first()
    if copy is None or membership_of(actor, bulletin.program) is None:
        raise Refused(_("Only someone who received a bulletin can acknowledge it."))
    mark_acknowledged(copy, actor)
    return bulletin


def _subscribe(program: Program, actor: Actor, keys: list[str], *, wanted: bool) -> None:
    standing: QuerySet[Unsubscription] = program.unsubscriptions.filter(recipient__in=keys)
    if standing.exists() != wanted:
        return
    if wanted:
        standing.delete()
    else:
        Unsubscription.objects.bulk_create(
            Unsubscription(program=program, recipient=key, at=clock.now()) for key in keys
        )
        unsent = program.deliveries.filter(
            kind=Delivery.Kind.NEWSLETTER, recipient__in=keys, state__in=Delivery.UNSENT
        )
        for key, recipient in list(unsent.values_list("key", "recipient")):
            cancel_deliveries(program, key, _("They unsubscribed."), recipient=recipient)
    action = "newsletter.subscribed" if wanted else "newsletter.unsubscribed"
    record(actor, action, program, confidential=True, who=keys[0])


@transaction.atomic
def subscribe_by_link(token: str, *, wanted: bool) -> None:
    """However old the letter is. Asking twice is asking once."""
    copy = copy_of(token, however_old=True)
    _subscribe(lock(copy.bulletin.program), holder_of(copy), keys_of_copy(copy), wanted=wanted)


@transaction.atomic
def subscribe(program: Program, *, actor: Actor, wanted: bool) -> None:
    membership = membership_of(actor, lock(program))
    if membership is None:
        raise Forbidden(_("Only a member can choose this, and only for themselves."))
    _subscribe(program, actor, keys_of_member(program, membership.user), wanted=wanted)
