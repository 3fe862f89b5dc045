"""Document control at the end of an earlier day: today's, with what the audit log says came later undone."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime
from functools import cached_property

from django.db.models import Q
from django.utils.translation import gettext as _

from documents.actions.issuing import schedule_review
from documents.models import Change, Confirmation, Document, Revision, Stage, Status, VendorDocument
from documents.models.vendors import IN_HAND
from documents.queries.vendors import Handover
from governance.queries.later import Later
from orprogram.ledger.models import AuditEvent
from orprogram.programs.models import Program

RETIRED, REINSTATED = "document.retired", "document.reinstated"
# What the log holds instead of a restricted document's values.
WITHHELD = "…"


class PastDocuments:
    def __init__(self, program: Program, until: datetime, later: Later) -> None:
        self.program, self.until, self.later = program, until, later

    @cached_property
    def _events(self) -> dict[str, list[AuditEvent]]:
        """The later events of each document in order, under the number that it has today."""
        events: dict[str, list[AuditEvent]] = defaultdict(list)
        for event in self.later.events.filter(subject_kind="document"):
            if event.action == "document.renumbered":
                events[event.subject] = events.pop(event.details["changes"]["number"][0], [])
            events[event.subject].append(event)
        return dict(events)

    def _undo(self, document: Document, events: Sequence[AuditEvent], issues: Sequence[Revision]) -> None:
        issued_later = {each.details["revision"] for each in events if each.action == "document.issued"}
        document.current = next((each for each in issues if each.number not in issued_later), None)
        turn = next((each.action for each in events if each.action in (RETIRED, REINSTATED)), None)
        obsolete = turn == REINSTATED if turn else document.status == Status.OBSOLETE
        document.status = Status.APPROVED if document.current and not obsolete else Status.OBSOLETE
        for event in reversed(events):
            old = {field: pair[0] for field, pair in event.details.get("changes", {}).items()}
            document.type_code = old.get("type_code", document.type_code)
            if old.get("review_months", WITHHELD) != WITHHELD:
                document.review_months = old["review_months"] or None
        schedule_review(document)
        confirmed = [each for each in events if each.action == "document.confirmed"]
        if confirmed and document.current:
            checks = Confirmation.objects.filter(revision__document=document, at__lt=self.until)
            last = checks.first()
            document.reviewed_on = self.program.day_of(last.at) if last else None
            schedule_review(document)
            # It says itself what the date had been, which also covers a review from before this system.
            if first := document.current.confirmations.filter(at__gte=self.until).last():
                document.review_due = first.was_due_on

    def in_force(self) -> dict[str, date | None]:
        issues = defaultdict(list)
        for revision in Revision.objects.filter(document__program=self.program, minor=0).only(
            "document", "number", "issued_on"
        ):
            issues[revision.document_id].append(revision)
        found = {}
        for document in self.program.documents.exclude(current=None):
            document.current = issues[document.pk][0]
            if events := self._events.get(document.number):
                self._undo(document, events, issues[document.pk])
            if document.status == Status.APPROVED and document.current:
                found[document.current.number] = document.review_due
        return found

    @cached_property
    def _expected(self) -> list[VendorDocument]:
        added = self.later.subjects("vendor_document.expected")
        return [
            each
            for each in self.program.vendor_documents.select_related("document")
            if each.number not in added
        ]

    @cached_property
    def _owed(self) -> list[VendorDocument]:
        cancelled_later = self.later.subjects("vendor_document.cancelled")
        return [
            each for each in self._expected if each.stage != Stage.CANCELLED or each.number in cancelled_later
        ]

    @property
    def vendor_documents_cancelled(self) -> int:
        return len(self._expected) - len(self._owed)

    @cached_property
    def _moved_since(self) -> list[VendorDocument]:
        """Those whose stage of today need not be that of the day."""
        moved = self.later.subjects(
            *(f"vendor_document.{each}" for each in ("received", "unlinked", "cancelled"))
        )
        return [
            each
            for each in self._owed
            if each.number in moved or (each.document and each.document.number in self._events)
        ]

    def _had_come(self, owed: VendorDocument) -> bool:
        return owed.received_on is not None and owed.received_on <= self.program.today()

    @property
    def not_known(self) -> list[str]:
        unlinked = self.later.subjects("vendor_document.unlinked")
        count = sum(self._had_come(each) or each.number in unlinked for each in self._moved_since)
        message = _(
            "A vendor document counts as in from the day that it first came. "
            "Whether it had been sent back is not known for %(count)d of them."
        )
        return [message % {"count": count}] if count else []

    def handover(self, due_by: date) -> tuple[Handover, list[Handover]]:
        """Only what a gate asks: how many were due, and how many of those were in."""
        edits, moved = self.later.old_values("vendor_document.edited"), set(self._moved_since)
        areas: dict[str, list[bool]] = defaultdict(list)
        for owed in self._owed:
            old = edits[owed.number]
            if (date.fromisoformat(old["due_on"]) if "due_on" in old else owed.due_on) <= due_by:
                is_in = self._had_come(owed) if owed in moved else owed.stage in IN_HAND
                areas[old.get("plant_area", owed.plant_area)].append(is_in)

        def counted(area: str, due: Sequence[bool]) -> Handover:
            return Handover(area, required=0, accepted=0, late=0, due=len(due), due_and_in=sum(due))

        whole = counted("", [each for due in areas.values() for each in due])
        return whole, [counted(area, due) for area, due in sorted(areas.items())]

    def overdue_changes(self) -> list[Change]:
        approved = self.program.chain.events.filter(action="change.approved", at__lt=self.until)
        changes = self.program.changes.filter(
            Q(number__in=approved.values("subject")) | Q(emergency=True),
            Q(ended_at=None) | Q(ended_at__gte=self.until),
            initiated_at__lt=self.until,
        ).order_by("pk")
        edits = self.later.old_values("change.edited", "change.extended")
        for change in changes:
            if (old := edits[change.number].get("expires_on")) is not None:
                change.expires_on = date.fromisoformat(old) if old else None
        return [each for each in changes if each.expires_on and each.expires_on < self.program.today()]
