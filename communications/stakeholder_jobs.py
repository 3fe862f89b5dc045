from communications.actions.stakeholders import link_members
from orprogram.ledger import jobs
from orprogram.programs.models import Program


@jobs.job("communications.link_stakeholders")
def link_stakeholders(chain: str) -> None:
    if program := Program.objects.filter(chain__name=chain).first():
        link_members(program)
