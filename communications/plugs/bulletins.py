from communications.bulletin_approval import BulletinApproval
from orprogram.work import approval_kinds


def register() -> None:
    approval_kinds.register(BulletinApproval())
