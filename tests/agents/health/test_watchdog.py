from datetime import timedelta

from orprogram import clock
from orprogram.celery import app
from orprogram.ledger import pulse, worker
from orprogram.ledger.beat import Scheduler
from orprogram.ledger.models import Job, Worker
from tests.agents.health.support import QUEUES, Processes, told
from tests.rest import Rest
from tests.shell import orprogram

BANNER = "Background work has stood still"


def page(team):
    return team.client("viewer").get("/programs/SP/specialists/").content.decode()


def waiting_job(queue):
    return Job.objects.create(key="waits", kind="agents.draft", queue=queue, run_at=clock.now())


def test_a_silent_worker_is_told_of_once_however_many_watch_and_again_when_it_is_back(team, days):
    processes = Processes(days, one=QUEUES, two=QUEUES)
    processes.watchers.append(pulse.Watcher())
    processes.run_for(4)
    del processes.workers["two"]
    processes.run_for(3)
    assert told(team) == []
    processes.run_for(10)
    assert told(team) == ["The worker two is silent"]
    assert (
        "The worker two has been silent for 13 minutes"
        in team.client("manager").get("/programs/SP/background/").content.decode()
    )

    processes.workers["two"] = QUEUES
    processes.run_for(2)
    assert told(team)[1:] == ["Over: The worker two is silent"]
    del processes.workers["two"]
    processes.run_for(5)
    assert len(told(team)) == 3
    stalls = Rest.of(team, "manager").rows("stalls/")
    assert [(each["name"], bool(each["ended_at"])) for each in stalls] == [("two", True), ("two", False)]


def test_a_worker_notices_a_silent_beat(team, days):
    processes = Processes(days)
    processes.run_for(4)
    processes.beat = False
    processes.run_for(6)
    processes.beat = True
    processes.run_for(1)
    assert told(team) == ["Beat is silent", "Over: Beat is silent"]


def test_beat_notices_when_the_last_worker_dies_and_every_page_says_so(team, days):
    scheduler = Scheduler(app, lazy=True)
    worker.sweep()
    assert (Worker.objects.get().queues, BANNER in page(team)) == (QUEUES, False)
    for _minute in range(5):
        days.traveller.shift(timedelta(minutes=1))
        scheduler.keep_watch()
    assert told(team) == [f"The worker {Worker.objects.get()} is silent"]
    assert BANNER in page(team)


def test_a_queue_that_nobody_serves_is_an_alarm_only_once_work_waits_there(team, days):
    processes = Processes(days, one=["default"])
    processes.run_for(6)
    assert told(team) == []
    waiting_job("model")
    processes.run_for(6)
    processes.workers["two"] = ["model"]
    processes.run_for(1)
    assert told(team) == ["No worker serves the queue “model”", "Over: No worker serves the queue “model”"]


def test_a_clean_stop_is_no_alarm(team, days, monkeypatch):
    monkeypatch.setattr(worker, "_stopping", worker.threading.Event())
    processes = Processes(days)
    worker.sweep()
    processes.run_for(1)
    worker.stop_sweeping()
    processes.run_for(8)
    assert told(team) == []


def test_a_night_off_is_no_alarm_though_one_process_wakes_before_the_others(team, days):
    processes = Processes(days, one=QUEUES, two=QUEUES)
    processes.run_for(4)
    days.traveller.shift(timedelta(hours=12))
    processes.watchers.append(pulse.Watcher())
    processes.workers, processes.beat = {"one": QUEUES}, False
    processes.run_for(2)
    processes.workers["two"], processes.beat = QUEUES, True
    processes.run_for(6)
    assert told(team) == []


def test_commands_alone_are_no_alarm_but_a_production_site_with_no_worker_is(team, days, settings):
    settings.EMBEDDED = True
    waiting_job("model")
    days.traveller.shift(timedelta(hours=12))
    assert orprogram("specialist list").status == 0
    assert (told(team), pulse.silences(), BANNER in page(team)) == ([], [], False)
    settings.EMBEDDED = False
    assert BANNER in page(team)


def test_the_watch_costs_a_sweep_nothing_and_a_quiet_look_little(team, days, django_assert_num_queries):
    processes = Processes(days)
    processes.run_for(4)
    (watcher,) = processes.watchers
    with django_assert_num_queries(0):
        for _second in range(29):
            days.traveller.shift(timedelta(seconds=1))
            watcher.look_if_due()
    days.traveller.shift(timedelta(seconds=1))
    with django_assert_num_queries(7):
        watcher.look_if_due()
