from governance.actions.breaches import answer_breaches
from governance.actions.snapshots import take_snapshot
from governance.queries.records import Records
from governance.queries.scorecard import scorecard_of
from orprogram.ledger import jobs
from orprogram.ledger.chain import subscribe
from orprogram.programs.models import Program

# What people do to a KPI is answered at once. Any other breach waits for the next snapshot.
BEARS_ON_A_BREACH = ("kpi.reading_entered", "kpi.switched_*", "kpi.target_*")


# After the orchestrator's own jobs, so that it reads what they have settled.
@jobs.job("governance.take_snapshot", priority=-1)
def snapshot(chain: str) -> None:
    if program := Program.objects.filter(chain__name=chain).first():
        take_snapshot(program)


@jobs.job("governance.watch_kpis", priority=-1)
def watch(chain: str) -> None:
    records = Records(Program.objects.get(chain__name=chain))
    answer_breaches(records, scorecard_of(records, criteria=False))


def plug_in() -> None:
    subscribe("kpi.added", snapshot, every_minute=True)
    for pattern in BEARS_ON_A_BREACH:
        subscribe(pattern, watch)
