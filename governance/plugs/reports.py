from governance.actions.report_schedule import keep_the_schedule
from orprogram.ledger.chain import subscribe


def plug_in() -> None:
    for pattern in ("program.created", "program.settings_changed"):
        subscribe(pattern, keep_the_schedule, every_minute=True)
