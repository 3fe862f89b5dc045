"""What workbooks, Word documents and slides share."""

from datetime import UTC, datetime, time
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from orprogram.formats.reports.content import one_line
from orprogram.formats.reports.model import Report, Stamp

_LONGEST_PROPERTY = 255


def describe(properties: Any, report: Report, stamp: Stamp) -> None:
    """The core properties of python-docx and of python-pptx, which have the same names."""
    properties.title, properties.subject, properties.author = (
        one_line(each)[:_LONGEST_PROPERTY] for each in (report.title, stamp.number, stamp.program)
    )
    properties.comments = ""
    properties.created = properties.modified = datetime.combine(stamp.issued, time(), UTC)


def without_times(saved: BytesIO) -> bytes:
    """The libraries put the time of saving on each part of the archive."""
    timeless = BytesIO()
    with ZipFile(saved) as source, ZipFile(timeless, "w") as archive:
        for name in source.namelist():
            archive.writestr(ZipInfo(name), source.read(name), ZIP_DEFLATED)
    return timeless.getvalue()
