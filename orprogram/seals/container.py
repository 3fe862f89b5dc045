"""The one ZIP file that a set of files makes.

Every byte follows from the files' names and contents, so no header, date or comment can change unnoticed.
That is why nothing is compressed and `zipfile` does not write it: what either gives differs between versions.
"""

import struct
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import BinaryIO

from django.utils.translation import gettext as _

from orprogram.errors import Refused

# What a ZIP file holds without its 64-bit extension, less room for the headers.
MAX_FILES = 60_000
MAX_MEGABYTES = 4000
MEGABYTE = 2**20

_VERSION = 20
_MADE_ON_UNIX = 3 << 8 | _VERSION
_UTF8_NAMES = 0x800
_FIRST_DAY_OF_1980 = 1 << 5 | 1
_PLAIN_FILE = 0o100644 << 16


@dataclass(frozen=True, order=True)
class Member:
    name: str
    size: int
    crc: int


def _frames(members: Iterable[Member]) -> Iterator[tuple[bytes, Member | None]]:
    """The bytes around the files, each with the file that follows it."""
    directory, offset = [], 0
    for member in sorted(members):
        name = member.name.encode()
        shared = struct.pack("<5H", _VERSION, _UTF8_NAMES, 0, 0, _FIRST_DAY_OF_1980)
        shared += struct.pack("<3L2H", member.crc, member.size, member.size, len(name), 0)
        place = struct.pack("<3H2L", 0, 0, 0, _PLAIN_FILE, offset)
        directory.append(b"PK\1\2" + struct.pack("<H", _MADE_ON_UNIX) + shared + place + name)
        header = b"PK\3\4" + shared + name
        offset += len(header) + member.size
        yield header, member
    listing, count = b"".join(directory), len(directory)
    yield listing + b"PK\5\6" + struct.pack("<4H2LH", 0, 0, count, count, len(listing), offset, 0), None


def fits(sizes: Iterable[int]) -> bool:
    sizes = list(sizes)
    return len(sizes) <= MAX_FILES and sum(sizes) <= MAX_MEGABYTES * MEGABYTE


def too_large() -> str:
    message = _("A bundle holds at most %(files)d files and %(megabytes)d MB, and this has more.")
    return message % {"files": MAX_FILES, "megabytes": MAX_MEGABYTES}


def pack(files: Mapping[str, bytes]) -> bytes:
    if not fits(map(len, files.values())):
        raise Refused(too_large())
    members = (Member(name, len(data), zlib.crc32(data)) for name, data in files.items())
    pieces = ((frame, files[member.name] if member else b"") for frame, member in _frames(members))
    return b"".join(piece for pair in pieces for piece in pair)


def is_as_packed(stream: BinaryIO, members: Iterable[Member]) -> bool:
    """Whether all that lies around these files is what `pack` puts there."""
    stream.seek(0)
    for frame, member in _frames(members):
        if stream.read(len(frame)) != frame:
            return False
        stream.seek(member.size if member else 0, 1)
    return not stream.read(1)
