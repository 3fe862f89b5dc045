"""A file that someone hands in, and the checks that it is what its name says."""

import io
import zipfile
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import PurePosixPath

from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from orprogram.errors import Unreadable
from orprogram.ledger import files
from orprogram.ledger.models import StoredFile

MAX_MEGABYTES = 50

MEDIA_TYPES = {
    ".pdf": "application/pdf",
    ".docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".csv": "text/csv",
    ".txt": "text/plain",
    ".eml": "message/rfc822",
}
PROSE = (".pdf", ".docx")
EVIDENCE = tuple(MEDIA_TYPES)
# What else a phone's camera saves.
_PHOTOS = {".webp": "image/webp", ".heic": "image/heic", ".heif": "image/heif"}
PHOTO_OR_DOCUMENT = (*EVIDENCE, *_PHOTOS)

_OPENINGS = {".pdf": b"%PDF-", ".png": b"\x89PNG", ".jpg": b"\xff\xd8\xff", ".jpeg": b"\xff\xd8\xff"}
_OPENINGS |= {".webp": b"WEBPVP8", ".heic": b"ftyp", ".heif": b"ftyp"}
_ZIP_MEMBERS = {".docx": "word/document", ".xlsx": "xl/workbook"}


def too_large(name: str, field: str, megabytes: int = MAX_MEGABYTES) -> Unreadable:
    return Unreadable(_("%(name)s is over %(limit)d MB.") % {"name": name, "limit": megabytes}, field=field)


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes

    @classmethod
    def of(cls, file: UploadedFile, field: str = "file", megabytes: int = MAX_MEGABYTES) -> "Upload":
        name = file.name or ""
        if (file.size or 0) > megabytes * 2**20:
            raise too_large(name, field, megabytes)
        return cls(name, file.read())

    @property
    def filename(self) -> str:
        """The name without folders or control characters, short enough to keep."""
        printable = "".join(filter(str.isprintable, self.name.replace("\\", "/")))
        return PurePosixPath(printable).name[-200:]

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.filename).suffix.lower()

    @property
    def media_type(self) -> str:
        return (MEDIA_TYPES | _PHOTOS).get(self.suffix, "application/octet-stream")

    def require(self, suffixes: Collection[str], field: str = "file") -> None:
        words = {"name": self.filename, "kinds": ", ".join(suffixes), "kind": self.suffix[1:].upper()}
        if self.suffix not in suffixes:
            raise Unreadable(_("%(name)s cannot be used here. Send one of: %(kinds)s.") % words, field=field)
        self.require_contents(field)
        if not self.is_as_named():
            raise Unreadable(
                _("%(name)s is not a %(kind)s file, or is damaged or encrypted.") % words, field=field
            )

    def require_contents(self, field: str = "file") -> None:
        if not self.data.strip():
            raise Unreadable(_("%(name)s is empty.") % {"name": self.filename}, field=field)
        if len(self.data) > MAX_MEGABYTES * 2**20:
            raise too_large(self.filename, field)

    def is_as_named(self) -> bool:
        if self.suffix not in _ZIP_MEMBERS:
            return _OPENINGS.get(self.suffix, b"") in self.data[:1024]
        try:
            names = zipfile.ZipFile(io.BytesIO(self.data)).namelist()
        except (zipfile.BadZipFile, NotImplementedError, ValueError):
            return False
        return any(name.startswith(_ZIP_MEMBERS[self.suffix]) for name in names)

    def store(self) -> StoredFile:
        return files.store(self.data)


@dataclass(frozen=True)
class Evidence:
    """An upload that has been checked and stored, ready to be registered inside a transaction."""

    upload: Upload
    file: StoredFile

    @classmethod
    def prepare(cls, upload: Upload | None, suffixes: Collection[str] = EVIDENCE) -> "Evidence":
        if upload is None:
            raise Unreadable(_("Attach a document as evidence."), field="evidence")
        upload.require(suffixes, "evidence")
        return cls(upload, upload.store())
