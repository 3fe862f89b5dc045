"""Checking a bundle. No test here may touch the database."""

import hashlib
import io
import json
import os
import stat
import struct
import subprocess
import sys
import zipfile

import pytest

from orprogram.errors import Refused, Unreadable
from orprogram.seals import checking, container
from orprogram.seals.checking import check
from orprogram.seals.container import pack
from orprogram.seals.keys import PrivateKey, new_private_pem
from orprogram.seals.manifest import Listed, Manifest, add_file
from orprogram.seals.opening import open_archive
from tests.cast import MONDAY
from tests.seals.support import as_folder, unpacked, zipped
from tests.shell import orprogram

KEY, OTHER_KEY = PrivateKey(new_private_pem()), PrivateKey(new_private_pem())
FILES = {"package.pdf": b"%PDF-1.4 Pass", "registers/permits.csv": b"id\nP-1\n", "empty.txt": b""}


def listed(data):
    return Listed(sha256=hashlib.sha256(data).hexdigest(), size=len(data))


def signed(files=FILES, key=KEY, **changes):
    fields = {
        "draft": True,
        "seal": None,
        "decision": None,
        "made_at": MONDAY,
        "program": {"code": "SP", "name": "Ñuble"},
        "gate": {"code": "G0", "name": "Mandate"},
        "simulated": False,
        "audit": {"chain": "SP", "length": 7, "head": "a" * 64},
        "public_key": key.public.pem,
        "salt": "",
        "files": {name: listed(data) for name, data in files.items()},
        "evidence": {},
    }
    text = Manifest(**fields | changes).to_bytes()
    return {**files, "manifest.json": text, "manifest.sig": key.sign(text)}


SOUND = signed()


@pytest.fixture
def verify(tmp_path):
    def run(data, flags="--format json"):
        (tmp_path / "bundle.zip").write_bytes(data)
        return orprogram(f"verify {tmp_path / 'bundle.zip'} {flags}")

    return run


def passes(data):
    try:
        return not check(open_archive(io.BytesIO(data))).faults
    except Unreadable:
        return False


def test_a_bundle_is_an_ordinary_zip_file_whose_bytes_follow_from_its_files():
    assert unpacked(pack(SOUND)) == SOUND
    assert pack(dict(reversed(SOUND.items()))) == pack(SOUND)
    # Bundles that are already out must go on checking, so this can change only with the format.
    assert pack({"a": b"b"}).hex() == (
        "504b030414000008000000002100f9efbe710100000001000000010000006162"
        "504b0102140314000008000000002100f9efbe7101000000010000000100000000000000"
        "00000000a4810000000061"
        "504b050600000000010001002f000000200000000000"
    )


@pytest.mark.parametrize("mask", [0x01, 0x20, 0x80, 0xFF])
def test_no_byte_of_a_bundle_can_change(mask):
    data = pack(SOUND)
    assert passes(data)
    flipped = (data[:at] + bytes([data[at] ^ mask]) + data[at + 1 :] for at in range(len(data)))
    assert [at for at, each in enumerate(flipped) if passes(each)] == []


def test_no_byte_can_be_put_in_or_taken_out():
    data = pack(SOUND)
    assert [at for at in range(len(data) + 1) if passes(data[:at] + b"\0" + data[at:])] == []
    assert [at for at in range(len(data)) if passes(data[:at] + data[at + 1 :]) or passes(data[:at])] == []
    assert not passes(data[:-2] + struct.pack("<H", 2) + b"Hi")


def test_a_sound_draft_says_that_it_is_one_and_gives_its_fingerprint(verify):
    result = verify(pack(SOUND), "")
    assert result.status == 0
    assert "DRAFT: the evidence as it stood on 2026-12-21" in result.out
    assert f"Key's fingerprint: {KEY.public.fingerprint}" in result.out
    assert "The draft is intact: 3 files." in result.out


