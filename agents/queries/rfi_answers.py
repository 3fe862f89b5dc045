"""The answers to a task's RFIs, as its specialist is given them."""

from collections.abc import Iterator

from django.db.models import QuerySet

from agents.deliverables.types import deliverable_type
from agents.drafting.brief import Text
from communications.models.rfis import Rfi, RfiFile
from communications.printing.rfi_letters import numbered
from documents.extraction import has_failed
from documents.models import Extract
from orprogram.ledger import files
from orprogram.work.models import Task


def answered_for(task: Task) -> QuerySet[Rfi]:
    """A draft is given nothing that some of its readers may not see."""
    found = task.rfis.exclude(answered_on=None).order_by("pk")
    return found if deliverable_type(task.type).confidential else found.filter(confidential=False)


def _extract(attached: RfiFile) -> Extract | None:
    return Extract.objects.filter(file=attached.file_id, suffix=attached.suffix).first()


def is_being_read(rfi: Rfi) -> bool:
    attached = rfi.files.exclude(answer=None)
    return not all(_extract(each) or has_failed(each.file_id, each.suffix) for each in attached)


def _parts(rfi: Rfi) -> Iterator[str]:
    """For a prompt, and so in English."""
    yield "\n".join(["Asked:", *numbered(rfi.questions)])
    for answer in rfi.answers.all():
        yield f"Answered by {answer.name} on {answer.received_on}:\n{answer.text}"
    if rfi.resolution:
        yield f"Closed by the program with this resolution:\n{rfi.resolution}"
    for each in rfi.files.exclude(answer=None):
        extract = _extract(each)
        text = files.read(extract.text_id).decode() if extract and extract.text_id else "(No text was read.)"
        yield f"Attached to the answer, {each.name}:\n{text}"


def answers_for(task: Task) -> list[Text]:
    return [
        Text(rfi.number, rfi.subject, "\n\n".join(_parts(rfi)), rfi.get_absolute_url())
        for rfi in answered_for(task)
    ]


def answer_to(task: Task, occasion: str) -> Rfi | None:
    """Once its attachments have been read, and unless it was found wanting and asked again."""
    rfi = answered_for(task).filter(occasion=occasion, sequel=None).last()
    return rfi if rfi and not is_being_read(rfi) else None
