"""The matrix, the rows behind it, burn-downs, the skyline and turnover dossiers."""

from documents.uploads import Upload
from tests.access.lines import MEMBERS, get
from tests.agents.registers.support import csv_of


def furnish(world):
    systems = csv_of("systems", {"code": "D-1", "area": "Dock"})
    submission = world.team.submit("systems", Upload("systems.csv", systems), "execution")
    assert submission.standing.state == "accepted", submission.findings


PAGES = [
    get("start-up", MEMBERS),
    get("area", MEMBERS, "dock"),
    get("area-criterion", MEMBERS, "dock", "people"),
    get("unplaced-rows", MEMBERS),
    get("burn-down", MEMBERS, export="csv"),
    get("systems", MEMBERS),
    get("system", MEMBERS, "D-1"),
]

REST = [
    get("api:area-list", MEMBERS),
    get("api:area-detail", MEMBERS, "dock"),
    get("api:area-rows", MEMBERS, "dock", "contracts"),
    get("api:unplaced-rows", MEMBERS),
    get("api:burn-downs", MEMBERS),
    get("api:skyline", MEMBERS),
    get("api:system-list", MEMBERS),
    get("api:system-detail", MEMBERS, "D-1"),
    get("api:system-dossier", MEMBERS, "D-1"),
]
