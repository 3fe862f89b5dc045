"""Numbering and issuing. These run within other actions, which have locked and authorised."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from dateutil.relativedelta import relativedelta
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from documents.extraction import queue_extraction
from documents.models import Document, Revision, Status
from documents.queries.names import fields_of, is_taken, next_label
from documents.types import DocumentType
from documents.uploads import Evidence
from orprogram.facts.lineage.following import follow, is_relied_on
from orprogram.facts.models import Reliance
from orprogram.ledger import chain
from orprogram.ledger.models import StoredFile
from orprogram.programs.models import Actor, Program
from orprogram.programs.writing import record, validate


def give_number(document: Document) -> None:
    """The next of its series. A document that has a number keeps it, and its series goes on from there."""
    program, fields = document.program, fields_of(document)
    convention = program.policy.convention
    series = convention.series(fields)
    if sequence := convention.sequence_in(document.number, fields):
        chain.skip_to_number(program.chain_id, series, sequence)
    while not document.number:
        number = convention.number(fields, chain.next_number(program.chain_id, series))
        document.number = "" if is_taken(document, number) else number


def reserve_number(program: Program, *, title: str, **fields: Any) -> Document:
    document = Document(program=program, title=Truncator(title).chars(300), managed=True, **fields)
    give_number(document)
    validate(document).save()
    return document


def schedule_review(document: Document) -> None:
    months = document.review_months or document.type.review_months(document.program.policy)
    in_force = document.current if document.status == Status.APPROVED else None
    if in_force and months:
        document.review_due = max(in_force.issued_on, document.reviewed_on or date.min) + relativedelta(
            months=months
        )
    else:
        document.review_due = None


def settle_status(document: Document) -> None:
    """Save a document whose revisions have changed."""
    document.head = document.current or document.draft or document.head
    if document.status != Status.OBSOLETE:
        document.status = Status.APPROVED if document.current else document.draft_status or Status.OBSOLETE
    schedule_review(document)
    document.save()
    for owed in document.vendor_documents.all():
        owed.settle_stage()
    # A deliverable's own revision is followed by its acceptance, once its task has the new result.
    decided = (DocumentType.GATE_PACKAGE, DocumentType.CERTIFICATE)
    is_deliverable = document.managed and document.type_code not in decided
    if not is_deliverable and is_relied_on(document.program, Reliance.Kind.DOCUMENT, document.number):
        follow(document.program, actor=Actor.orchestrator())


def make_obsolete(document: Document, *, actor: Actor, reason: str) -> None:
    document.status, document.draft, document.draft_status = Status.OBSOLETE, None, ""
    document.checked_out_by = document.checked_out_at = None
    settle_status(document)
    record(actor, "document.retired", document, reason=reason)


def _append(document: Document, marks: Iterable[str] = (), label: str = "", **fields: Any) -> Revision:
    program, label = document.program, label or next_label(document)
    revision = Revision(
        document=document,
        label=label,
        number=program.policy.convention.revision_number(document.number, label),
        marks=list(dict.fromkeys([*([_("Sample")] if program.simulated else []), *marks])),
        **fields,
    )
    validate(revision).save()
    queue_extraction(revision)
    return revision


def append_draft(
    document: Document, *, actor: Actor, issued_on: date | None = None, **content: Any
) -> Revision:
    """`content` holds the file, its name and its media type, and any other field of a revision."""
    draft = _append(
        document,
        major=document.issues,
        minor=document.revisions.filter(major=document.issues, minor__gt=0).count() + 1,
        author=actor,
        issued_on=issued_on or document.program.today(),
        **content,
    )
    document.draft, document.draft_status = draft, Status.DRAFT
    settle_status(document)
    record(actor, "document.drafted", document, version=draft.version, sha256=draft.file_id)
    return draft


def issue_revision(
    document: Document,
    *,
    actor: Actor,
    author: Actor,
    file: StoredFile,
    filename: str,
    media_type: str,
    issued_on: date | None = None,
    marks: Iterable[str] = (),
    **fields: Any,
) -> Revision:
    """It supersedes the revision in force, and any draft."""
    revision = _append(
        document,
        marks,
        major=document.issues + 1,
        file=file,
        filename=filename,
        media_type=media_type,
        author=author,
        issued_on=issued_on or document.program.today(),
        **fields,
    )
    document.current, document.draft, document.draft_status = revision, None, ""
    settle_status(document)
    record(actor, "document.issued", document, revision=revision.number, sha256=file.sha256)
    return revision


def issue_draft(draft: Revision, *, actor: Actor, approved_by: str, self_approved: bool) -> Revision:
    same = ("author", "file", "filename", "media_type", "url", "originator_revision", "note")
    return issue_revision(
        draft.document,
        actor=actor,
        approved_by=approved_by,
        marks=[_("Self-approved")] if self_approved else [],
        **{field: getattr(draft, field) for field in same},
    )


def register_evidence(
    program: Program,
    evidence: Evidence,
    *,
    actor: Actor,
    title: str,
    workstream: str,
    confidential: bool = False,
) -> Revision:
    document = reserve_number(
        program,
        title=title,
        workstream=workstream,
        type_code=DocumentType.EVIDENCE,
        confidential=confidential,
    )
    return issue_revision(
        document,
        actor=actor,
        author=actor,
        file=evidence.file,
        filename=evidence.upload.filename,
        media_type=evidence.upload.media_type,
    )