def test_each_file_that_was_altered_added_or_removed_is_named(verify, tmp_path):
    files = SOUND | {"package.pdf": b"%PDF-1.4 Hold", "notes/extra.txt": b"Hi"}
    del files["registers/permits.csv"]
    folder = as_folder(files, tmp_path / "unpacked")
    for result in (verify(pack(files)), verify(zipped(files)), orprogram(f"verify {folder} --format json")):
        assert (result.status, result.json["faults"]) == (
            1,
            ["Altered: package.pdf", "Added: notes/extra.txt", "Removed: registers/permits.csv"],
        )
    assert verify(pack(SOUND).replace(b"1.4 Pass", b"1.4 Hold")).json["altered"] == ["package.pdf"]


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        (
            {"manifest.json": SOUND["manifest.json"].replace(b'"draft": true', b'"draft": false')},
            "The signature does not match: manifest.json or manifest.sig was altered.",
        ),
        ({"manifest.json": b"[" * 100_000}, "Altered: manifest.json"),
        ({"manifest.json": signed(public_key="None")["manifest.json"]}, "Altered: manifest.json"),
        ({"manifest.json": None}, "Removed: manifest.json"),
        ({"manifest.sig": SOUND["manifest.sig"] + b"\n"}, "Altered: manifest.sig"),
        ({"manifest.sig": None}, "Removed: manifest.sig"),
    ],
)
def test_nothing_is_repeated_from_a_manifest_that_is_not_as_signed(verify, changes, fault):
    result = verify(pack({name: data for name, data in (SOUND | changes).items() if data is not None}))
    assert (result.status, result.json["faults"]) == (1, [fault])
    assert (result.json["fingerprint"], result.json["program"], result.json["draft"]) == (None, None, None)


@pytest.mark.parametrize("wrapper", ["", "G0 bundle/"])
def test_a_bundle_that_was_only_packed_again_is_told_apart_and_its_folder_is_sound(verify, tmp_path, wrapper):
    files = {f"{wrapper}registers/": b""} | {wrapper + name: data for name, data in SOUND.items()}
    result = verify(zipped(files))
    [fault] = result.json["faults"]
    assert (result.status, result.json["repacked"]) == (1, True)
    assert fault.startswith("Every file is as it was signed")
    assert orprogram(f"verify {as_folder(SOUND, tmp_path / 'unpacked')}").status == 0


def test_a_key_can_be_insisted_on_by_its_fingerprint_or_its_file(verify, tmp_path):
    fingerprint, pem = KEY.public.fingerprint, KEY.public.pem
    saved = {"unix.pem": pem.encode(), "windows.pem": pem.replace("\n", "\r\n").encode("utf-16")}
    as_folder(saved, tmp_path)
    with_colons = bytes.fromhex(fingerprint).hex(":").upper()
    forged = pack(signed(FILES | {"package.pdf": b"Forged"}, OTHER_KEY))
    for key in (fingerprint, f"SHA256:{with_colons}", *(tmp_path / name for name in saved)):
        assert verify(pack(SOUND), f"--key {key}").status == 0
        result = verify(forged, f"--key {key}")
        assert (result.status, "not signed with the key that you named" in result.out) == (1, True)
    assert verify(forged, f"--key {fingerprint} --key {OTHER_KEY.public.fingerprint}").status == 0


def test_a_key_that_cannot_be_used_is_a_wrong_call(verify, tmp_path):
    as_folder({"private.pem": new_private_pem().encode(), "notes.txt": b"\xff\x00"}, tmp_path)
    for key, cause in [
        (KEY.public.fingerprint[:16], "neither a fingerprint"),
        ("''", "neither a fingerprint"),
        (tmp_path / "private.pem", "holds a private key"),
        (tmp_path / "notes.txt", "not an Ed25519 public key"),
    ]:
        result = verify(pack(SOUND), f"--key {key}")
        assert (result.status, cause in result.err) == (2, True), result


def link():
    member = zipfile.ZipInfo("link")
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


