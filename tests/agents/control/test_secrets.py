import json
import logging
from dataclasses import replace
from io import StringIO

import pytest

from orprogram import clock
from orprogram.ledger import files, jobs
from orprogram.ledger.models import Job
from orprogram.ledger.models.links import SignedLink
from orprogram.redaction import redact
from tests.agents.control.support import ECHO, asking, modelled
from tests.standin.actions import Status, UseTool

BODY = "Zm9vYmFy0aBcDeFgHiJkLmNoPqRsTuVwXyZ012345"


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("The key is\n{}.", f"sk-ant-api03-{BODY}"),
        ("{}", f"sk-{BODY}"),
        ("Use {} now", "orp_" + "0a" * 24),
        ("{}", "AKIA" + "AB12" * 4),
        ("Authorization: Bearer {}", BODY),
        ("postgresql://or:{}@db/or", "p@ss"),
        ("https://or.example.com/invitations/{}/", BODY),
        ("-----BEGIN PRIVATE KEY-----\n{}\n-----END PRIVATE KEY-----", BODY),
        ("-----BEGIN RSA PRIVATE KEY-----\n{}", BODY),
        ("DB_PASSWORD={} and so on", "hunter"),
        ('password = "{}"', "two words"),
        ('{{"api_key": "{}"}}', "abc"),
        ("Password: {}", "hunter22"),
    ],
)
def test_well_known_shapes_are_removed_from_text_and_from_json(text, secret):
    text = text.format(secret)

    assert secret not in redact(text)
    assert json.loads(redact(json.dumps([text]))) == [redact(text)]
    assert redact(redact(text)) == redact(text)


@pytest.mark.parametrize(
    "text",
    [
        "300-PU-001, SK-1001-A and SV-001-HSE-LAW-001",
        "The risk-assessment-for-the-2027-start-up and task-0123456789abcdef0123456789",
        "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08.pdf",
        "The bearer responsibilities are set out. Password: ask the control room.",
        "Isolation token: LOTO-2027-001. max_tokens=4000",
        "https://example.com:8443/a?b=c and mailto:ana@example.com",
        "[[fact:workforce.total_fte]] [[count:permits|status=pending]]",
    ],
)
def test_tags_hashes_and_prose_stay(text):
    assert redact(text) == text


def test_the_installations_own_go_by_value_unless_they_are_plain_words(settings, db):
    settings.MAIL_SERVER, settings.LOCAL_MODEL_KEY = {"password": 'my"own-1'}, "postgres"
    link = SignedLink.until(clock.now()).token

    assert redact(f'postgres my"own-1 /rfi/{link}/') == "postgres [removed] /rfi/[removed]/"


@pytest.mark.parametrize("provider", ["anthropic", "local"])
def test_none_reaches_the_model_the_record_or_a_fault(work, standin, provider):
    modelled(work, standin, model_provider=provider)
    leak = f"{standin.key} password=hunter22"
    standin.script(UseTool("echo", text="Hello"), {"text": leak}, Status(400, leak))

    exchange = asking(work, system=(leak,), prompt=leak, tools=(replace(ECHO, run=lambda asked: leak),))

    stored = (files.read(each).decode() for each in (exchange.inputs.pk, exchange.output.pk))
    for text in (json.dumps(standin.calls[-1].body), *stored, exchange.reply.text, str(asking(work).fault)):
        assert ("[removed]" in text, standin.key in text, "hunter22" in text) == (True, False, False)


def test_none_reaches_the_log_or_a_jobs_error(db, monkeypatch):
    def fail():
        raise ValueError(f"redis://:{BODY}@cache")

    (handler,) = (each for each in logging.getLogger().handlers if each.name == "stderr")
    monkeypatch.setattr(handler, "stream", log := StringIO())
    monkeypatch.setitem(jobs._kinds, "leaky", kind := jobs.JobKind("leaky", fail, "default", 0))
    jobs.enqueue(kind, "once")
    jobs.run_due()
    logging.getLogger("any").warning("Sent %s", f"Bearer {BODY}")

    job = Job.objects.get(kind="leaky")
    for text in (log.getvalue(), job.error, job.cause):
        assert ("ValueError: redis://:[removed]@cache" in text, BODY in text) == (True, False)
