"""kill -9, again and again, while a program runs in real processes."""

import json
import threading
from contextlib import suppress
from http.client import HTTPException
from itertools import pairwise

import pytest
import yaml

from tests.installation import wait_until
from tests.paths import REGISTERS

REPORTS = 30

COUNT = """
import json
from django.db.models import Count
from agents.models import Acceptance
from documents.models import Revision
from orprogram.ledger.models import AuditEvent, Job
from orprogram.work.models import Comment, Message
print(json.dumps({
    "acceptances": sorted(Acceptance.objects.values_list("submission__task__key", flat=True)),
    "revisions": Revision.objects.count(),
    "accepted_events": AuditEvent.objects.filter(action="submission.accepted").count(),
    "assignments": Message.objects.filter(key__startswith="assignment:").count(),
    "comments": list(Comment.objects.values_list("text", flat=True)),
    "failed_jobs": list(Job.objects.exclude(error="").values_list("error", flat=True)),
}))
"""


def chain_of_reports():
    """Each is released, compiled and accepted by the worker alone, once the one before it has been."""
    keys = ["filings", *(f"report{number:02}" for number in range(REPORTS))]
    tasks = [{"key": "filings", "type": "filings", "duration_days": 1}] + [
        {"key": key, "type": "filings_status", "duration_days": 1, "depends_on": [before]}
        for before, key in pairwise(keys)
    ]
    timeline, gates = {"or_start": "2026-01-05"}, [{"gate": "G1", "target_date": "2099-01-05"}]
    project = {"name": "Kill", "code": "K", "template": "none", "timeline": timeline, "gates": gates}
    return keys, {"project": project | {"tasks": tasks}}


@pytest.mark.slow
def test_killing_every_process_loses_nothing_and_repeats_no_acceptance(installation, tmp_path):
    keys, config = chain_of_reports()
    (tmp_path / "program.yaml").write_text(yaml.safe_dump(config))
    installation.run("user", "create", "ana", "--admin")
    installation.run("start", "--config", tmp_path / "program.yaml")
    token = installation.json("token", "create", "--user", "ana")["token"]
    acknowledged = []

    def completed():
        return len(installation.api(token, "programs/K/tasks/?status=completed")["results"])

    def comment_until_killed():
        with suppress(OSError, HTTPException, ValueError):
            for _ in range(200):
                text = f"Comment {len(acknowledged)}"
                installation.api(token, "programs/K/tasks/T-001/comments/", {"text": text})
                acknowledged.append(text)

    installation.start()
    installation.wait_for_a_worker()
    installation.run("submit", REGISTERS / "filings.csv", "--type", "filings")
    seen_at_kills = []
    for _ in range(3):
        writer = threading.Thread(target=comment_until_killed)
        writer.start()
        before = completed()
        wait_until(lambda before=before: completed() >= min(before + 3, len(keys)), "the program moves on")
        seen_at_kills.append(completed())
        installation.kill()
        writer.join()
        installation.start()
    wait_until(lambda: completed() == len(keys), "the program finishes")
    installation.kill()

    assert seen_at_kills[0] < len(keys), "The program had finished before it was killed"
    counts = json.loads(installation.run("shell", "--verbosity", "0", "--command", COUNT))
    assert counts["acceptances"] == sorted(keys)
    assert counts["revisions"] == counts["accepted_events"] == counts["assignments"] == len(keys)
    assert acknowledged
    assert set(acknowledged) <= set(counts["comments"])
    assert counts["failed_jobs"] == []
    assert installation.json("verify")["intact"]
