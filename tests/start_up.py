"""A small plant past G2, with two areas that are ready to start up: Water, and the Mill, which needs it.

Rows are named as the spreadsheet numbers them, from 2. In each register row 2 is Water's and row 3 the
Mill's, except that the PSSR has Water in rows 2 to 8 and the Mill in 9 to 15.

    small_plant(punch={3: OPEN})                    # from the start; a number past the end adds a row
    plant.hand_in("punch", {3: OPEN})               # later, through the gateway
"""

import tempfile
from functools import cache
from pathlib import Path

import pytest
from django.conf import settings

from agents.specialists.execution.rows import PSSR_SECTIONS
from documents.uploads import Upload
from governance.queries.areas import Areas
from governance.queries.records import Records
from tests.agents.registers.support import csv_of
from tests.cast import Team

# Of a punch item.
OPEN = {"cleared_by": "", "verified_by": "", "verified_on": ""}
CLOSED = {"cleared_by": "Contributor", "verified_by": "Execution", "verified_on": "2026-12-14"}
# Of a checklist item.
TO_DO = {"status": "open", "evidence": "", "verifier": "", "verified_on": ""}
VERIFIED = {"status": "verified", "evidence": "Log", "verifier": "Operations", "verified_on": "2026-12-15"}
# Of a PSSR section.
GAP = {"status": "GAP", "action": "Test the foam system", "owner": "Hse", "deadline": "2027-01-15"}

_BY_AREA = [{"area": "Water"}, {"area": "Mill"}]
_BY_TAG = [{"equipment_tag": "P-1"}, {"equipment_tag": "P-2"}]
_ITEM = {"owner": "Contributor", "raised_on": "2026-11-16"}
_CHECK = {"owner": "Contributor", "needed_by": "2026-12-28"}

# The cells in which each row differs from the sound one of tests/agents/registers/support.py.
ROWS = {
    "locations": [{"code": "W-1", "area": "Water"}, {"code": "M-1", "area": "Mill"}],
    "equipment": [{"location": "W-1"}, {"location": "M-1"}],
    "fmeca": _BY_TAG,
    "pm_plans": [each | {"loaded": "yes"} for each in _BY_TAG],
    "spares": _BY_TAG,
    "staffing": [each | {"hired": "1"} for each in _BY_AREA],
    "training": [each | {"position": f"Job {n}", "trained": "1"} for n, each in enumerate(_BY_AREA, 1)],
    "sops": [{"equipment_tags": "P-1"}, {"equipment_tags": "P-2"}],
    "permits": _BY_AREA,
    "risks": _BY_AREA,
    "hazop_actions": [each | {"status": "closed"} for each in _BY_AREA],
    "drills": _BY_AREA,
    "pssr": [each | {"section": section} for each in _BY_AREA for section in PSSR_SECTIONS],
    "systems": [
        {
            "code": "W-1",
            "area": "Water",
            "description": "Raw water",
            "planned_mechanical_completion": "2026-11-02",
            "planned_commissioning": "2026-11-30",
            "actual_commissioning": "2026-12-01",
        },
        {
            "code": "M-1",
            "area": "Mill",
            "description": "Ball mill",
            "depends_on": "W-1",
            "planned_mechanical_completion": "2026-11-02",
            "planned_commissioning": "2027-01-18",
        },
    ],
    # Row 4 is an open B item of the Mill, and holds nothing.
    "punch": [
        _ITEM | {"system": "W-1", "tag": "P-1"} | CLOSED,
        _ITEM | {"system": "M-1", "tag": "P-2"} | CLOSED,
        _ITEM | {"system": "M-1", "category": "B", "description": "Paint the handrail"},
    ],
    # Row 4 is an open item of the Mill that is not critical.
    "checklist": [
        *(each | _CHECK | VERIFIED for each in _BY_AREA),
        _CHECK | {"area": "Mill", "priority": "high", "item": "Signage"},
    ],
}
KEEPERS = {
    **dict.fromkeys(("locations", "equipment", "fmeca", "pm_plans", "spares"), "assets"),
    **dict.fromkeys(("staffing", "training", "sops", "checklist"), "operations"),
    **dict.fromkeys(("permits", "risks", "hazop_actions", "drills"), "hse"),
    **dict.fromkeys(("pssr", "systems", "punch"), "execution"),
}


def register_file(type, changes=None):
    """`changes` gives cells by row number. None in place of the cells leaves that row out."""
    rows = dict(enumerate(ROWS[type], 2))
    for number, cells in (changes or {}).items():
        rows[number] = cells if cells is None else rows.get(number, {}) | cells
    return Upload(f"{type}.csv", csv_of(type, *(cells for cells in rows.values() if cells is not None)))


@cache
def _folder_of(files):
    """The same files have the same folder, by which `Team` knows a program that it has set up before."""
    folder = Path(tempfile.mkdtemp(dir=settings.HOME))
    for name, data in files:
        (folder / name).write_bytes(data)
    return folder


class Plant(Team):
    def areas(self):
        return Areas(Records(self.program))

    def review(self, name):
        areas = self.areas()
        return areas.review(areas.find(name))

    def hand_in(self, type, changes=None, by=None, **options):
        """A new version, as changes to `ROWS`. It may await approval: see `approve_deliverables`."""
        return self.submit(type, register_file(type, changes), by or KEEPERS[type], **options)


def small_plant(*, without=(), project=None, **changes):
    """Needs `db` and `days`. `without` names registers to leave out, and `project` adds to the config."""
    files = {type: register_file(type, changes.get(type)) for type in ROWS if type not in without}
    passed = {"G0": "2026-02-02", "G1": "2026-05-04", "G2": "2026-09-07"}
    config = {
        "name": "Small plant",
        "code": "SP",
        "timezone": "America/Santiago",
        "template": "none",
        "timeline": {"or_start": "2026-01-05", "commissioning_start": "2027-02-01"},
        "registers": {type: file.name for type, file in files.items()},
        "gates": [
            *(
                {"gate": code, "name": code, "target_date": day, "passed_on": day}
                for code, day in passed.items()
            ),
            {"gate": "G3", "name": "Ready for Commissioning", "target_date": "2027-01-04"},
            {"gate": "G4", "name": "Ready for Operations", "target_date": "2027-07-05"},
        ],
    }
    return Plant(
        config | (project or {}), _folder_of(tuple((each.name, each.data) for each in files.values()))
    )


@pytest.fixture
def plant(db, days):
    return small_plant()
