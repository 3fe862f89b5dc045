from documents.models.branding import Branding
from documents.models.changes import Affected, Change, Extension, Step
from documents.models.currency import Confirmation, ReviewAlert
from documents.models.incoming import Arrival, IncomingTransmittal
from documents.models.register import Document, Reader, Revision, Status, Tag
from documents.models.reviews import IssueRequest, Outcome, Remark, Response, Review, Reviewer
from documents.models.texts import Extract
from documents.models.transmittals import Addressee, DistributionList, Enclosure, Purpose, Transmittal
from documents.models.vendors import IN_HAND, Chase, ReminderWording, Stage, VendorDocument

__all__ = [
    "IN_HAND",
    "Addressee",
    "Affected",
    "Arrival",
    "Branding",
    "Change",
    "Chase",
    "Confirmation",
    "DistributionList",
    "Document",
    "Enclosure",
    "Extension",
    "Extract",
    "IncomingTransmittal",
    "IssueRequest",
    "Outcome",
    "Purpose",
    "Reader",
    "Remark",
    "ReminderWording",
    "Response",
    "Review",
    "ReviewAlert",
    "Reviewer",
    "Revision",
    "Stage",
    "Status",
    "Step",
    "Tag",
    "Transmittal",
    "VendorDocument",
]
