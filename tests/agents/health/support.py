import logging
from datetime import timedelta

from orprogram import clock
from orprogram.ledger import jobs, pulse
from orprogram.ledger.models import Job, Worker

QUEUES = ["default", "model", "outgoing"]


def failing_job(kind="agents.reconcile", key="stuck", **arguments):
    """A real kind of job, with an argument that it does not take, run until it is given up."""
    job = Job.objects.create(
        key=f"{kind}:{key}",
        kind=kind,
        queue="nobody's",
        arguments={**arguments, "unknown": 1},
        run_at=clock.now(),
    )
    for _each in range(jobs.MAX_ATTEMPTS):
        Job.objects.filter(pk=job.pk).update(run_at=clock.now())
        work(job.queue)
    return job


def work(queue=None):
    logging.disable(logging.ERROR)
    try:
        jobs.run_due(queue)
    finally:
        logging.disable(logging.NOTSET)


def furnish_failed_jobs(program):
    """Their errors are cleared, since `run_jobs` takes any for a test's own."""
    failing_job(chain=program.chain.name)
    failing_job("governance.verify", week="2026-12-21")
    Job.objects.filter(queue="nobody's").update(error="")


def told(team):
    messages = team.program.messages.filter(key__startswith="stall").order_by("pk")
    assert all(each.recipients.get().address == "manager" for each in messages)
    return [each.subject for each in messages]


class Processes:
    """Heartbeats as the processes write them, and the watch that one of them keeps."""

    def __init__(self, days, **workers):
        self.days, self.workers, self.beat = days, workers or {"one": QUEUES}, True
        self.watchers = [pulse.Watcher()]

    def run_for(self, minutes):
        for _each in range(minutes):
            self.days.traveller.shift(timedelta(minutes=1))
            for name, queues in self.workers.items():
                Worker.objects.update_or_create(
                    name=name, defaults={"seen_at": clock.real_now(), "queues": queues}
                )
            if self.beat:
                pulse.note_beat()
            for watcher in self.watchers:
                watcher.look_if_due()
