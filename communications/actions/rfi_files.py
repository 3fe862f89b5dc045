"""The attachments of an RFI and of its answers. They are checked and stored before the transaction."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from communications.models.rfis import RfiFile
from documents import rendering
from documents.queries import access
from documents.uploads import PHOTO_OR_DOCUMENT, Upload, too_large
from orprogram.errors import NotFound, Refused
from orprogram.programs.models import Actor, Program

MOST_FILES, MEGABYTES = 10, 25
SUFFIXES = (*PHOTO_OR_DOCUMENT, ".doc", ".xls", ".pptx", ".msg", ".dwg", ".dxf", ".zip")


def require_few(count: int) -> None:
    if count > MOST_FILES:
        message = _("At most %(most)d files can be attached. Put more into a ZIP.")
        raise Refused(message % {"most": MOST_FILES}, field="files")


def stored(uploads: Sequence[Upload]) -> list[RfiFile]:
    require_few(len(uploads))
    for upload in uploads:
        if len(upload.data) > MEGABYTES * 2**20:
            raise too_large(upload.filename, "files", MEGABYTES)
        upload.require(SUFFIXES, "files")
    return [RfiFile(name=each.filename, file=each.store()) for each in uploads]


def _copy(program: Program, actor: Actor, name: str) -> RfiFile:
    try:
        revision = access.find_named(access.documents_known_to(actor, program), name)
    except NotFound as error:
        raise Refused(error.message, field="documents") from error
    document, words = revision.document, {"name": name}
    access.require_open_to(actor, document)
    if document.restricted:
        raise Refused(_("%(name)s is restricted. Send it with a transmittal.") % words, field="documents")
    if revision.url:
        raise Refused(_("%(name)s is a link, and has no file to attach.") % words, field="documents")
    file = rendering.download(revision)
    upload = Upload(file.filename, file.data)
    return RfiFile(name=upload.filename, file=upload.store(), confidential=document.confidential)


def copies(program: Program, actor: Actor, documents: Iterable[str]) -> list[RfiFile]:
    """Of the register's documents, as they download now."""
    names = list(dict.fromkeys(filter(None, map(str.strip, documents))))
    require_few(len(names))
    return [_copy(program, actor, name) for name in names]
