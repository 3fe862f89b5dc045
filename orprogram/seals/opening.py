"""A bundle as it reaches someone: a ZIP file or an unpacked folder, which may hold anything."""

import os
import re
import stat
import struct
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from io import FileIO
from pathlib import Path
from typing import IO, BinaryIO

from django.utils.translation import gettext as _

from orprogram.errors import Unreadable
from orprogram.seals import container
from orprogram.seals.manifest import CHECKSUMS, MANIFEST, SIGNATURE

# A folder with none of these was never a bundle. One with some of them is a bundle that has lost a file.
_OWN_FILES = (MANIFEST, SIGNATURE, CHECKSUMS)
_ENCRYPTED = 0x1
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    NotImplementedError,
    OSError,
    OverflowError,
    ValueError,
)


class Damaged(Exception):
    """A file of a ZIP archive does not unpack to what the archive says."""


@dataclass(frozen=True)
class Entry:
    size: int
    open: Callable[[], IO[bytes]]
    in_an_archive: bool

    def pieces(self) -> Iterator[bytes]:
        """Never more than the size that was declared and checked."""
        try:
            with self.open() as stream:
                left = self.size
                while piece := stream.read(min(left, container.MEGABYTE)):
                    left -= len(piece)
                    yield piece
        except _DAMAGE as error:
            if self.in_an_archive:
                raise Damaged from error
            raise


@dataclass(frozen=True)
class Opened:
    entries: dict[str, Entry]
    # The ZIP file's own bytes. A folder has none.
    archive: BinaryIO | None = None


def printable(text: str) -> str:
    """What a bundle says must not be able to move the cursor, or to add a line to the verdict."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def _refuse(message: str, name: str) -> Unreadable:
    return Unreadable(message % {"name": printable(name)})


def _not_a_bundle() -> Unreadable:
    return Unreadable(_("This is not a gate bundle: it has no %(name)s.") % {"name": MANIFEST})


def _name_of(member: zipfile.ZipInfo) -> str:
    name = member.orig_filename.replace("\\", "/")
    if re.match(r"/|[A-Za-z]:", name) or ".." in name.split("/") or "\0" in name:
        raise _refuse(_("The name “%(name)s” leads out of the bundle. Do not unpack it."), name)
    if stat.S_ISLNK(member.external_attr >> 16):
        raise _refuse(_("%(name)s is a link or a device, which no bundle holds."), name)
    if member.flag_bits & _ENCRYPTED:
        raise _refuse(_("%(name)s is encrypted. Unpack the bundle, and check the folder."), name)
    # Python unpacks the other methods without any bound on memory.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise _refuse(_("%(name)s is compressed by a method that no bundle uses."), name)
    return name


def _without_wrapper(entries: dict[str, Entry]) -> dict[str, Entry]:
    """Zipping a folder puts its name before every file's."""
    if any(name in entries for name in _OWN_FILES):
        return entries
    wrappers = [name.removesuffix(MANIFEST) for name in entries if name.endswith(f"/{MANIFEST}")]
    if len(wrappers) != 1:
        raise _not_a_bundle()
    [wrapper] = wrappers
    return {
        name.removeprefix(wrapper) if name.startswith(wrapper) else f"../{name}": entry
        for name, entry in entries.items()
    }


def open_archive(stream: BinaryIO) -> Opened:
    try:
        archive = zipfile.ZipFile(stream)
    except _DAMAGE as error:
        raise Unreadable(_("This is not a ZIP file, or it is cut short or damaged.")) from error
    if not container.fits(member.file_size for member in archive.infolist()):
        raise Unreadable(container.too_large())
    entries: dict[str, Entry] = {}
    for member in archive.infolist():
        name = _name_of(member)
        if name in entries:
            raise _refuse(_("Two files are named %(name)s, so tools would differ on which they show."), name)
        if member.file_size or not name.endswith("/"):
            entries[name] = Entry(member.file_size, partial(archive.open, member), in_an_archive=True)
    return Opened(_without_wrapper(entries), stream)


def _files_under(folder: Path) -> Iterator[tuple[Path, os.stat_result]]:
    ahead = [folder]
    while ahead:
        for path in ahead.pop().iterdir():
            if stat.S_ISDIR((status := path.lstat()).st_mode):
                ahead.append(path)
            else:
                yield path, status


def _open_folder(folder: Path) -> Opened:
    if not any((folder / name).exists() for name in _OWN_FILES):
        raise _not_a_bundle()
    entries: dict[str, Entry] = {}
    for path, status in _files_under(folder):
        name = path.relative_to(folder).as_posix()
        if not stat.S_ISREG(status.st_mode):
            raise _refuse(_("%(name)s is a link or a device, which no bundle holds."), name)
        entries[name] = Entry(status.st_size, partial(FileIO, path), in_an_archive=False)
        if len(entries) > container.MAX_FILES:
            break
    if not container.fits(entry.size for entry in entries.values()):
        raise Unreadable(container.too_large())
    return Opened(entries)


@contextmanager
def open_bundle(path: Path) -> Iterator[Opened]:
    try:
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            yield _open_folder(path)
        elif stat.S_ISREG(mode):
            with path.open("rb") as stream:
                yield open_archive(stream)
        else:
            raise _refuse(_("%(name)s is neither a file nor a folder."), str(path))
    except OSError as error:
        words = {"path": printable(str(error.filename or path)), "cause": error.strerror}
        raise Unreadable(_("Cannot read %(path)s: %(cause)s.") % words) from error
