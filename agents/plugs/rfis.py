from agents.orchestrator import rfis
from communications.queries import rfi_sources
from orprogram.ledger.chain import subscribe


def register() -> None:
    rfi_sources.register("RUN", rfis.from_question)
    rfi_sources.register("CF", rfis.from_conflict)
    subscribe("conflict.*", rfis.ask_the_client)
