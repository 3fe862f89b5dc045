"""The letter that carries an RFI, and the notices that may follow it.

Their wording is kept on the RFI when it goes for approval. After that only the deadline in them changes.
"""

from enum import StrEnum
from typing import Any

from django.utils.translation import gettext as _

from communications.delivery.letters import Action, Attachment, Letter, Section
from communications.models.rfis import Rfi

DEADLINE = "[deadline]"


class Occasion(StrEnum):
    LETTER = "letter"
    SOON = "soon"
    LATE = "late"
    EXTENDED = "extended"
    CANCELLED = "cancelled"


def numbered(questions: list[str]) -> list[str]:
    return [f"{place}. {each}" for place, each in enumerate(questions, 1)]


def wording_for(rfi: Rfi) -> dict[str, dict[str, Any]]:
    words = {"rfi": rfi.mention, "program": rfi.program, "sender": rfi.sender, "deadline": DEADLINE}
    how = _("Your link needs no account. It shows the request and its attachments, and takes your response.")
    asked = (
        [_("It is confidential, so its questions are only in the attached PDF.")]
        if rfi.confidential
        else numbered(rfi.questions)
    )
    texts = {
        Occasion.LETTER: (
            _("Request for information: %(rfi)s"),
            _("%(program)s asks for your response to %(rfi)s by %(deadline)s."),
            [*asked, how],
        ),
        Occasion.SOON: (
            _("Reminder: %(rfi)s"),
            _("%(program)s needs your response to %(rfi)s by %(deadline)s."),
            [how],
        ),
        Occasion.LATE: (
            _("Overdue: %(rfi)s"),
            _("%(program)s asked for your response to %(rfi)s by %(deadline)s, and has not had it."),
            [how],
        ),
        Occasion.EXTENDED: (
            _("New deadline: %(rfi)s"),
            _("%(program)s now needs your response to %(rfi)s by %(deadline)s."),
            [how],
        ),
        Occasion.CANCELLED: (
            _("Cancelled: %(rfi)s"),
            _("%(program)s has cancelled %(rfi)s, which needs no response."),
            [],
        ),
    }
    return {
        occasion.value: {
            "subject": f"{rfi.program.code} {subject % words}",
            "paragraphs": [opening % words, *rest, rfi.sender],
            "button": "" if occasion == Occasion.CANCELLED else _("Respond"),
        }
        for occasion, (subject, opening, rest) in texts.items()
    }


def letter(rfi: Rfi, occasion: Occasion, link: str) -> Letter:
    wording, has_pdf = rfi.wording[occasion], occasion != Occasion.CANCELLED
    opening, *rest = wording["paragraphs"]
    return Letter(
        subject=wording["subject"],
        sections=[Section(paragraphs=[opening.replace(DEADLINE, str(rfi.due_on)), *rest])],
        actions=[Action(label=wording["button"], link=link, personal=True)] if wording["button"] else [],
        attachments=[Attachment(name=f"{rfi.number}.pdf", sha256=rfi.pdf_id)]
        if has_pdf and rfi.pdf_id
        else [],
    )
