"""The matrix and what lies behind it, through pages, REST and commands, and in a gate's package."""

import csv
import io

import docx
import pytest
from openpyxl import load_workbook
from pypdf import PdfReader

from governance.actions.decisions import Condition, decide_gate, sign_off
from governance.queries.gates import evaluate
from tests.authorisations.support import SIGNERS, ask, sign
from tests.cast import PDF, run_jobs
from tests.governance.pages import links_of, text_of
from tests.rest import Rest
from tests.shell import data, orprogram
from tests.start_up import CLOSED, GAP, OPEN, small_plant

ROOT = "/programs/SP/"
HOME = ROOT + "start-up/"
MILLS_ITEM = {3: OPEN}


@pytest.fixture
def held(db, days):
    """The Mill has an open A item and a gap. One permit has no area, and one a misspelt one."""
    return small_plant(punch=MILLS_ITEM, pssr={13: GAP}, permits={4: {}, 5: {"area": "Mil"}})


def states(area):
    return {each["criterion"]: each["state"] for each in area["criteria"] if each["state"] != "met"}


def exported(client, url):
    return list(csv.reader(io.StringIO(client.get(url).content.decode("utf-8-sig"))))


def test_the_matrix_tells_each_areas_gaps_from_the_others(held):
    matrix, client = data("area list"), held.client("viewer")
    assert matrix == Rest.of(held, "viewer").get("areas/")
    water, mill = matrix["areas"]
    others = dict.fromkeys(("contracts", "filings", "schedule"), "open")
    assert (water["ready"], states(water)) == (True, others)
    assert states(mill) == others | dict.fromkeys(("own-pssr", "punch-list", "process-safety"), "blocks")
    mandatory = [each["mandatory"] for each in mill["criteria"]]
    assert (mill["blockers"], mill["criteria"][0]["criterion"]) == (2, "own-pssr")
    assert mandatory == sorted(mandatory, reverse=True)

    page = client.get(HOME)
    assert "Areas ready: 1 of 2" in text_of(page)
    assert "Process safety Met 2 blocking" in text_of(page)
    assert {f"{HOME}areas/mill/criteria/{each['criterion']}/" for each in mill["criteria"]} <= links_of(page)
    lines = exported(client, HOME + "?export=csv")
    assert lines[:2] == [["Criterion", "Mandatory", "Water", "Mill"], ["Verdict", "", "Ready", "Not ready"]]
    assert ["Schedule", "no", "1 open", "1 open"] in lines
    assert "Held by: Its own PSSR, Punch list, Process safety." in text_of(client.get(HOME + "areas/mill/"))
    assert "Test the foam system" in orprogram("area show MILL").out
    assert data("area show mill") == Rest.of(held, "viewer").get("areas/mill/")
    assert "Areas ready to start up: 1 of 2 Water" in text_of(client.get(ROOT))
    assert data("trail areas")["value"] == "1 of 2"


def test_a_cell_opens_the_rows_that_block_and_those_counted(held):
    rows = Rest.of(held, "viewer").rows("areas/mill/criteria/process-safety/")
    assert rows == data("area rows Mill 'Process safety'")["rows"]
    assert [(each["register"], each["row"]) for each in rows if each["state"] == "blocks"] == [
        ("pssr", 13),
        ("punch", 3),
    ]
    assert (len(rows), {each["area"] for each in rows}) == (7 + 4, {"Mill"})
    client = held.client("viewer")
    assert {each["url"] for each in rows} <= links_of(
        client.get(HOME + "areas/mill/criteria/process-safety/")
    )
    permits = exported(client, HOME + "areas/water/criteria/permits/?export=csv")
    assert [(each[3], each[5]) for each in permits[1:]] == [
        ("Permit 1", "Water"),
        ("Permit 3", ""),
        ("Permit 4", ""),
    ]


def test_rows_with_no_area_or_an_unknown_one_are_counted_and_listed(held):
    client = held.client("viewer")
    assert "2 rows have no area, so they count against every one 1 names an" in text_of(client.get(HOME))
    rows = Rest.of(held, "viewer").rows("unplaced-rows/?register=permits")
    assert [(each["label"], each["state"]) for each in rows] == [
        ("Permit 4", "unknown"),
        ("Permit 3", "none"),
    ]
    assert (data("area unplaced")["rows"], data("area unplaced --register sops")["rows"]) == (rows, [])
    assert "There is no area “Mil”." in text_of(client.get(HOME + "no-area/?register=permits"))


def test_what_is_not_there_is_refused_with_the_cause(held):
    causes = {
        "area show Port": "The areas are: Water, Mill.",
        "area rows mill luck": "The criteria are: own-pssr,",
        "area unplaced --register lists": "no register type",
        "area list --as-of 2027-01-01": "still to come",
        "area burn-down --area Port": "no area “Port”",
        "system show Z-9": "no system “Z-9”",
        "system show M-1 --out dossier.txt": "The formats are",
    }
    for line, cause in causes.items():
        result = orprogram(line)
        assert (result.status > 0, cause in result.err) == (True, True), result
    client = held.client("viewer")
    assert client.get(HOME + "areas/mill/criteria/luck/").status_code == 404
    assert client.get(HOME + "?as_of=soon").status_code == 400
    assert "Select a valid choice" in text_of(client.get(HOME + "systems/?stage=paint"))
    Rest.of(held, "viewer").get("skyline/?stage=paint", expect=400)


def test_a_program_with_no_areas_is_told_how_to_get_some(team):
    client = team.client("viewer")
    assert "Hand in the systems register, with each system's area" in text_of(client.get(HOME))
    assert "There are no systems yet" in text_of(client.get(HOME + "systems/"))
    assert "Areas ready" not in text_of(client.get(ROOT))
    assert (data("area list")["areas"], data("gate-review --gate G0")["matrix"]) == ([], None)


