import stat
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from orprogram import environment
from orprogram.errors import Refused
from orprogram.ledger import signing
from orprogram.seals.keys import PrivateKey, new_private_pem


@pytest.fixture(autouse=True)
def home(settings, tmp_path):
    settings.HOME = tmp_path / "home"
    return settings.HOME


def test_the_key_is_made_on_first_need_for_its_owner_alone(home):
    assert (signing.current_fingerprint(), home.exists()) == (None, False)
    key = signing.signing_key().public
    assert stat.S_IMODE((home / "seal-key.pem").stat().st_mode) == 0o600
    assert signing.signing_key().public == key
    assert signing.earlier_fingerprints() == {key.fingerprint}


def test_two_that_make_the_key_at_once_use_the_same_one(monkeypatch):
    both_found_none = threading.Barrier(2)

    def make():
        both_found_none.wait(30)
        return new_private_pem()

    monkeypatch.setattr(signing, "new_private_pem", make)
    with ThreadPoolExecutor(2) as pool:
        keys = set(pool.map(lambda _each: signing.signing_key().public.fingerprint, range(2)))
    assert keys == {signing.current_fingerprint()}


@pytest.mark.parametrize(
    "content", [b"", b"\xff\xfe", new_private_pem()[:60].encode()], ids=["empty", "not text", "cut short"]
)
def test_a_damaged_key_is_never_replaced_silently(home, content):
    home.mkdir()
    (home / "seal-key.pem").write_bytes(content)
    with pytest.raises(Refused, match=r"seal-key\.pem .* Restore it"):
        signing.signing_key()
    assert (home / "seal-key.pem").read_bytes() == content


def test_the_operators_key_is_taken_whole_or_as_its_middle_line(monkeypatch, settings, home):
    pem = new_private_pem()
    for given in (pem, pem.replace("\n", " "), pem.splitlines()[1]):
        monkeypatch.setenv("ORPROGRAM_SEAL_KEY", given)
        settings.SEAL_KEY = environment.seal_key()
        assert signing.signing_key().public == PrivateKey(pem).public
    assert not (home / "seal-key.pem").exists()


def test_a_wrong_setting_stops_the_start_without_showing_it(monkeypatch):
    monkeypatch.setenv("ORPROGRAM_SEAL_KEY", "hunter2")
    with pytest.raises(ImproperlyConfigured, match="openssl genpkey") as refusal:
        environment.seal_key()
    assert "hunter2" not in str(refusal.value)
    monkeypatch.setenv("KEYS", f"{'A' * 64}, {'b' * 64}")
    assert environment.fingerprints("KEYS") == ["a" * 64, "b" * 64]
    monkeypatch.setenv("KEYS", "abc")
    with pytest.raises(ImproperlyConfigured, match="64 hex digits"):
        environment.fingerprints("KEYS")
