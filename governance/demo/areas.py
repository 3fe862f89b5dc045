"""The plant's seven areas, laid over the sample's registers, which have no column for them."""

import re
from collections.abc import Callable

Row = dict[str, str]

# By the number that their tags start with.
AREAS = {
    "100": "Primary crushing",
    "200": "Fine crushing and agglomeration",
    "300": "Heap leach",
    "400": "Solvent extraction",
    "500": "Electrowinning",
    "600": "Water and utilities",
    "700": "Reagents",
}
FOAM_GAP, READY, ONE_ITEM_SHORT = AREAS["400"], AREAS["600"], AREAS["700"]

# Pairs of an open row and a closed one exchange their areas, which frees the last two and changes no count.
_PERMITS_MOVED = {"P-045": "200", "P-026": "600", "P-027": "100", "P-019": "700"}
_ACTIONS_MOVED = {"HZ-027": "300", "HZ-012": "600", "HZ-031": "500", "HZ-021": "700"}
_PERMIT = re.compile(r"(.+), area (\d+) \((.+)\)")


def _permit(row: Row) -> Row:
    [(kind, area, number)] = _PERMIT.findall(row["permit_name"])
    area = _PERMITS_MOVED.get(number, area)
    return row | {"permit_name": f"{kind}, area {area} ({number})", "area": AREAS[area]}


def _action(row: Row) -> Row:
    action, _comma, place = row["action"].rpartition(", ")
    area = AREAS.get(_ACTIONS_MOVED.get(row["action_id"], ""), place.capitalize())
    return row | {"action": f"{action}, {area.lower()}", "area": area}


def _reviews(sections: list[Row]) -> list[Row]:
    """The sample's review comes first, so that its gap keeps its row."""
    passed = {"status": "PASS", "action": "", "owner": "", "deadline": ""}
    others = [area for area in AREAS.values() if area != FOAM_GAP]
    return [
        *(row | {"area": FOAM_GAP} for row in sections),
        *(row | passed | {"area": area} for area in others for row in sections),
    ]


_PLACED: dict[str, Callable[[list[Row]], list[Row]]] = {
    "permits": lambda rows: list(map(_permit, rows)),
    "hazop_actions": lambda rows: list(map(_action, rows)),
    "pssr": _reviews,
}


def in_their_areas(type: str, rows: list[Row]) -> list[Row]:
    return _PLACED.get(type, list)(rows)
