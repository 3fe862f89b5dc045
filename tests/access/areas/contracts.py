"""A specialist's contract, its versions and its amendments."""

from datetime import timedelta

from agents.actions.contract_versions import try_version
from tests.access.bodies import WHY
from tests.access.lines import LEAD, MANAGEMENT, MEMBERS, WORKERS, get, post
from tests.agents.contracts.support import drafted, proposed, published

DRAFTERS = MANAGEMENT | LEAD
FIRST, TESTED = ("operations", "1"), ("operations", "3")
CLAUSE = {"text": "in due course", "tier": 2, **WHY}


def furnish(world):
    team = world.team
    published(team)
    try_version(drafted(team, change="relax", rule="MARKUP"), actor=team.manager)
    amendment = proposed(team, change="relax", rule="FILLER")
    world.name(amendment=amendment, amendment_approval=amendment.approval)
    world.names["deferral_day"] = str(team.program.today() + timedelta(30))


PAGES = [
    get("agent-contract", MEMBERS, "operations"),
    get("agent-contract-version", MEMBERS, *TESTED),
    post("agent-contract-test", DRAFTERS, *TESTED),
    post("agent-contract-publish", MANAGEMENT, *TESTED),
    get("agent-contract-roll-back", MANAGEMENT, *FIRST),
    post("agent-contract-roll-back", MANAGEMENT, *FIRST, **WHY),
    get("agent-contract-discard", MANAGEMENT, *TESTED),
    post("agent-contract-discard", MANAGEMENT, *TESTED, **WHY),
    get("amendment-propose", DRAFTERS, "operations", "forbid"),
    post("amendment-propose", DRAFTERS, "operations", "forbid", **CLAUSE),
    get("amendment", MEMBERS, "{amendment}"),
    get("approval", MEMBERS, "{amendment_approval}"),
    get("amendment-defer", MANAGEMENT, "{amendment}"),
    post("amendment-defer", MANAGEMENT, "{amendment}", until="{deferral_day}"),
]

REST = [
    get("api:agent-contract", MEMBERS, "operations"),
    get("api:agent-contract-list", MEMBERS, "operations"),
    get("api:agent-contract-detail", MEMBERS, *TESTED),
    post("api:agent-contract-test", DRAFTERS, *TESTED),
    post("api:agent-contract-publish", MANAGEMENT, *TESTED),
    post("api:agent-contract-roll-back", MANAGEMENT, *FIRST, **WHY),
    post("api:agent-contract-discard", MANAGEMENT, *TESTED, **WHY),
    get("api:amendment-list", MEMBERS),
    post("api:amendment-list", DRAFTERS, specialist="operations", change="forbid", **CLAUSE),
    get("api:amendment-detail", MEMBERS, "{amendment}"),
    post("api:amendment-defer", MANAGEMENT, "{amendment}", until="{deferral_day}"),
    post("api:task-report-rule", WORKERS, "{task}", rule="SOURCE", why="The figure is in no record."),
]
