"""Peer reviews, rescoping and trust."""

from tests.access.lines import ASSETS_LEAD, LEAD, MANAGEMENT, MEMBERS, PLANNERS, get, post
from tests.agents.reviews.cases import accepted_on_trust, asked_of_a_lead, presumed_wrong, written

WHY = {"reason": "It leaves out the night shift."}
SCOPE = WHY | {"description": "Days and nights."}
VERDICT = {"comment": "It leaves out the night shift.", "unmet": 1}


def furnish(world):
    team, draft = world.team, world.program.runs.get(number=world.names["handed_in"]).submission
    world.name(
        unreviewed=written(team, "To be reviewed"),
        peer_review=asked_of_a_lead(team, written(team, "Under review")),
        twice_returned=presumed_wrong(team, written(team, "To be rescoped")),
        on_trust=accepted_on_trust(draft),
    )


PAGES = [
    post("submission-review", PLANNERS, "{unreviewed}"),
    get("peer-review-give", ASSETS_LEAD, "{peer_review}"),
    post("peer-review-give", ASSETS_LEAD, "{peer_review}", **VERDICT),
    get("submission-send-back", MANAGEMENT | LEAD, "{on_trust}"),
    post("submission-send-back", MANAGEMENT | LEAD, "{on_trust}", **WHY),
    get("task-rescope", MANAGEMENT, "{twice_returned}"),
    post("task-rescope", MANAGEMENT, "{twice_returned}", **SCOPE),
]

REST = [
    get("api:peer-review-list", MEMBERS),
    get("api:peer-review-detail", MEMBERS, "{peer_review}"),
    post("api:peer-review-give", ASSETS_LEAD, "{peer_review}", **VERDICT),
    post("api:submission-review", PLANNERS, "{unreviewed}"),
    post("api:submission-send-back", MANAGEMENT | LEAD, "{on_trust}", **WHY),
    post("api:task-rescope", MANAGEMENT, "{twice_returned}", **SCOPE),
    get("api:specialist-trust", MEMBERS, "operations"),
]