def test_a_past_day_and_the_burn_down_follow_the_registers_versions(plant, days):
    undated = {"system": "M-1", "raised_on": "", "due_date": "2027-01-15"}
    days.pass_by(7)
    plant.hand_in("punch", {5: undated})
    days.pass_by(7)
    plant.hand_in("punch", {5: undated | CLOSED | {"verified_on": ""}}, reason="Seen.", evidence=PDF)
    plant.approve_deliverables()

    def ready(line):
        return [each["ready"] for each in data(line)["areas"]]

    assert [ready(f"area list --as-of {day}") for day in ("2026-12-27", "2026-12-28", "2027-01-04")] == [
        [True, True],
        [True, False],
        [True, True],
    ]
    page = plant.client("viewer").get(HOME + "?as_of=2026-12-28")
    assert HOME + "areas/mill/criteria/punch-list/?as_of=2026-12-28" in links_of(page)

    def open_a(query):
        found = Rest.of(plant, "viewer").get("burn-downs/" + query)["burn_downs"][0]
        return [each["open"] for each in found["points"] if each["open"] is not None]

    assert open_a("") == [0, 2, 2, 2, 2, 0, 0, 1, 0]
    assert open_a("?area=water") == [0, 1, 1, 1, 1, 0, 0, 0, 0]
    assert open_a("?as_of=2026-12-28")[-2:] == [0, 1]
    checklist = data("area burn-down --area Mill")["burn_downs"][-1]
    assert [checklist[key] for key in ("name", "total", "open", "overdue")] == ["checklist", 2, 1, 1]
    figures = exported(plant.client("viewer"), HOME + "burn-down/?area=mill&export=csv")
    assert ["Punch list: A items", "2026-12-28", "1", "2"] in figures


def test_the_matrix_shows_each_days_authorisation(plant, days):
    authorisation = ask(plant, "Water")
    days.pass_by(1)
    sign(plant, authorisation, *SIGNERS)
    days.pass_by(1)
    plant.hand_in("punch", {2: OPEN})
    days.pass_by(1)
    Rest.of(plant, "hse").post(f"authorisations/{authorisation.number}/revoke/", reason="The guard is off.")
    shown = [data(f"area list --as-of 2026-12-{day}")["areas"] for day in range(21, 25)]
    assert [(water["authorisation"], mill["authorisation"]) for water, mill in shown] == [
        ("Being signed", None),
        ("Authorised", None),
        ("Authorised, with 1 blocker since", None),
        ("Revoked", None),
    ]
    assert authorisation.get_absolute_url() in links_of(plant.client("viewer").get(HOME))


def test_the_package_has_the_matrix_in_every_format_and_its_cells_lead_to_trails(held):
    api = Rest.of(held, "viewer")
    pdf = PdfReader(io.BytesIO(api.get("gates/G3/package/")))
    first, *others = (" ".join(page.extract_text().split()) for page in pdf.pages)
    assert "Areas ready 1 of 2" in first
    assert "Process safety Met 2 blocking" in " ".join(others)
    book = load_workbook(io.BytesIO(api.get("gates/G4/package/?format=xlsx")))
    [cell] = [each for row in book["Areas"].rows for each in row if each.value == "2 blocking"]
    [(sheet, place)] = book.defined_names[cell.hyperlink.location].destinations
    assert book[sheet][place].value == "Mill: Not ready"
    word = docx.Document(io.BytesIO(api.get("gates/G3/package/?format=docx")))
    assert ["Criterion", "Water", "Mill"] in [
        [each.text for each in one.rows[0].cells] for one in word.tables
    ]
    counted, blocker = data("trail G3.area.mill.punch-list")["origins"]
    assert (counted["says"], blocker["label"]) == ("0 of 1 A punch items are verified.", "2, row 3")
    assert data("gate-review --gate G3")["matrix"] == data("area list")


def test_a_decision_freezes_the_matrix(db, days):
    plant = small_plant(project={"settings": {"conditional_unmet": 3}})
    gate, seen = plant.gate("G3"), evaluate(plant.gate("G3")).evidence_hash
    for name in ("operations", "hse"):
        sign_off(gate, actor=getattr(plant, name), evidence_hash=seen)
    condition = Condition("Hand in the contracts", "contracts_compliance", plant.contracts.user)
    terms = {"outcome": "conditional", "conditions": [condition], "evidence_hash": seen}
    decide_gate(gate, actor=plant.director, **terms)
    run_jobs()
    plant.hand_in("punch", MILLS_ITEM)

    assert [data(f"trail {name}")["value"] for name in ("G3.areas", "G4.areas")] == ["2 of 2", "1 of 2"]
    client, kept = plant.client("viewer"), ROOT + "trails/G3.area.mill.punch-list/"
    assert kept in links_of(client.get(ROOT + "gates/G3/"))
    assert "1 of 1 A punch items are verified." in text_of(client.get(kept))
    pdf = PdfReader(io.BytesIO(Rest.of(plant, "viewer").get("gates/G3/package/")))
    assert "Areas ready 2 of 2" in " ".join(pdf.pages[0].extract_text().split())


def test_hundreds_of_a_items_hide_no_other_row_of_the_gate(db, days):
    overdue = {"system": "M-1", "due_date": "2026-12-01"}
    plant = small_plant(punch=dict.fromkeys(range(5, 305), overdue), pssr={13: GAP})
    for url, most in (("gates/G3/", 70), ("", 5), ("start-up/areas/mill/", 10)):
        text = text_of(plant.client("viewer").get(ROOT + url))
        assert 0 < text.count("Fit the guard") < most
        assert "296 more" in text
        assert "Safety systems" in text
