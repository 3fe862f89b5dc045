"""Audit events as a file, the same from the page, the API and the command."""

import json
from collections.abc import Iterator
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _

from orprogram.errors import Unreadable
from orprogram.formats.tables import write_csv, write_xlsx
from orprogram.ledger.models import AuditEvent
from orprogram.ledger.models.audit import GENESIS
from orprogram.programs.audit_entries import Entry, Reader

FORMATS = ("csv", "xlsx", "jsonl")


def _proofs(events: QuerySet[AuditEvent], reader: Reader) -> Iterator[dict[str, Any]]:
    """Each line holds what its hash covers, so it can be checked even in a filtered file."""
    before = AuditEvent.objects.filter(chain=OuterRef("chain"), sequence=OuterRef("sequence") - 1)
    for event in events.annotate(previous=Subquery(before.values("hash"))).iterator():
        yield {
            "sequence": event.sequence,
            "previous": event.previous or GENESIS,
            "hash": event.hash,
            "text": None if Entry(event, reader).hidden else event.text,
        }


def _cells(entry: Entry) -> list[object]:
    event = entry.event
    # A spreadsheet's times have no zone, so the offset survives only as text.
    when = event.at.astimezone(entry.reader.program.zone).isoformat(" ", "seconds")
    return [event.sequence, when, event.actor_name, entry.label, event.subject, entry.full_text, event.hash]


def audit_file(events: QuerySet[AuditEvent], reader: Reader, form: str) -> tuple[bytes, str]:
    """The file and its name."""
    if form not in FORMATS:
        words = {"formats": ", ".join(FORMATS), "found": form[:20]}
        raise Unreadable(_("The audit log is exported as one of %(formats)s, not as “%(found)s”.") % words)
    name = f"{reader.program.code}-audit-log"
    if form == "jsonl":
        return "".join(f"{json.dumps(each)}\n" for each in _proofs(events, reader)).encode(), f"{name}.jsonl"
    headings = [_("Event"), _("When"), _("Who"), _("What"), _("Subject"), _("Details"), _("Hash")]
    rows = [_cells(Entry(each, reader)) for each in events.iterator()]
    data = write_csv(headings, rows) if form == "csv" else write_xlsx(headings, rows, title=name)
    return data, f"{name}.{form}"
