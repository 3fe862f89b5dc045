"""What a member can do with a document now. The actions check it all again."""

from documents.models import Document, Status
from documents.queries import names
from documents.queries.access import allows_adding, may_edit, may_read
from documents.queries.reviews import open_review, seats_of
from orprogram.programs.access import Permission, allows
from orprogram.programs.models import Membership


def steps_for(membership: Membership, document: Document) -> set[str]:
    if not may_read(membership, document):
        return set()
    edits, controls = may_edit(membership.actor, document), allows(membership, Permission.CONTROL_DOCUMENTS)
    holder, review = document.checked_out_by, open_review(document)
    alive = not document.managed and document.status != Status.OBSOLETE
    works = edits and alive and holder in (None, membership.user)
    is_idle = document.draft_status not in (Status.IN_REVIEW, Status.IN_APPROVAL)
    possible = {
        "comment": allows(membership, Permission.DISCUSS),
        "edit": edits,
        "draft": works,
        "discard": works and document.draft,
        "check_out": works and holder is None,
        "check_in": edits and holder and (controls or holder == membership.user),
        "send": edits and document.draft_status == Status.DRAFT,
        "respond": review and seats_of(membership, review),
        "close_review": review and edits and (controls or not review.responses),
        "confirm": edits and document.review_due,
        "transmit": allows_adding(membership) and document.status != Status.OBSOLETE,
        "renumber": controls and is_idle and not (document.managed and names.conforms(document)),
        "restrict": controls and not document.managed,
        "retire": controls and alive,
        "reinstate": controls and document.status == Status.OBSOLETE and not document.managed,
    }
    return {step for step, can in possible.items() if can}