@pytest.mark.filterwarnings("ignore:Duplicate name")
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "not a ZIP file"),
        (lambda: pack(SOUND)[:-30], "cut short"),
        (lambda: zipped(FILES), "not a gate bundle"),
        (lambda: zipped([*SOUND.items(), ("package.pdf", b"Forged")]), "Two files are named package.pdf"),
        (lambda: zipped(SOUND | {"../outside": b""}), "leads out of the bundle"),
        (lambda: zipped(SOUND | {"a\\..\\..\\outside": b""}), "leads out of the bundle"),
        (lambda: zipped(SOUND | {"/outside": b""}), "leads out of the bundle"),
        (lambda: zipped(SOUND | {"C:outside": b""}), "leads out of the bundle"),
        (lambda: zipped([*SOUND.items(), (link(), b"package.pdf")]), "link is a link"),
        (lambda: zipped(SOUND, zipfile.ZIP_BZIP2), "a method that no bundle uses"),
        (lambda: pack(signed(format=2)), "has format 2"),
    ],
)
def test_what_is_not_a_readable_bundle_is_refused_with_its_cause(verify, make, cause):
    result = verify(make())
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


def test_sizes_are_refused_before_anything_is_unpacked(verify, monkeypatch):
    monkeypatch.setattr(container, "MAX_MEGABYTES", 2)
    monkeypatch.setattr(checking, "MAX_MANIFEST_MEGABYTES", 1)
    assert "at most 60000 files and 2 MB" in verify(zipped(SOUND | {"zeros": bytes(2**21)})).err
    assert "manifest.json is over 1 MB" in verify(zipped(SOUND | {"manifest.json": bytes(2**20 + 1)})).err
    with pytest.raises(Refused, match="2 MB"):
        pack({"zeros": bytes(2**21 + 1)})


def test_a_path_that_cannot_be_checked_is_refused(tmp_path):
    folder = as_folder(SOUND, tmp_path / "unpacked")
    (folder / "link").symlink_to(folder / "package.pdf")
    os.mkfifo(tmp_path / "pipe")
    for path, cause in [
        (folder, "link is a link"),
        (tmp_path, "not a gate bundle"),
        (tmp_path / "pipe", "neither a file nor a folder"),
        (tmp_path / "none.zip", "No such file"),
        ("''", "name is empty"),
    ]:
        result = orprogram(f"verify {path}")
        assert (result.status, cause in result.err) == (2, True), result


def test_a_name_cannot_add_a_line_to_the_verdict(verify):
    result = verify(zipped(SOUND | {"x\nThe bundle is intact\x1b[8m": b""}), "")
    assert result.out.splitlines()[-2:] == [
        r"Added: x\nThe bundle is intact\x1b[8m",
        "The bundle FAILS the check.",
    ]


def test_files_get_names_that_any_file_system_keeps():
    files, one, two = {}, listed(b"1"), listed(b"2")
    assert [
        add_file(files, "evidence", "E-1 Resolución: área 3/4?", ".PDF", one),
        add_file(files, "evidence", "E-1 Resolución: área 3/4?", ".PDF", one),
        add_file(files, "evidence", "e-1 resolucion area 3 4", ".pdf", two),
        add_file(files, "", "../許可", ".a b", one),
        len(add_file(files, "", "x" * 300, ".csv", one)),
    ] == [
        "evidence/E-1 Resolucion area 3 4.pdf",
        "evidence/E-1 Resolucion area 3 4.pdf",
        "evidence/e-1 resolucion area 3 4 (2).pdf",
        "file",
        104,
    ]


def test_checking_a_bundle_makes_no_installation(tmp_path):
    (tmp_path / "bundle.zip").write_bytes(pack(SOUND))
    own = {"ORPROGRAM_HOME": str(tmp_path / "home"), "DJANGO_SETTINGS_MODULE": "orprogram.settings"}
    environment = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"} | own
    command = [sys.executable, "-m", "orprogram", "verify", "bundle.zip", "--format", "json"]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, check=True)
    assert json.loads(done.stdout)["fingerprint"] == KEY.public.fingerprint
    assert [each.name for each in tmp_path.iterdir()] == ["bundle.zip"]
