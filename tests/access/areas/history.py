"""Trails, past days and comparisons. The world's G4 has been held, and its G3 is open."""

from tests.access.lines import MEMBERS, get


def furnish(world):
    """They only read what is there."""


PAGES = [
    get("trails", MEMBERS),
    get("trail", MEMBERS, "G4.fact.{payroll}", decision="1"),
    get("gate-since", MEMBERS, "G4"),
    get("gate-comparison", MEMBERS, first="G3", second="G4"),
]

REST = [
    get("api:trail-list", MEMBERS, gate="G3"),
    get("api:trail-detail", MEMBERS, "approvals"),
    get("api:gate-since", MEMBERS, "G4"),
    get("api:gate-compare", MEMBERS, "G3", to="G4"),
    get("api:audit-export", MEMBERS, format="jsonl"),
]
