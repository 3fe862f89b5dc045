from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from orprogram.ledger.models import AuditEvent
from orprogram.programs.audit_entries import Entry, Reader
from orprogram.programs.audit_export import audit_file
from orprogram.programs.command import ProgramCommand, paragraphs, table
from orprogram.programs.forms.audit import AuditFilter
from orprogram.programs.verbs import day
from orprogram.web.command import Output, write_file

SHOWN = 50
LONGEST_SUMMARY = 80


def _count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 0 < len(text.lstrip("0")) < 10):
        raise ArgumentTypeError(_("give a whole number above 0, not “%(text)s”") % {"text": text})
    return int(text)


class Command(ProgramCommand):
    help = "List the audit log's events, or export them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--actor", metavar="WHO", help="@username, an agent's id, or operator")
        parser.add_argument("--action", help="such as gate.decided")
        parser.add_argument("--kind", help="of subject, such as task or fact")
        parser.add_argument("--subject", help="text in its number or key")
        parser.add_argument("--since", type=day, metavar="DATE", help="the first day")
        parser.add_argument("--until", type=day, metavar="DATE", help="the last day")
        either = parser.add_mutually_exclusive_group()
        either.add_argument("--last", type=_count, metavar="N", help=f"list the last N matches, not {SHOWN}")
        either.add_argument("--out", type=Path, metavar="FILE", help="every match, as .csv, .xlsx or .jsonl")

    def run(self, **options: Any) -> Output:
        reader = Reader(self.program, self.sees_confidential)
        with timezone.override(self.program.zone):
            events = self._matches(options)
            if out := options["out"]:
                form = out.suffix.lower().lstrip(".")
                write_file(out, audit_file(events.order_by("sequence"), reader, form)[0])
                data = {"file": str(out), "count": events.count()}
                return Output(data, _("Wrote %(file)s. Events: %(count)d.") % data)
            entries = [Entry(each, reader) for each in events[: options["last"] or SHOWN]][::-1]
            return _listing(entries, events.count())

    def _matches(self, options: dict[str, Any]) -> QuerySet[AuditEvent]:
        filters = AuditFilter(options, events=self.program.chain.events.all())
        filters.require_valid()
        return filters.matches()


def _listing(entries: list[Entry], count: int) -> Output:
    rows = (
        [
            each.event.sequence,
            f"{timezone.localtime(each.event.at):%Y-%m-%d %H:%M}",
            each.event.actor,
            each.event.action,
            each.event.subject,
            Truncator(each.summary).chars(LONGEST_SUMMARY),
        ]
        for each in entries
    )
    headings = [_("Event"), _("When"), _("Who"), _("What"), _("Subject"), _("Details")]
    more = _("These are the last %(shown)d of %(count)d. Use --last or --out for more.")
    text = paragraphs(
        table(headings, rows, _("No event matches.")),
        more % {"shown": len(entries), "count": count} if count > len(entries) else "",
    )
    return Output({"count": count, "events": [each.as_json() for each in entries]}, text)
