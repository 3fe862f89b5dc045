"""Start-up authorisations: one in force, one being signed, and an area that has none."""

from unittest.mock import patch

from agents.specialists.execution.rows import PSSR_SECTIONS
from documents.uploads import Upload
from tests.access.bodies import WHY
from tests.access.lines import CONTROLLER, DIRECTOR, LEAD, MANAGEMENT, MEMBERS, PLANNERS, get, post
from tests.agents.registers.support import csv_of
from tests.authorisations.support import ask, authorise

SIGNERS = DIRECTOR | LEAD
SEE_IT_ALL = MANAGEMENT | CONTROLLER


def furnish(world):
    """No area of this world is ready, which has no bearing on who is let in."""
    team = world.team
    rows = [{"area": area, "section": each} for area in ("Dock", "Yard", "Camp") for each in PSSR_SECTIONS]
    review = team.submit("pssr", Upload("pssr.csv", csv_of("pssr", *rows)), "execution")
    team.approve(review.standing.approval, "hse")
    with patch("governance.actions.authorisations.require_ready"):
        world.name(authorisation=authorise(team, "Dock"), being_signed=ask(team, "Yard", by="operations"))


PAGES = [
    get("authorisations", MEMBERS),
    get("authorisation", MEMBERS, "{authorisation}"),
    get("authorisation", MEMBERS, "{being_signed}"),
    # Those who may ask are told why the area is not ready.
    post("authorisation-request", PLANNERS, "camp").unrecorded(),
    post("authorisation-withdraw", MANAGEMENT | LEAD, "{being_signed}"),
    get("authorisation-revoke", SIGNERS, "{authorisation}"),
    post("authorisation-revoke", SIGNERS, "{authorisation}", **WHY),
    get("authorisation-certificate", MEMBERS, "{authorisation}"),
    post("authorisation-bundle", SEE_IT_ALL, "{authorisation}").giving(200),
]

REST = [
    get("api:authorisation-list", MEMBERS),
    post("api:authorisation-list", PLANNERS, area="Camp").giving(400).unrecorded(),
    get("api:authorisation-detail", MEMBERS, "{authorisation}"),
    post("api:authorisation-withdraw", MANAGEMENT | LEAD, "{being_signed}"),
    post("api:authorisation-revoke", SIGNERS, "{authorisation}", **WHY),
    get("api:authorisation-certificate", MEMBERS, "{authorisation}"),
    post("api:authorisation-bundle", SEE_IT_ALL, "{authorisation}"),
]
