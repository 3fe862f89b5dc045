from communications.actions.rfi_chasing import chase
from communications.rfi_approval import RfiApproval
from communications.rfi_searching import RfiSource
from orprogram.ledger.chain import subscribe
from orprogram.search import index
from orprogram.work import approval_kinds


def register() -> None:
    approval_kinds.register(RfiApproval())
    index.register(RfiSource())
    subscribe("program.settings_changed", chase, every_minute=True)
