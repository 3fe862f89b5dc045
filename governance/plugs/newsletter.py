from governance.actions.newsletters import draft_when_due
from orprogram.ledger.chain import subscribe


def register() -> None:
    subscribe("program.settings_changed", draft_when_due, every_minute=True)
