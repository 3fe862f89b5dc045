import pytest
from django.db import IntegrityError, transaction

from communications.actions.raci import set_roles
from communications.queries.raci import raci_of
from orprogram.errors import Outdated
from tests.communications.stakeholders.support import group, person
from tests.governance.pages import text_of
from tests.rest import Rest
from tests.shell import data, orprogram

ROOT = "/programs/SP/stakeholders/raci/"


def roles(team, key="survey"):
    return {str(party): role for party, role in raci_of(team.task(key)).roles.items()}


def test_only_one_is_accountable_and_the_role_can_be_handed_over(peopled):
    data("stakeholder raci-set T-001 'Bea Board=A' Crews=r")
    second = orprogram("stakeholder raci-set T-001 STK-002=A/R Town=I")
    assert (second.status, roles(peopled)) == (1, {"Bea Board": "A", "Crews": "R"})
    assert "Choose between: Bea Board, Sam Site" in second.err
    with pytest.raises(IntegrityError), transaction.atomic():
        peopled.task("survey").involvements.create(group=group(peopled, "Town"), role="AR")
    data("stakeholder raci-set T-001 STK-002=AR STK-001=C Crews=")
    assert roles(peopled) == {"Bea Board": "C", "Sam Site": "AR"}


def test_gaps_are_shown_and_someone_who_leaves_opens_one(peopled):
    def gaps():
        return {
            each["title"]: each["gaps"] for each in data("stakeholder raci --gate g0 --gaps")["deliverables"]
        }

    data("stakeholder raci-set T-001 STK-001=A Crews=R")
    data("stakeholder raci-set T-002 Crews=R")
    assert "Survey" not in gaps()
    assert gaps()["Charter"] == ["Nobody accountable"]
    data("stakeholder deactivate STK-001")
    assert gaps()["Survey"] == ["Nobody accountable"]
    assert "not an active stakeholder" in orprogram("stakeholder raci-set T-002 STK-001=A").err
    assert data("stakeholder raci-set T-001 STK-002=A")["deliverables"][0]["gaps"] == []


def test_the_page_opens_on_the_next_gate_and_exports_a_matrix(peopled):
    client = peopled.client("manager")
    client.post(f"{ROOT}T-001/", {"STK-002": "AR", f"group-{group(peopled, 'Town').pk}": "C"})
    viewer = peopled.client("viewer")
    assert "Survey" in (page := text_of(viewer.get(ROOT)))
    assert "Report" not in page
    assert "Report" in text_of(viewer.get(f"{ROOT}?gate="))
    heading, survey = viewer.get(f"{ROOT}?export=csv&q=survey").content.decode("utf-8-sig").splitlines()
    assert heading == "Number,Deliverable,Gate,Due,Gaps,Sam Site (STK-002),Town (group)"
    assert survey.startswith("T-001,Survey,G0,")
    assert survey.endswith(",,AR,C")
    assert client.get(f"{ROOT}T-002/?like=T-001").context["form"]["STK-002"].value() == "AR"


def test_a_stale_form_is_refused(peopled):
    seen = peopled.program.chain.events.count()
    set_roles(peopled.task("survey"), actor=peopled.director, roles={person(peopled, "STK-001"): "A"})
    with pytest.raises(Outdated, match="Bea Board"):
        set_roles(
            peopled.task("survey"), actor=peopled.manager, roles={person(peopled, "STK-001"): ""}, seen=seen
        )


def test_rest_sets_roles_by_name_and_names_what_it_cannot_use(peopled):
    api = Rest.of(peopled, "manager")
    assert api.patch("raci/T-001/", roles={"Crews": "I", "STK-001": "A"})["roles"] == [
        {"name": "Crews", "stakeholder": None, "role": "I"},
        {"name": "Bea Board", "stakeholder": "STK-001", "role": "A"},
    ]
    assert "Nobody" in str(api.patch("raci/T-001/", 400, roles={"Nobody": "I"}))
    assert "not “X”" in str(api.patch("raci/T-001/", 400, roles={"Crews": "x"}))
    assert api.rows("raci/?q=survey", "gaps") == [["Nobody responsible"]]
