"""A specialist that goes quiet, and a run that nobody is working on."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from orprogram.ledger import jobs
from orprogram.ledger.models import Job
from tests.agents.drafting.support import configure, one_task, outcomes, run_of
from tests.agents.health.support import Processes, told
from tests.standin import author
from tests.standin.server import Silence


def test_a_model_that_says_nothing_is_hung_up_on_and_asked_again(drafting, standin, settings, days):
    settings.MODEL_SILENCE_SECONDS = 0.3
    standin.script(Silence(midway=True))
    assert [outcome for _piece, _stage, outcome in outcomes(run_of(drafting))] == ["fault"]
    settings.MODEL_SILENCE_SECONDS = standin.silence_seconds
    days.pass_by(minutes=1)
    assert run_of(drafting).state == "submitted"


@pytest.mark.django_db(transaction=True)
def test_a_run_that_hangs_past_its_limits_is_reported_once(days, standin, settings):
    settings.MODEL_SILENCE_SECONDS = 300
    team = configure(one_task(), standin, attempt_minutes=4, split_minutes=5, silent_run_minutes=1)
    asked, may_answer = threading.Event(), threading.Event()

    def hang(call):
        asked.set()
        may_answer.wait(120)
        return author.sound(call)

    def work():
        try:
            jobs.run_due()
        finally:
            connection.close()

    standin.script(hang)
    with ThreadPoolExecutor(1) as pool:
        processes, working = Processes(days), pool.submit(work)
        try:
            assert asked.wait(120)
            processes.run_for(6)
            assert told(team) == []
            processes.run_for(4)
            assert told(team) == ["RUN-001 is silent"]
        finally:
            may_answer.set()
        working.result()
    processes.run_for(1)
    assert told(team)[1:] == ["Over: RUN-001 is silent"]


def test_a_run_whose_job_is_lost_is_reported_and_given_another(drafting, days):
    jobs.run_due(jobs.DEFAULT_QUEUE)
    assert Job.objects.filter(kind="agents.draft").update(state="done") == 1
    days.pass_by(minutes=1)
    assert run_of(drafting).state == "running"

    processes = Processes(days)
    processes.run_for(4)
    assert "had lost its job" in drafting.program.stalls.get().what
    assert run_of(drafting).state == "submitted"
    processes.run_for(1)
    assert told(drafting) == ["RUN-001 is silent", "Over: RUN-001 is silent"]
