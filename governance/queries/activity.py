"""The latest of a program's audit events that people would call news. Their details are never shown."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from governance.models import Waiver
from governance.queries.records import Records
from orprogram.ledger.models import AuditEvent
from orprogram.programs.models import Program

SHOWN = 7

NEWS = {
    "submission.accepted": _("Accepted"),
    "submission.held_for_evidence": _("Needs evidence"),
    "task.added": _("Added"),
    "task.blocked": _("Blocked"),
    "task.unblocked": _("Unblocked"),
    "task.cancelled": _("Cancelled"),
    "task.turned_stale": _("Turned stale"),
    "task.no_longer_stale": _("No longer stale"),
    "confirmation.given": _("Said to still hold"),
    "approval.signed": _("Signed"),
    "approval.rejected": _("Not approved"),
    "waiver.requested": _("Waiver requested"),
    "waiver.granted": _("Waiver granted"),
    "authorisation.requested": _("Start-up authorisation requested"),
    "authorisation.issued": _("Authorised to start up"),
    "authorisation.revoked": _("Authorisation revoked"),
    "conflict.opened": _("Conflict opened"),
    "conflict.settled": _("Conflict settled"),
    "conflict.decided": _("Conflict decided"),
    "rfi.issued": _("RFI issued"),
    "rfi.answered": _("RFI answered"),
    "rfi.closed": _("RFI closed"),
    "gate.attested": _("Criterion attested"),
    "gate.moved": _("Date moved"),
    "task.reopened": _("Reopened"),
    "program.scope_changed": _("Scope changed"),
    "gate.decided": _("Decided"),
    "gate.passed_before": _("Recorded as passed"),
}


@dataclass(frozen=True)
class Happening:
    what: str
    title: str
    url: str
    who: str
    at: datetime
    subject: Any


def _subjects(program: Program, references: set[str]) -> dict[tuple[str, str], Any]:
    kinds: dict[str, Iterable[Any]] = {
        "submission": program.submissions.filter(number__in=references).defer("findings"),
        "task": program.tasks.filter(number__in=references),
        "approval": program.approvals.filter(number__in=references),
        "authorisation": program.authorisations.filter(number__in=references),
        "conflict": program.conflicts.filter(number__in=references),
        "rfi": program.rfis.filter(number__in=references, confidential=False),
        "program": [program],
        "gate": program.gates.filter(code__in=references),
        "waiver": Waiver.objects.filter(gate__program=program, number__in=references).select_related(
            "approval__program"
        ),
    }
    subjects = {(kind, each.reference): each for kind, found in kinds.items() for each in found}
    # A confirmation has no page of its own, so it stands for its task.
    confirmations = program.confirmations.filter(number__in=references).select_related("task__program")
    return subjects | {("confirmation", each.number): each.task for each in confirmations}


def news_among(events: QuerySet[AuditEvent]) -> QuerySet[AuditEvent]:
    # The orchestrator adds the whole plan at once, which is no news.
    return events.filter(action__in=NEWS).exclude(action="task.added", actor="orchestrator")


def recent_activity(records: Records) -> list[Happening]:
    return happenings(records.program, list(news_among(records.events)[:SHOWN]))


def happenings(program: Program, events: list[AuditEvent]) -> list[Happening]:
    subjects = _subjects(program, {event.subject for event in events})
    return [
        Happening(
            what=str(NEWS[event.action]),
            title=getattr(subject, "title", str(subject)),
            url=subject.get_absolute_url(),
            who=event.actor_name,
            at=event.at,
            subject=subject,
        )
        for event in events
        if (subject := subjects.get((event.subject_kind, event.subject)))
    ]
