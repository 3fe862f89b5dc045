"""What workbooks, Word documents and slides share."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo


def without_times(saved: BytesIO) -> bytes:
    """The libraries put the time of saving on each part of the archive."""
    timeless = BytesIO()
    with ZipFile(saved) as source, ZipFile(timeless, "w") as archive:
        for name in source.namelist():
            archive.writestr(ZipInfo(name), source.read(name), ZIP_DEFLATED)
    return timeless.getvalue()
