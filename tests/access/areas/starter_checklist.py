"""The starter checklist, which needs a plant with an area."""

from tests.access.lines import KEEPERS, MEMBERS, get, post
from tests.cast import as_upload


def furnish(world):
    world.team.submit("systems", as_upload([{"code": "S-1", "area": "Mill"}]), "execution")


PAGES = [
    get("checklist-starter", MEMBERS),
    post("checklist-starter", KEEPERS, areas=["mill"]),
    get("checklist-starter-file", MEMBERS),
]

REST = [
    get("api:checklist-starter-list", MEMBERS),
    get("api:checklist-starter-file", MEMBERS),
    post("api:checklist-starter-apply", KEEPERS),
]
