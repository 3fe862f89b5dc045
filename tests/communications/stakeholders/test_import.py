import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from openpyxl import load_workbook

from communications.actions.stakeholder_import import import_stakeholders
from orprogram.errors import Refused, Unreadable
from orprogram.programs.actions.programs import change_settings
from tests.communications.stakeholders.support import PEOPLE, group, load, person
from tests.governance.pages import text_of
from tests.rest import Rest
from tests.shell import data

SPANISH = """Mapa de partes interesadas;;;;;;

Nombre;Empresa;Cargo;Correo electrónico;Grupo;Influencia;Interés
José Ñúñez;Comunidad;Presidente;José Ñúñez <jose@example.com>;Vecinos;Alta;Muy bajo
Ana Paz;Minera;Gerenta;;Gerencia;5;Medio
"""


def faults(team, text):
    with pytest.raises(Refused) as caught:
        load(team, text)
    return list(map(str, caught.value.problems))


def test_spanish_headings_and_levels_are_read_and_a_group_of_unknown_audience_is_external(team):
    outcome = load(team, SPANISH)
    jose, ana = team.program.stakeholders.all()
    assert (jose.position, jose.email, jose.influence, jose.interest) == (
        "Presidente",
        "jose@example.com",
        4,
        1,
    )
    assert (ana.influence, ana.interest, ana.group.audience, jose.group.audience) == (
        5,
        3,
        "managerial",
        "external",
    )
    assert "The new group “Vecinos” has no audience, so it is external until you change it." in outcome.notes


def test_every_fault_is_named_by_its_row_and_nothing_is_imported(team):
    text = (
        PEOPLE
        + "Al,,al@,Crews,,,,\nBo,,,Crews,,7,huge,\n,,x@example.com,Crews,,,,\nCy,,BEA@example.com,Board,,,,\n"
    )
    found = faults(team, text + "Di,,,Town,executive,,,\nEd,,,Crews,,9,,\n")
    assert [each.partition(":")[0] for each in found] == [f"Row {n}" for n in range(7, 13)]
    for fault, cause in zip(
        found, ("email", "“huge”", "a name", "Row 2 has the same", "is external", "influence"), strict=True
    ):
        assert cause in fault
    assert not team.program.stakeholders.exists()
    assert not team.program.stakeholder_groups.exists()


def test_a_file_with_no_names_is_unreadable(team):
    with pytest.raises(Unreadable):
        load(team, "email,group\na@example.com,Crews\n")


def test_importing_again_updates_by_address_or_name_and_leaves_absent_columns_alone(peopled):
    assert load(peopled).counts == {"added": 0, "changed": 0, "unchanged": 5}
    outcome = load(
        peopled, "Name,E-mail,Power\nBeatrice Board,BEA@example.com,\ncruz crew,new@example.com,low\n"
    )
    assert outcome.counts == {"added": 0, "changed": 2, "unchanged": 0}
    bea, cruz = person(peopled, "STK-001"), person(peopled, "STK-003")
    assert (bea.name, bea.influence, bea.notes, bea.group.name) == (
        "Beatrice Board",
        5,
        "Dislikes the contractor",
        "Board",
    )
    assert (cruz.email, cruz.influence) == ("new@example.com", 2)


def test_namesakes_stay_apart(peopled):
    text = "name,organisation,email,group\nCruz Crew,Owner,other@example.com,Crews\n"
    text += "Cruz Crew,Owner,cruz@example.com,Crews\nDana Crew,Vendor,,Town\n"
    assert load(peopled, text).counts == {"added": 2, "changed": 0, "unchanged": 1}
    assert load(peopled, text).counts == {"added": 0, "changed": 0, "unchanged": 3}
    assert "could be STK-003, STK-006" in faults(peopled, "name\nCruz Crew\n")[0]


