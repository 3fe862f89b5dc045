from communications.stakeholder_jobs import link_stakeholders
from orprogram.ledger.chain import subscribe


def register() -> None:
    subscribe("member.added", link_stakeholders)
