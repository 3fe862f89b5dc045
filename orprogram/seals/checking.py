"""Whether a bundle is what its key signed."""

import hashlib
import zlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from orprogram.errors import Unreadable
from orprogram.seals import container
from orprogram.seals.keys import SIGNATURE_BYTES, PublicKey
from orprogram.seals.manifest import MANIFEST, SIGNATURE, Listed, Manifest, read_manifest
from orprogram.seals.opening import Damaged, Entry, Opened, printable

MAX_MANIFEST_MEGABYTES = 200


@dataclass
class Verdict:
    # Unless it is `signed`, nothing that the manifest says can be believed.
    manifest: Manifest | None = None
    manifest_sha256: str | None = None
    key: PublicKey | None = None
    signed: bool = False
    wrong_key: bool = False
    altered: list[str] = field(default_factory=list)
    added: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    # Every file is as it was signed, and the ZIP file around them is another.
    repacked: bool = False

    @property
    def faults(self) -> list[str]:
        return list(self._faults())

    def _faults(self) -> Iterator[str]:
        if not self.signed and {MANIFEST, SIGNATURE}.isdisjoint([*self.altered, *self.removed]):
            words = {"manifest": MANIFEST, "signature": SIGNATURE}
            yield _("The signature does not match: %(manifest)s or %(signature)s was altered.") % words
        if self.wrong_key:
            yield _("It was not signed with the key that you named.")
        for wording, names in (
            (_("Altered: %(name)s"), self.altered),
            (_("Added: %(name)s"), self.added),
            (_("Removed: %(name)s"), self.removed),
        ):
            yield from (wording % {"name": printable(name)} for name in sorted(names))
        if self.repacked:
            yield _(
                "Every file is as it was signed, but the ZIP file is not the original: it was packed again, "
                "or changed outside its files. Unpack it, and check the folder."
            )


class _Check:
    def __init__(self, bundle: Opened) -> None:
        self.bundle, self.verdict = bundle, Verdict()
        self.members: list[container.Member] = []

    def entry(self, name: str) -> Entry | None:
        if name not in self.bundle.entries:
            self.verdict.removed.append(name)
        return self.bundle.entries.get(name)

    def whole(self, name: str, most: int) -> bytes | None:
        if (entry := self.entry(name)) is None:
            return None
        try:
            data = b"".join(entry.pieces()) if entry.size <= most else None
        except Damaged:
            data = None
        if data is None:
            self.verdict.altered.append(name)
        else:
            self.members.append(container.Member(name, len(data), zlib.crc32(data)))
        return data

    def matches(self, name: str, entry: Entry, listed: Listed) -> bool:
        if entry.size != listed.size:
            return False
        digest, crc = hashlib.sha256(), 0
        try:
            for piece in entry.pieces():
                digest.update(piece)
                crc = zlib.crc32(piece, crc)
        except Damaged:
            return False
        self.members.append(container.Member(name, entry.size, crc))
        return digest.hexdigest() == listed.sha256

    def read_manifest(self) -> None:
        verdict, most = self.verdict, MAX_MANIFEST_MEGABYTES * container.MEGABYTE
        if MANIFEST in self.bundle.entries and self.bundle.entries[MANIFEST].size > most:
            words = {"name": MANIFEST, "limit": MAX_MANIFEST_MEGABYTES}
            raise Unreadable(_("%(name)s is over %(limit)d MB.") % words)
        text, signature = self.whole(MANIFEST, most), self.whole(SIGNATURE, SIGNATURE_BYTES)
        if text is None:
            return
        verdict.manifest, verdict.manifest_sha256 = read_manifest(text), hashlib.sha256(text).hexdigest()
        verdict.key = key_of(verdict.manifest) if verdict.manifest else None
        if verdict.key is None:
            verdict.altered.append(MANIFEST)
        elif signature is not None:
            verdict.signed = verdict.key.signed(text, signature)

    def compare(self, manifest: Manifest) -> None:
        for name, listed in manifest.files.items():
            if (entry := self.entry(name)) and not self.matches(name, entry, listed):
                self.verdict.altered.append(name)
        self.verdict.added = sorted(self.bundle.entries.keys() - {MANIFEST, SIGNATURE, *manifest.files})


def key_of(manifest: Manifest) -> PublicKey | None:
    try:
        return PublicKey.read(manifest.public_key)
    except Unreadable:
        return None


def check(bundle: Opened, fingerprints: Collection[str] = ()) -> Verdict:
    """With `fingerprints`, the key must be one of those."""
    checking = _Check(bundle)
    checking.read_manifest()
    verdict = checking.verdict
    if verdict.manifest:
        checking.compare(verdict.manifest)
    if bundle.archive and not verdict.faults:
        verdict.repacked = not container.is_as_packed(bundle.archive, checking.members)
    if fingerprints and verdict.key:
        verdict.wrong_key = verdict.key.fingerprint not in fingerprints
    return verdict
