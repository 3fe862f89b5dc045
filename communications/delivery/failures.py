"""Telling the manager of a lasting failure: once for the mail server, or once for one reader."""

from collections.abc import Sequence

from django.urls import reverse
from django.utils.translation import gettext as _

from communications.models.deliveries import Channel, Delivery, Try
from orprogram.ledger.chain import digest
from orprogram.programs.models import Actor, Role
from orprogram.work.actions.escalations import end_escalations, escalate
from orprogram.work.models import Escalation

THE_SERVER = "delivery:mail-server"


def _cause(delivery: Delivery) -> str:
    # An address can be longer than a cause.
    return f"delivery:{digest(delivery.recipient)[:16]}"


def report(delivery: Delivery, tries: Sequence[Try]) -> None:
    """Every member can read an escalation, so it quotes neither the letter nor an address."""
    program = delivery.program
    # The manager may be the one who hears nothing.
    copied = [Role.DIRECTOR.value]
    last = {each.channel: each for each in tries}
    if Channel.EMAIL in last and last[Channel.EMAIL].result == Try.Result.OUTAGE:
        cause, subject = THE_SERVER, _("Mail is not going out")
        body = _(
            "The mail server has not taken mail since %(since)s. Tell an administrator. What is waiting is "
            "tried every hour for a week, and can be read in the delivery log."
        ) % {"since": f"{tries[0].at.astimezone(program.zone):%Y-%m-%d %H:%M}"}
        link = f"{reverse('deliveries', args=[program.code])}?state={Delivery.State.FAILED}"
    else:
        who = delivery.name if delivery.name.lower() != delivery.email.lower() else _("an outside address")
        cause, subject = _cause(delivery), _("Nothing is reaching %(who)s") % {"who": who}
        failed = _("%(number)s (%(kind)s) failed on every channel that they have. Its page says why.")
        advice = (
            _("Correct their address and send it again, or reach them in another way.")
            if delivery.user_id or delivery.stakeholder_id
            else _("If the address is wrong, issue it anew to the right one. Otherwise pass it on by hand.")
        )
        body = f"{failed % {'number': delivery.number, 'kind': delivery.get_kind_display()}} {advice}"
        if sender := delivery.approval and delivery.approval.requested_by.person:
            copied.append(sender.address)
        link = delivery.get_absolute_url()
    if not program.escalations.filter(cause=cause, resolved_at=None).exists():
        escalate(
            program,
            cause,
            f"{delivery.number}:{delivery.round}",
            kind=Escalation.Kind.DELIVERY,
            to=[Role.MANAGER],
            cc=copied,
            subject=subject,
            body=body,
            link=link,
        )


def end(delivery: Delivery, success: Try) -> None:
    resolution = _("%(number)s has been delivered.") % {"number": delivery.number}
    for cause in [_cause(delivery), *([THE_SERVER] if success.channel == Channel.EMAIL else [])]:
        end_escalations(delivery.program, cause, actor=Actor.orchestrator(), resolution=resolution)


def drop(delivery: Delivery) -> None:
    """One that had failed is no longer wanted. Its reader's escalation ends, unless others are failing."""
    program = delivery.program
    if not program.deliveries.filter(recipient=delivery.recipient, state=Delivery.State.FAILED).exists():
        end_escalations(program, _cause(delivery), actor=Actor.orchestrator(), resolution=delivery.note)
