import inspect
from dataclasses import replace
from datetime import timedelta

import pytest
from django.test import Client

from agents.models.health import FailedJob
from orprogram.ledger import chain, jobs, purposes
from orprogram.ledger.models import Job, OutgoingMail
from orprogram.programs.models import User
from tests.agents.health.support import failing_job, work
from tests.cast import Team, small_project
from tests.rest import problems
from tests.shell import data, orprogram

ROOT = "/api/v1/programs/SP/failed-jobs/"
KEY = "sk-ant-api03-0123456789abcdefghijklmnop"
OF_THE_INSTALLATION = {"ledger.deliver_mail", "documents.extract_text", "governance.verify"}


def notices(team):
    return team.program.messages.filter(key__startswith="failed-job:")


@pytest.fixture
def minutes(team, days, monkeypatch, settings):
    """Lets minutes pass in which a job that beat asks for is broken, or not."""
    settings.ANTHROPIC_API_KEY, kind = KEY, jobs._kinds["documents.watch"]

    def broken(chain):
        raise OSError(f"Refused {KEY}\nThe row holds a salary")

    def pass_by(count, *, mended=False):
        monkeypatch.setitem(jobs._kinds, kind.name, kind if mended else replace(kind, function=broken))
        for _each in range(count):
            days.traveller.shift(timedelta(minutes=1))
            jobs.request(kind, team.program.chain.name, chain=team.program.chain.name)
            work()

    return pass_by


def test_every_kind_of_job_has_words_and_knows_its_program():
    for name, kind in jobs._kinds.items():
        if not name.startswith("tests."):
            purpose, arguments = purposes.known[name], inspect.signature(kind.function).parameters
            if purpose.model is None:
                assert "chain" in arguments or name in OF_THE_INSTALLATION, name
            else:
                assert purpose.argument in arguments, name
                assert hasattr(purpose.model, purpose.through or "program"), name


def test_a_recurring_job_that_always_fails_is_listed_once_without_secrets_until_it_mends(team, minutes):
    minutes(5)
    assert not FailedJob.objects.exists()
    minutes(4)
    (shown,) = team.api("manager").get(ROOT).json()["results"]
    assert (shown["purpose"], shown["state"]) == ("Watching documents' reviews and deadlines", "waiting")
    page = team.client("manager").get("/programs/SP/background/").content.decode()
    assert "OSError: Refused" in page
    assert "failed 9 times in a row" in page
    assert not [each for each in (KEY, "salary", "raceback") if each in page + str(shown)]
    assert notices(team).get().acknowledged_at is None

    minutes(1, mended=True)
    assert FailedJob.objects.get().state == "mended"
    assert notices(team).get().acknowledged_at


def test_a_discarded_job_that_recurs_is_back_if_it_still_fails_a_day_later(team, minutes, days):
    minutes(6)
    api = team.api("manager")
    assert list(problems(api.post(ROOT + "JOB-001/discard/", {"reason": " "}).json())) == ["reason"]
    assert api.post(ROOT + "JOB-001/discard/", {"reason": "Known"}).json()["state"] == "discarded"
    event = team.program.chain.events.get(action="job.discarded")
    assert (event.actor, event.details["reason"]) == ("@manager", "Known")
    assert "no longer waits" in api.post(ROOT + "JOB-001/retry/").json()["error"]["message"]
    minutes(7)
    assert FailedJob.objects.count() == 1
    days.traveller.shift(timedelta(days=1))
    minutes(1)
    assert [each.state for each in FailedJob.objects.all()] == ["discarded", "waiting"]


def test_jobs_know_their_program_and_those_of_one_kind_bring_one_message(team):
    other = Team(small_project(code="OT", name="Other"))
    first, _second = (
        failing_job("agents.build", key, task_id=team.task(key).pk) for key in ("survey", "plan")
    )
    listed = data("job list --project SP --as manager")["jobs"]
    assert [each["purpose"] for each in listed] == [f"Compiling a deliverable (T-00{n})" for n in (1, 3)]
    assert (notices(team).count(), notices(other).count(), data("job list --project OT")["jobs"]) == (
        1,
        0,
        [],
    )
    assert orprogram("job retry JOB-001 --project OT").status != 0
    assert "Your role does not allow" in orprogram("job list --project SP --as hse").err

    assert team.client("manager").post("/programs/SP/background/JOB-001/retry/").status_code == 302
    first.refresh_from_db()
    assert (first.state, first.attempts, first.failures) == ("pending", 0, 0)
    assert notices(team).get().acknowledged_at is None
    assert data("job discard JOB-002 --project SP --reason Done")["settled_by"] == "Local operator"
    assert notices(team).get().acknowledged_at
    assert Job.objects.get(key="agents.build:plan").state == "failed"


def test_the_installations_own_jobs_go_to_administrators(team):
    root, client = User.objects.create_superuser("root", "root@example.com"), Client()
    client.force_login(root)
    failing_job("governance.verify", week="2026-12-21")
    assert (data("job list")["jobs"], notices(team).count()) == ([], 0)
    assert "The weekly check" in OutgoingMail.objects.get(to="root@example.com").subject
    assert "Only an administrator" in orprogram("job list --installation --as director").err
    assert "See the traceback" in client.get("/background/").content.decode()
    client.post("/background/JOB-001/discard/", {"reason": "Checked by hand"})
    assert chain.installation_chain().events.get(action="job.discarded").actor == "@root"
