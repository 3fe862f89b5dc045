"""Transmittals and reminders to vendors take the same road as every other letter."""

from django.utils.translation import gettext as _

from communications.delivery.letters import Action, Letter, Section
from communications.delivery.posting import cancel_deliveries, deliver
from communications.delivery.readers import Reader
from communications.models.deliveries import Delivery
from documents import carrier
from orprogram.programs.models import Program


class DocumentCarrier:
    def send(self, program: Program, letter: carrier.Letter, envelope: carrier.Envelope) -> None:
        link = envelope.personal_link
        deliver(
            program,
            envelope.key,
            kind=Delivery.Kind.REMINDER if letter.is_reminder else Delivery.Kind.TRANSMITTAL,
            to=[Reader.at(envelope.email, envelope.name)],
            letter=Letter(
                subject=letter.subject,
                sections=[Section(paragraphs=letter.body.split("\n\n"))],
                actions=[Action(label=_("Open the transmittal"), link=link, personal=True)] if link else [],
            ),
            approval=envelope.approval,
            link=envelope.about,
        )

    def recall(self, program: Program, key: str, reason: str) -> None:
        cancel_deliveries(program, key, reason)
