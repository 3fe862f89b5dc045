"""The skyline's page, and turnover dossiers."""

import io

from openpyxl import load_workbook
from pypdf import PdfReader

from documents.actions.vendors import expect_document
from tests.documents.support import added, issued
from tests.governance.pages import links_of, text_of
from tests.governance.schedules import imported
from tests.rest import Rest
from tests.shell import data, orprogram
from tests.start_up import GAP, OPEN, small_plant

SYSTEMS = "/programs/SP/start-up/systems/"


def missing(dossier):
    found = {
        each["name"]: [gap["label"] or gap["reason"] for gap in each["missing"]]
        for each in dossier["chapters"]
    }
    return {name: gaps for name, gaps in found.items() if gaps}


def test_the_skyline_shows_the_stage_picked_and_each_block_opens_its_system(db, days):
    odd = {"code": "M/2 ñ?", "planned_commissioning": "2026-12-02"}
    plant = small_plant(systems={4: odd}, punch={3: OPEN})
    skyline, client = data("system skyline --stage commissioning"), plant.client("viewer")
    assert skyline == Rest.of(plant, "viewer").get("skyline/?stage=commissioning")
    assert [
        (each["monday"], [tuple(one.values()) for one in each["systems"]]) for each in skyline["weeks"]
    ] == [
        ("2026-11-30", [("W-1", "done", 0), ("M/2 ñ?", "late", 0)]),
        ("2027-01-18", [("M-1", "planned", 1)]),
    ]
    page = client.get(SYSTEMS + "?stage=commissioning&area=mill")
    assert "18 Jan 2027 M-1 Planned 1 open A" in text_of(page)
    assert "W-1" not in text_of(page)
    [address] = [each for each in links_of(page) if each.startswith(SYSTEMS + "M/")]
    assert "No equipment lies at or under M/2 ñ?." in text_of(client.get(address))
    assert client.get(address + "?format=pdf").content.startswith(b"%PDF")
    assert data("system list --area Mill")["systems"] == Rest.of(plant, "viewer").rows("systems/?area=mill")
    assert "M-1,Ball mill,Mill,W-1,2026-11-02" in client.get(SYSTEMS + "?export=csv").content.decode()


def test_a_dossier_names_all_that_is_missing_and_nothing_of_another_system(db, days, tmp_path):
    plant = small_plant(
        systems={3: {"milestone": "7", "locations": "M-1; M-9"}},
        punch={2: OPEN, 3: OPEN},
        pssr={13: GAP},
        sops={3: {"status": "draft"}},
        pm_plans={3: {"loaded": "no"}},
        spares={3: {"on_site": "1"}},
    )
    terms = {"vendor": "Mills Ltd", "title": "Manual", "due_on": plant.program.today()}
    owed, _other = (
        expect_document(plant.program, actor=plant.controller, tag=tag, **terms) for tag in ("p-2", "P-1")
    )
    draft = added(plant, tags=["P-2"])
    assert missing(data("system show M-1"))["dates"][0] == "7"
    imported(plant, m7="2027-01-11")

    dossier = data(f"system show m-1 --out {tmp_path}/dossier.pdf")
    assert dossier == Rest.of(plant, "viewer").get("systems/M-1/")
    assert missing(dossier) == {
        "dates": ["Commissioning", "Transfer of custody"],
        "needs": ["W-1"],
        "punch": ["2"],
        "pssr": ["Safety systems"],
        "sops": ["SOP-2"],
        "pm_plans": ["PM-2"],
        "spares": ["S-2"],
        "vendor_documents": [owed.number],
        "documents": [str(draft.head)],
        "equipment": ["M-9"],
    }
    dates, _needs, punch = (each["tables"][0]["rows"] for each in dossier["chapters"][:3])
    assert dates[2] == ["Commissioning", "2027-01-18", "", "", "7", "Planned"]
    assert punch[:2] == [["A", "1", "0", "0", "1"], ["B", "1", "0", "0", "1"]]
    assert "11 things are missing" in PdfReader(tmp_path / "dossier.pdf").pages[0].extract_text()
    book = load_workbook(io.BytesIO(Rest.of(plant, "viewer").get("dossiers/M-1/?format=xlsx")))
    assert "1 of 2 on site." in [value for row in book["Critical spares"].values for value in row]
    assert owed.get_absolute_url() in links_of(plant.client("viewer").get(SYSTEMS + "M-1/"))


def test_a_dossier_is_complete_once_nothing_is_missing_and_keeps_restricted_documents_back(db, days):
    plant = small_plant(systems={2: {"actual_custody_transfer": "2026-12-10"}})
    assert missing(data("system show W-1")).keys() == {"documents"}
    issued(
        plant,
        added(plant, "Secret dosing recipe", by="controller", tags=["P-1"], restricted=True),
        "controller",
    )
    assert "Missing: 0." in orprogram("system show W-1 --as manager").out
    page = text_of(plant.client("manager").get(SYSTEMS + "W-1/"))
    assert ("Nothing is missing" in page, "Secret dosing" in page) == (True, True)
    assert "Secret dosing" not in text_of(plant.client("viewer").get(SYSTEMS + "W-1/"))
