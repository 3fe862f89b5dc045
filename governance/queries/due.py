"""Everything of one member's that is still open and has a day."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from django.utils.translation import gettext as _

from agents.queries.items import Item
from governance.queries.my_work import MyWork


@dataclass(frozen=True)
class Due:
    # The same from day to day, whatever else changes.
    key: str
    title: str
    link: str
    day: date


def other_than_tasks(work: MyWork) -> Iterator[Due]:
    for review in work.reviews:
        title = _("Review %(document)s") % {"document": review.revision.document.mention}
        yield Due(f"review-{review.pk}", title, review.revision.get_absolute_url(), review.due_on)
    for share in (*work.own.items, *work.own.rows):
        for line in share.lines:
            label, link = (
                (line.number, line.get_absolute_url()) if isinstance(line, Item) else (line.label, line.url)
            )
            if line.due:
                yield Due(f"{share.register.type}-{label}", f"{label} {line.text}".strip(), link, line.due)
