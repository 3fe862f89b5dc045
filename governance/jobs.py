from datetime import date

from governance.actions.authorised_areas import keep_authorisations_current
from governance.actions.decisions import keep_request_current
from governance.actions.updates import run_plan
from governance.actions.waivers import escalate_expired_waivers
from governance.actions.weekly_checks import run_weekly_check
from orprogram.ledger import jobs
from orprogram.programs.models import Program

# Events after which a gate may be judged differently. Time alone is covered every minute.
BEARS_ON_A_GATE = (
    "alarm.*",
    "change.*",
    "confirmation.*",
    "document.confirmed",
    "fact.set",
    "gate.*",
    "item.*",
    "program.*",
    "submission.*",
    "task.added",
    "task.cancelled",
    "task.completed",
    "task.edited",
    "task.no_longer_stale",
    "task.turned_stale",
    "vendor_document.*",
    "waiver.*",
)
BEARS_ON_AN_AREA = (*BEARS_ON_A_GATE, "authorisation.*", "register.*")


# After the orchestrator's own jobs, so that it looks once they have settled.
@jobs.job("governance.watch_gates", priority=-1)
def watch_gates(chain: str) -> None:
    if program := Program.objects.filter(chain__name=chain).first():
        escalate_expired_waivers(program)
        keep_request_current(program)


@jobs.job("governance.watch_areas", priority=-1)
def watch_areas(chain: str) -> None:
    if program := Program.objects.filter(chain__name=chain).first():
        keep_authorisations_current(program)


# After the orchestrator's own jobs, so that an update tells of what they have settled.
@jobs.job("governance.run_communication_plan", priority=-1)
def run_communication_plan(chain: str) -> None:
    if program := Program.objects.filter(chain__name=chain).first():
        run_plan(program)


@jobs.job("governance.verify", priority=-2)
def verify(week: str) -> None:
    run_weekly_check(date.fromisoformat(week))
