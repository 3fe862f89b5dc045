"""The starter checklist."""

from tests.access.lines import KEEPERS, MEMBERS, get, post


def furnish(world):
    """The areas of the start-up authorisations are enough."""


PAGES = [
    get("checklist-starter", MEMBERS),
    post("checklist-starter", KEEPERS, areas=["camp"]),
    get("checklist-starter-file", MEMBERS),
]

REST = [
    get("api:checklist-starter-list", MEMBERS),
    get("api:checklist-starter-file", MEMBERS),
    post("api:checklist-starter-apply", KEEPERS),
]
