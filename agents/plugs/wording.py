from agents.wording.jobs import see_to_wording
from orprogram.ledger.chain import subscribe


def register() -> None:
    for pattern in ("polish.asked", "feedback.received"):
        subscribe(pattern, see_to_wording, every_minute=True)
