"""Seals and bundles. The world's G4 has been held, which sealed it."""

from tests.access.lines import CONTROLLER, MANAGEMENT, MEMBERS, get, post

SEE_IT_ALL = MANAGEMENT | CONTROLLER


def furnish(world):
    """The decision on G4 is enough."""


PAGES = [
    get("seals", MEMBERS),
    get("seal-key", MEMBERS),
    post("gate-bundle", SEE_IT_ALL, "G4", seal="{gate_seal}").giving(200),
]

REST = [
    get("api:seal-list", MEMBERS),
    get("api:seal-key", MEMBERS),
    get("api:seal-checks", MEMBERS),
    post("api:gate-bundle", SEE_IT_ALL, "G4"),
]
