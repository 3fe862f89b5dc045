"""A draft's way to issue: review, then approval."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from documents.actions.issuing import settle_status
from documents.models import Document, IssueRequest, Outcome, Remark, Response, Review, Revision, Status
from documents.queries.access import require_editor, require_open_to
from documents.queries.names import next_revision_number
from documents.queries.reviews import authors_of, open_review, pending_issue, seats_of
from documents.uploads import Upload
from orprogram import clock
from orprogram.errors import Forbidden, Refused
from orprogram.ledger.chain import digest
from orprogram.programs import addresses
from orprogram.programs.access import Permission, allows, members, membership_of, require
from orprogram.programs.models import Actor
from orprogram.programs.workstreams import Workstream
from orprogram.programs.writing import lock, record, required, validate
from orprogram.work.actions.approvals import request_approval, withdraw_approval
from orprogram.work.actions.inbox import notify, settle
from orprogram.work.actions.planning import require_not_past
from orprogram.work.models import Approval
from orprogram.work.queries.approvals import lead_or_management

APPROVAL_KIND = "document"


def _move(document: Document, status: Status) -> None:
    document.draft_status = status
    settle_status(document)


def _admit(document: Document, readers: Iterable[str]) -> None:
    """Whoever is asked about a restricted document must be able to read it."""
    if document.restricted:
        for address in readers:
            document.readers.get_or_create(address=address)


def _idle_draft(document: Document) -> Revision:
    words = {"number": document.number}
    if document.draft is None:
        raise Refused(_("%(number)s has no draft.") % words)
    if document.draft_status == Status.RETURNED:
        raise Refused(_("This draft of %(number)s was returned. Hand in a new one.") % words)
    if document.draft_status != Status.DRAFT:
        raise Refused(_("%(number)s is already being reviewed or approved.") % words)
    return document.draft


def _check_reviewers(draft: Revision, reviewers: Sequence[str]) -> None:
    document, program = draft.document, draft.document.program
    if not reviewers:
        raise Refused(_("Choose at least one reviewer."), field="reviewers")
    authors = [] if program.policy.self_approval else authors_of(draft)
    needed = Permission.SEE_CONFIDENTIAL if document.confidential else Permission.DISCUSS
    able = [each for each in members(program) if each.user not in authors and allows(each, needed)]
    if unable := [address for address in reviewers if not any(address in each.addresses for each in able)]:
        message = _("%(names)s cannot review it. A reviewer may open it, and did not draft it.")
        raise Refused(message % {"names": ", ".join(map(addresses.label, unable))}, field="reviewers")


@transaction.atomic
def start_review(
    document: Document,
    *,
    actor: Actor,
    reviewers: Iterable[str],
    due_on: date | None = None,
    note: str = "",
) -> Review:
    """`reviewers` are addresses. Unless one of them sends the draft back, it then goes for approval."""
    require_editor(actor, lock(document))
    program, draft, asked = document.program, _idle_draft(document), list(dict.fromkeys(reviewers))
    _check_reviewers(draft, asked)
    require_not_past(program, due_on, "due_on", _("The review cannot be due in the past."))
    review = draft.reviews.create(
        requested_by=actor,
        requested_at=clock.now(),
        due_on=due_on or program.calendar.add_days(program.today(), program.policy.review_days),
        note=note.strip(),
    )
    _admit(document, asked)
    _move(document, Status.IN_REVIEW)
    record(actor, "document.review_started", document, version=draft.version, reviewers=asked)
    words = {"document": document.mention, "version": draft.version, "who": actor, "due": review.due_on}
    for address in asked:
        reviewer = review.reviewers.create(address=address)
        notify(
            program,
            f"review:{review.pk}:{reviewer.pk}",
            to=[address],
            subject=_("Please review %(document)s") % words,
            body=_("%(who)s asks for your outcome on draft %(version)s by %(due)s.") % words,
            link=draft.get_absolute_url(),
            tags=["review"],
        )
    return review


def _ask_for_approval(document: Document, draft: Revision, actor: Actor) -> Approval:
    program, authors = document.program, authors_of(draft)
    safety = [Workstream.HSE] if document.type.is_safety_critical else []
    seats = [
        lead_or_management(program, each, authors) for each in (Workstream(document.workstream), *safety)
    ]
    approval = request_approval(
        program,
        actor=actor,
        kind=APPROVAL_KIND,
        subject=document.number,
        subject_hash=digest([draft.number, draft.version, draft.file_id]),
        title=document.mention,
        summary=_("Approval issues draft %(version)s as %(number)s.")
        % {"version": draft.version, "number": next_revision_number(document)},
        seats=seats,
        authors=authors,
    )
    IssueRequest.objects.create(revision=draft, approval=approval)
    _admit(document, (address for seat in seats for address in seat.addresses))
    _move(document, Status.IN_APPROVAL)
    return approval


@transaction.atomic
def request_issue(document: Document, *, actor: Actor) -> Approval:
    """Sends the draft for approval with no review before it."""
    require_editor(actor, lock(document))
    return _ask_for_approval(document, _idle_draft(document), actor)


def _end(review: Review, document: Document, actor: Actor, outcome: str = "", **details: Any) -> None:
    review.closed_at, review.outcome = clock.now(), outcome
    review.save()
    settle(document.program.messages.filter(key__startswith=f"review:{review.pk}:"), actor)
    version = review.revision.version
    record(actor, "document.review_closed", document, version=version, outcome=outcome, **details)


def _conclude(review: Review, document: Document, actor: Actor, **details: Any) -> None:
    draft, responses = review.revision, list(Response.objects.filter(reviewer__review=review))
    draft.document, outcome = document, Outcome.strictest(each.outcome for each in responses)
    _end(review, document, actor, outcome, **details)
    if outcome.sends_back:
        _move(document, Status.RETURNED)
    else:
        _ask_for_approval(document, draft, review.requested_by)
    asker = review.requested_by.person
    notify(
        document.program,
        f"reviewed:{review.pk}",
        to=[asker.address] if asker else document.addresses,
        subject=f"{outcome.label}: {document.mention}",
        body="\n".join(dict.fromkeys(map(str, responses))),
        link=draft.get_absolute_url(),
        requires_action=outcome.sends_back,
        tags=["review"],
    )


def _require_review(document: Document) -> Review:
    if (review := open_review(document)) is None:
        raise Refused(_("%(number)s is not in review.") % {"number": document.number})
    return review


def respond_to_review(
    document: Document,
    *,
    actor: Actor,
    version: str,
    outcome: str,
    comment: str = "",
    markup: Upload | None = None,
) -> Review:
    """`version` is the draft that the reviewer read. The last response closes the review."""
    require_open_to(actor, document)
    if markup:
        markup.require_contents("markup")
    marked = {"markup": markup.store(), "markup_name": markup.filename} if markup else {}
    with transaction.atomic():
        membership = membership_of(actor, lock(document).program)
        review = _require_review(document)
        if membership is None or not (seats := seats_of(membership, review)):
            raise Forbidden(_("This review is not waiting for you."))
        if version != review.revision.version:
            words = {"read": version, "asked": review.revision.version}
            raise Refused(_("You read %(read)s, and the draft in review is %(asked)s.") % words)
        if outcome not in Outcome.values:
            raise Refused(
                _("The outcomes are: %(all)s.") % {"all": ", ".join(Outcome.values)}, field="outcome"
            )
        said = comment.strip() or markup or review.revision.remarks.filter(author=actor).exists()
        if Outcome(outcome).needs_comment and not said:
            raise Refused(_("Say what should change, or attach a marked-up copy."), field="comment")
        own = membership.user in authors_of(review.revision)
        for seat in seats:
            Response.objects.create(
                reviewer=seat,
                actor=actor,
                outcome=outcome,
                comment=comment.strip(),
                self_approved=own,
                at=clock.now(),
                **marked,
            )
            settle(document.program.messages.filter(key=f"review:{review.pk}:{seat.pk}"), actor)
        record(actor, "document.reviewed", document, version=version, outcome=outcome)
        if not review.reviewers.filter(response=None).exists():
            _conclude(review, document, actor)
    return review


@transaction.atomic
def close_review(document: Document, *, actor: Actor, reason: str) -> Review:
    """Without waiting for the other reviewers. The responses so far decide; with none, it is called off."""
    require_editor(actor, lock(document))
    review, reason = _require_review(document), required(reason, "reason", _("Say why it closes early."))
    if review.responses:
        # Or an author could close it before the strictest reviewer had spoken.
        require(actor, Permission.CONTROL_DOCUMENTS, document.program)
        _conclude(review, document, actor, reason=reason)
    else:
        call_off(document, actor=actor, reason=reason)
    return review


def call_off(document: Document, *, actor: Actor, reason: str) -> None:
    """Within an action: end whatever review or approval of the draft is under way."""
    if review := open_review(document):
        _end(review, document, actor, reason=reason)
        _move(document, Status.DRAFT)
    if approval := pending_issue(document):
        withdraw_approval(approval, actor=actor, reason=reason)
        _move(document, Status.DRAFT)


def return_draft(document: Document, *, actor: Actor) -> None:
    """Within the action that rejects its approval."""
    _move(document, Status.RETURNED)
    record(actor, "document.returned", document)


@transaction.atomic
def add_remark(revision: Revision, *, actor: Actor, text: str, place: str = "") -> Remark:
    document = lock(revision.document)
    require_open_to(actor, document)
    require(actor, Permission.DISCUSS, document.program)
    text = required(text, "text", _("Write your comment."))
    remark = Remark(revision=revision, author=actor, place=place.strip(), text=text, at=clock.now())
    validate(remark).save()
    # The words stay with the document, which fewer people may read than the audit log.
    record(actor, "document.commented", document, version=revision.version, sha256=digest([place, text]))
    return remark
