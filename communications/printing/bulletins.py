from django.urls import reverse
from django.utils.translation import gettext as _

from communications.delivery.letters import Action, Letter
from communications.models.bulletins import Bulletin


def letter(bulletin: Bulletin, token: str = "preview") -> Letter:
    """As the holder of this token gets it."""
    shared = [Action(label=bulletin.action_label, link=bulletin.action_link)] if bulletin.action_link else []
    own = Action(
        label=_("Acknowledge or give feedback"), link=reverse("bulletin-link", args=[token]), personal=True
    )
    is_newsletter = bulletin.kind == Bulletin.Kind.NEWSLETTER
    return Letter(
        subject=bulletin.subject,
        sections=bulletin.sections,
        actions=[*shared, own],
        attachments=bulletin.attachments,
        unsubscribe=reverse("newsletter-unsubscribe", args=[token]) if is_newsletter else "",
    )
