"""What an RFI sends: approved letters to its recipient, and messages to members. All within an action."""

from collections.abc import Iterable
from datetime import datetime, time, timedelta
from typing import Any

from django.urls import reverse

from communications.delivery.posting import cancel_deliveries, deliver
from communications.models.deliveries import Delivery
from communications.models.rfis import Rfi
from communications.printing.rfi_letters import Occasion, letter
from communications.queries.rfi_recipients import reader_of
from communications.queries.rfis import owner_of
from orprogram.ledger.models import SignedLink
from orprogram.programs.models import Actor
from orprogram.work.actions.inbox import notify, settle


def link_path(link: SignedLink) -> str:
    return reverse("rfi-link", args=[link.token])


def link_expiry(rfi: Rfi) -> datetime:
    program, today = rfi.program, rfi.program.today()
    last_day = max(rfi.due_on or today, today) + timedelta(days=program.policy.link_days)
    return datetime.combine(last_day, time.max, program.zone)


def keep_link_open(rfi: Rfi) -> bool:
    """False for a link that someone has revoked."""
    if rfi.link is None or rfi.link.revoked_at:
        return False
    rfi.link.expires_at = link_expiry(rfi)
    rfi.link.save()
    return True


def post(rfi: Rfi, occasion: Occasion, period: str = "") -> None:
    assert rfi.link is not None
    is_the_letter = occasion == Occasion.LETTER
    deliver(
        rfi.program,
        f"{rfi.key}:letter" if is_the_letter else f"{rfi.key}:notice:{occasion}",
        kind=Delivery.Kind.REMINDER if occasion in (Occasion.SOON, Occasion.LATE) else Delivery.Kind.RFI,
        to=[reader_of(rfi)],
        letter=letter(rfi, occasion, link_path(rfi.link)),
        period=period,
        approval=rfi.approval,
        link=rfi.get_absolute_url(),
    )


def stop_notices(rfi: Rfi, reason: str) -> None:
    """So that a mail server which comes back sends nothing that has been overtaken."""
    cancel_deliveries(rfi.program, f"{rfi.key}:notice", reason)


def tell(rfi: Rfi, occasion: str, subject: str, *, to: Iterable[str] = (), **message: Any) -> None:
    """`subject` may hold `%(rfi)s`. It goes to the RFI's owner unless `to` names others."""
    notify(
        rfi.program,
        f"{rfi.key}:{occasion}",
        to=list(to) or [owner_of(rfi)],
        subject=subject % {"rfi": rfi.mention},
        task=rfi.task,
        link=rfi.get_absolute_url(),
        tags=["rfi"],
        **message,
    )


def settle_messages(rfi: Rfi, actor: Actor) -> None:
    settle(rfi.program.messages.filter(key__startswith=f"{rfi.key}:"), actor)
