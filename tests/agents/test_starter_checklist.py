import shlex
from collections import Counter
from dataclasses import replace

import pytest
from django.urls import reverse

from agents.actions import starter as actions
from agents.actions.starter import apply_starter
from agents.registers.checking import check, check_table, read_register
from agents.registers.context import Context
from agents.registers.table import Table
from agents.specialists.operations.checklist import CHECKLIST
from agents.specialists.operations.starter import starter_items, starter_table, with_starter
from orprogram.errors import Forbidden, NotFound, Outdated, Refused
from tests.agents.registers.support import TODAY, read
from tests.cast import PDF
from tests.shell import data, orprogram
from tests.start_up import TO_DO, small_plant

ITEMS = len(starter_items())


def rows_of(plant):
    return plant.areas().records.snapshot.context.registers["checklist"].rows


def read_workbook(content):
    outcome = check(read_register(CHECKLIST, content, "starter.xlsx"), Context(TODAY))
    assert outcome.findings == []
    return outcome.table


def test_the_items_are_distinct_and_whole_and_about_one_in_six_is_critical():
    items = starter_items()
    critical = [item for item in items if item.priority == "critical"]

    assert len({item.item.casefold() for item in items}) == len({item.number for item in items}) >= 300
    assert all(item.topic and item.expected_evidence and not item.evidence for item in items)
    assert 1 / 7 < len(critical) / ITEMS < 1 / 5
    assert {item.needed_by for item in critical} == {"G3"}
    assert len({item.workstream for item in items}) == 6


def test_areas_with_like_names_or_no_latin_letters_get_numbers_of_their_own():
    table = starter_table(["Solvent extraction", "Site entrance", "Area 300", "Mill", "mill", "破碎", "磨矿"])

    assert [row.number for row in table.rows[::ITEMS]] == [
        f"{prefix}-ST001" for prefix in ("SE", "SE-2", "A300", "MIL", "AREA", "AREA-2")
    ]
    assert check_table(table, Context(TODAY)).findings == []


def test_an_item_is_known_by_its_number_or_its_wording_and_only_in_its_own_area():
    first, second, third = starter_items()[:3]
    own = read(
        "checklist",
        {"number": "x-st001", "area": "MILL", "item": "Reworded", "Note": "Kept"},
        {"number": "7", "area": "Water; Mill", "item": second.item.upper()},
        {"number": "8", "area": "Water", "item": third.item},
    ).table

    table = with_starter(own, ["Mill"])

    assert (table.rows[:3], table.columns[-1]) == (own.rows, "Note")
    assert table.rows[3] == replace(third, row=5, number="X-ST003", area="Mill")
    assert len(table) == 3 + ITEMS - 2
    assert first.item not in {row.item for row in table}
    assert with_starter(table, ["Mill"]).rows == table.rows


def test_a_row_that_moved_to_another_area_keeps_its_number_to_itself():
    first, *rest = starter_table(["Mill"])

    table = with_starter(Table("checklist", [replace(first, area="Water"), *rest]), ["Mill"])

    assert (len(table), table.rows[-1].number, table.rows[-1].area) == (ITEMS + 1, "MIL-2-ST001", "Mill")


def test_it_is_added_below_the_rows_that_are_there_once_and_holds_the_area(db, days):
    plant = small_plant()
    before = rows_of(plant)

    made = apply_starter(plant.program, actor=plant.operations, areas=["mill"])

    assert made.notes == [f"Items added from the model-written starter checklist: {ITEMS}, for Mill."]
    assert rows_of(plant)[:3] == before
    assert [each.name for each in plant.review("Mill").in_the_way] == ["Own checklist"]
    assert plant.review("Water").ready
    with pytest.raises(Refused, match="already there for: Mill"):
        apply_starter(plant.program, actor=plant.operations, areas=["Mill"])
    assert data("checklist-starter --as manager")["rows"] == 3 + 2 * ITEMS
    assert Counter(row.area for row in rows_of(plant)[3:]) == {"Mill": ITEMS, "Water": ITEMS}


