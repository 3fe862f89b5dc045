from communications.stakeholder_jobs import link_stakeholders
from communications.stakeholder_searching import StakeholderSource
from orprogram.ledger.chain import subscribe
from orprogram.search import index


def register() -> None:
    index.register(StakeholderSource())
    subscribe("member.added", link_stakeholders)
