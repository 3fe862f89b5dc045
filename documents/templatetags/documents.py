from django import template

from documents.carrier import Letter
from documents.models import Revision, Transmittal
from documents.printing.changes import duration_of
from documents.printing.transmittals import letter, reminder
from documents.queries import reviews
from documents.queries.access import may_read, visible_documents
from documents.queries.changes import affected_by
from documents.queries.completeness import completeness
from documents.queries.transmittals import require_open_to
from documents.queries.vendors import may_expedite
from orprogram.errors import UserError
from orprogram.programs.access import Permission, allows
from orprogram.programs.models import Membership

register = template.Library()


@register.simple_tag
def is_open_to(membership: Membership, revision: Revision) -> bool:
    document = visible_documents(membership).filter(pk=revision.document_id).first()
    return document is not None and may_read(membership, document)


register.simple_tag(reviews.reviews_behind)
register.simple_tag(affected_by)
register.simple_tag(completeness)
register.filter(duration_of)


@register.simple_tag
def sees_incoming(membership: Membership) -> bool:
    return allows(membership, Permission.SEE_RESTRICTED)


@register.simple_tag
def expedites(membership: Membership) -> bool:
    return may_expedite(membership.actor, membership.program)


@register.simple_tag
def letters_of(membership: Membership, transmittal: Transmittal) -> list[Letter]:
    """Word for word what its recipients would be mailed. Empty for a member to whom it is not open."""
    try:
        require_open_to(membership.actor, transmittal)
    except UserError:
        return []
    return [letter(transmittal), reminder(transmittal)]
