from governance.update_jobs import run_communication_plan
from orprogram.ledger.chain import subscribe


def register() -> None:
    for pattern in ("communication_plan.*", "gate.decided"):
        subscribe(pattern, run_communication_plan, every_minute=True)
