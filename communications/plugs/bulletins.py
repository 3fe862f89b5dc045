from communications import polishable
from communications.bulletin_kinds import BulletinApproval, PolishableBulletin
from communications.polishable_rfi import PolishableRfi
from orprogram.work import approval_kinds


def register() -> None:
    approval_kinds.register(BulletinApproval())
    polishable.register(PolishableBulletin())
    polishable.register(PolishableRfi())
