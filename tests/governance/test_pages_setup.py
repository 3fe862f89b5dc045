from datetime import date
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from orprogram.programs.models import Program
from tests.cast import edited
from tests.governance.pages import links_of, sent, text_of
from tests.paths import REGISTERS, SIERRA_VERDE

PAST_G1 = {
    "name": "Salar Norte",
    "code": "SN-1",
    "timezone": "America/Santiago",
    "or_start": "2025-03-03",
    "scope": ["operations", "hse"],
    "holidays": "2027-01-01\r\n2027-03-26\r\n",
    "G1_passed_on": "2025-09-01",
    "G2_target_date": "2027-09-01",
    "G3_target_date": "2028-06-01",
}


def file_at(path: Path):
    return SimpleUploadedFile(path.name, path.read_bytes())


def test_a_program_already_past_g1_is_set_up_without_yaml(team):
    files = {"register_permits": sent(edited("permits")), "register_drills": sent(edited("drills"))}
    files["register_permits"].name = files["register_drills"].name = "export.csv"
    client = team.client("manager")
    page = client.post("/new-program/", PAST_G1 | files | {"self_approval": "on"}, follow=True)

    program = Program.objects.get(code="SN-1")
    assert list(program.gates.values_list("code", "passed_on")) == [
        ("G1", date(2025, 9, 1)),
        ("G2", None),
        ("G3", None),
    ]
    assert (program.scope, program.holidays) == (["operations", "hse"], ["2027-01-01", "2027-03-26"])
    assert program.policy.self_approval
    assert {each.type for each in program.registers.exclude(current=None)} == {"permits", "drills"}
    assert "Salar Norte is set up" in text_of(page)
    assert "The plan fits" in text_of(page)
    assert {f"/programs/SN-1/{step}/" for step in ("members", "adopt", "registers")} <= links_of(page)
    dashboard = text_of(client.get("/programs/SN-1/"))
    assert "Adopt existing documents" in dashboard
    assert "Invite people" not in dashboard


def test_every_problem_is_shown_at_its_field_and_nothing_is_made(team):
    faults = {
        "name": "",
        "code": "no spaces",
        "holidays": "2027-01-01\nEaster",
        "commissioning_start": "2020-01-01",
        "G3_target_date": "2027-08-01",
        "G4_target_date": "soon",
    }
    page = team.client("manager").post("/new-program/", PAST_G1 | faults)
    errors = page.context["form"].errors
    assert {name: len(found) for name, found in errors.items()} == dict.fromkeys(faults, 1)
    assert "Easter" in errors["holidays"][0]
    assert errors["commissioning_start"] == ["This is before “OR start”, 2025-03-03."]
    assert 'value="2027-09-01"' in page.content.decode()
    assert Program.objects.count() == 1


@pytest.mark.parametrize(
    ("field", "value", "words"),
    [
        ("code", "sp", "already in use"),
        ("register_permits", b"colour\nblue\n", "No header row"),
        ("fm_table", b"colour\nblue\n", "FM table"),
    ],
)
def test_what_only_starting_can_find_is_shown_at_its_field_too(team, field, value, words):
    given = value if isinstance(value, str) else SimpleUploadedFile("permits.csv", value)
    page = team.client("manager").post("/new-program/", PAST_G1 | {field: given})
    assert list(page.context["form"].errors) == [field]
    assert words in page.context["form"].errors[field][0]
    assert ("Choose your files again" in text_of(page)) == (field != "code")
    assert Program.objects.count() == 1


def test_a_plan_that_cannot_fit_says_so(team):
    rushed = {"or_start": "2026-12-21", "G1_passed_on": "", "G2_target_date": "2027-01-04"}
    page = team.client("manager").post("/new-program/", PAST_G1 | rushed, follow=True)
    assert "The plan does not fit: G2 needs" in text_of(page)


def test_both_sample_configs_load_unchanged(team):
    client = team.client("manager")
    lithium = {"config": file_at(SIERRA_VERDE.parent / "lithium-plant.yaml")}
    assert "Lithium Plant OR Program is set up" in text_of(
        client.post("/new-program/config/", lithium, follow=True)
    )
    beside = [SIERRA_VERDE / "facts.yaml", SIERRA_VERDE / "stakeholders.csv"]
    named = [file_at(each) for each in (*beside, *REGISTERS.iterdir())]
    sierra = {"config": file_at(SIERRA_VERDE / "program.yaml"), "named": named}
    assert "Registers loaded 17 of 17" in text_of(client.post("/new-program/config/", sierra, follow=True))


def test_an_uploaded_config_gets_every_problem_with_its_key(team):
    page = team.client("manager").post(
        "/new-program/config/", {"config": file_at(SIERRA_VERDE / "program.yaml")}
    )
    assert "project.facts: Upload facts.yaml together with the config." in text_of(page)
    assert "project.registers: No registers were found." in text_of(page)
    assert Program.objects.count() == 1
    assert team.client("hse").get("/new-program/config/").status_code == 403
