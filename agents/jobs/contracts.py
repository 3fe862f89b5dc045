from agents.actions import amendments
from orprogram.ledger import jobs
from orprogram.ledger.chain import subscribe
from orprogram.programs.models import Program

# A run's findings are looked at once it has come to rest, and not after each attempt.
MAY_RECUR = ("run.handed_in", "run.escalated", "run.asked", "submission.returned", "task.struggled")


@jobs.job("agents.learn")
def learn(chain: str) -> None:
    if program := Program.objects.filter(chain__name=chain).first():
        amendments.learn_from_recurrence(program)


@jobs.job("agents.deferred_amendments")
def see_to_deferred(chain: str) -> None:
    if program := Program.objects.filter(chain__name=chain).first():
        amendments.bring_back_deferred(program)


def subscribe_all() -> None:
    for pattern in MAY_RECUR:
        subscribe(pattern, learn)
    subscribe("amendment.deferred", see_to_deferred, every_minute=True)
