from governance.actions.updates import run_plan
from orprogram.ledger import jobs
from orprogram.programs.models import Program


# After the orchestrator's own jobs, so that an update tells of what they have settled.
@jobs.job("governance.run_communication_plan", priority=-1)
def run_communication_plan(chain: str) -> None:
    if program := Program.objects.filter(chain__name=chain).first():
        run_plan(program)
