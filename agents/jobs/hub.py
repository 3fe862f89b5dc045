from django.db.models import Q

from agents.actions.claims import follow_claims
from agents.models.hub import Claim
from orprogram.ledger import jobs
from orprogram.ledger.chain import subscribe


@jobs.job("agents.follow_claims")
def see_to_claims(chain: str) -> None:
    open_ones = Claim.objects.filter(Q(state=Claim.State.HELD) | Q(awaits_verdict=True))
    if claim := open_ones.filter(program__chain__name=chain).first():
        follow_claims(claim.program)


def subscribe_all() -> None:
    for pattern in ("submission.accepted", "submission.returned", "task.cancelled", "drafting.cancelled"):
        subscribe(pattern, see_to_claims, every_minute=True)