def test_a_refusal_names_its_cause_and_hands_nothing_in(db, days):
    plant = small_plant(checklist={2: TO_DO})
    waiting = plant.hand_in("checklist", reason="Seen.", evidence=PDF)

    with pytest.raises(Forbidden):
        apply_starter(plant.program, actor=plant.hse)
    with pytest.raises(Refused, match=f"{waiting.number} is waiting"):
        apply_starter(plant.program, actor=plant.manager)
    plant.approve_deliverables()
    with pytest.raises(NotFound, match="The areas are: Water, Mill"):
        apply_starter(plant.program, actor=plant.manager, areas=["Water", "Mil"])
    assert plant.register("checklist").submissions.first() == waiting


def test_a_version_accepted_meanwhile_is_not_undone(db, days, monkeypatch):
    plant = small_plant()

    def overtaken(table, areas):
        plant.hand_in("checklist", {5: {"area": "Mill", "item": "Torches"}})
        return with_starter(table, areas)

    monkeypatch.setattr(actions, "with_starter", overtaken)
    with pytest.raises(Outdated, match="accepted meanwhile"):
        apply_starter(plant.program, actor=plant.manager)
    assert rows_of(plant)[-1].item == "Torches"


def test_the_page_starts_an_empty_checklist(db, days):
    plant = small_plant(without=["checklist"])
    client, url = plant.client("operations"), reverse("checklist-starter", args=["SP"])

    assert url in client.get(plant.register("checklist").get_absolute_url()).text
    assert "Tick at least one area." in client.post(url).text
    assert f"{ITEMS}, for Water." in client.post(url, {"areas": ["water"]}, follow=True).text
    page = client.get(url).text
    assert "Water: has them all" in page
    assert f"Mill: {ITEMS} items to add" in page
    workbook = client.get(reverse("checklist-starter-file", args=["SP"]), {"area": "water"})
    assert read_workbook(workbook.getvalue()).rows == rows_of(plant)


def test_rest_says_what_each_area_lacks_and_adds_it(db, days):
    api, url = small_plant().api("operations"), "/api/v1/programs/SP/checklist-starter/"

    assert api.post(f"{url}apply/", {"areas": []}, format="json").status_code == 400
    made = api.post(f"{url}apply/", {"areas": ["Water"]}, format="json")

    assert (made.status_code, made.json()["rows"]) == (201, 3 + ITEMS)
    assert [(each["area"], each["missing"]) for each in api.get(url).json()["results"]] == [
        ("Water", 0),
        ("Mill", ITEMS),
    ]
    assert {row.area for row in read_workbook(api.get(f"{url}file/?area=mill").getvalue())} == {"Mill"}


def test_with_no_areas_it_says_where_they_come_from(db, days):
    plant = small_plant(without=["systems", "punch", "pssr"])

    assert "no areas yet" in plant.client("manager").get(reverse("checklist-starter", args=["SP"])).text
    result = orprogram("checklist-starter")
    assert (result.status, "systems register and the PSSR" in result.err) == (1, True)


def test_the_workbook_needs_no_database_and_passes_as_it_is(tmp_path):
    plain, placed = tmp_path / "plain.xlsx", tmp_path / "placed.xlsx"

    data(f"template checklist --starter --out {shlex.quote(str(plain))}")
    data(f"template checklist --starter --area Mill --area ' Raw  water' --out {shlex.quote(str(placed))}")

    assert read_workbook(plain.read_bytes()).rows == starter_items()
    assert read_workbook(placed.read_bytes()).rows == starter_table(["Mill", "Raw water"]).rows


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("punch --starter", "Only the checklist"),
        ("checklist --area Mill", "goes with --starter"),
        ("checklist --starter --area ' '", "name of an area"),
    ],
)
def test_a_wrong_call_for_the_workbook_writes_nothing(tmp_path, arguments, cause):
    result = orprogram(f"template {arguments} --out {tmp_path / 'out.xlsx'}")

    assert (result.status, cause in result.err, list(tmp_path.iterdir())) == (2, True, [])
