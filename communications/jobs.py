from communications.actions.stakeholders import link_members
from communications.delivery.forwarding import forward_messages
from orprogram.ledger import jobs
from orprogram.programs.models import Program


@jobs.job("communications.forward", priority=1)
def forward(chain: str) -> None:
    if program := Program.objects.filter(chain__name=chain).first():
        forward_messages(program)


@jobs.job("communications.link_stakeholders")
def link_stakeholders(chain: str) -> None:
    if program := Program.objects.filter(chain__name=chain).first():
        link_members(program)