def test_another_programs_number_does_not_overwrite_a_stakeholder(peopled):
    assert "STK-001 is Bea Board" in faults(peopled, "number,name\nSTK-001,Someone Else\n")[0]


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_an_export_imports_back_unchanged(peopled, tmp_path, ending):
    data("stakeholder add --name =1+1 --group Crews --phone '+56 9 5550' --notes 'Two\nlines' --external")
    data("stakeholder edit STK-001 --channel teams")
    data("stakeholder deactivate STK-002")
    data(f"stakeholder export --out {tmp_path}/all.{ending}")
    outcome = data(f"stakeholder import {tmp_path}/all.{ending}")
    assert (outcome["unchanged"], outcome["rows"], outcome["notes"]) == (6, [], [])


def test_the_template_is_read_once_it_is_filled_in(team):
    book = load_workbook(
        io.BytesIO(team.client("manager").get("/programs/SP/stakeholders/template/").content)
    )
    book.worksheets[0].append(
        [None, "Ana", "Owner", None, None, None, "Crews", "operational", None, "high", 2]
    )
    book.save(filled := io.BytesIO())
    import_stakeholders(team.program, actor=team.manager, data=filled.getvalue(), filename="filled.xlsx")
    assert (person(team, "Ana").strategy, group(team, "Crews").audience) == ("satisfy", "operational")


def test_the_page_previews_before_it_imports(team):
    client, url = team.client("manager"), "/programs/SP/stakeholders/import/"
    preview = client.post(url, {"file": SimpleUploadedFile("list.csv", PEOPLE.encode())})
    assert "5 added" in text_of(preview)
    assert not team.program.stakeholders.exists()
    client.post(url, {"previewed": preview.context["form"]["previewed"].value()})
    assert [each.number for each in team.program.stakeholders.all()] == [f"STK-00{n}" for n in range(1, 6)]


def test_a_level_may_be_a_number_with_its_word_and_unknown_columns_are_said_to_be_left_out(team):
    outcome = load(team, "name,audience,influence,interest,Shoe\nAna,external,5 - Muy alto,Low (2),38\n")
    assert (person(team, "Ana").influence, person(team, "Ana").interest) == (5, 2)
    [note] = outcome.notes
    assert "left out" in note
    assert "Shoe" in note
    assert "“5 - Bajo”" in faults(team, "name,influence\nAna,5 - Bajo\n")[0]


def test_the_preview_warns_of_outsiders_in_internal_groups_and_of_an_erased_address(peopled):
    text = "name,email,group\nVic Vendor,vic@vendor.example.org,Site\nNed Neighbour,,Crews\n"
    text += "Eva,eva@example.com,Site\n"
    assert "cannot be recognised" in load(peopled, text, dry_run=True).notes[0]
    change_settings(peopled.program, actor=peopled.manager, values={"own_domains": "example.com"})
    file = SimpleUploadedFile("list.csv", text.encode())
    page = text_of(peopled.client("manager").post("/programs/SP/stakeholders/import/", {"file": file}))
    assert "Vic Vendor is outside the organisation, but in the internal group “Site”" in page
    assert "Ned Neighbour was outside the organisation and now counts as inside" in page
    assert (page.count("Check the group"), page.count("erased")) == (2, 1)


def test_the_form_warns_of_an_outsider_and_rest_and_the_register_say_who_is_outside(peopled):
    change_settings(peopled.program, actor=peopled.manager, values={"own_domains": "example.com"})
    client, cruz = peopled.client("manager"), person(peopled, "Cruz Crew")
    url = reverse("stakeholder-edit", args=["SP", cruz.number])
    values = {
        "name": cruz.name,
        "group": cruz.group_id,
        "influence": 3,
        "interest": 3,
        "email": "c@example.org",
    }
    values["seen"] = client.get(url).context["form"]["seen"].value()
    saved = client.post(url, values, follow=True)
    assert "warning" in [each.level_tag for each in saved.context["messages"]]
    assert "but in the internal group" in text_of(client.get(url))
    shown = Rest.of(peopled, "manager").get(f"stakeholders/{cruz.number}/")
    assert (shown["external"], shown["outside"]) == (False, True)
    assert Rest.of(peopled, "viewer").get(f"stakeholders/{cruz.number}/")["outside"] is None
    assert text_of(client.get("/programs/SP/stakeholders/")).count("Outside") == 2
