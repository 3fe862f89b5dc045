import csv
import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pypdf import PdfReader

from communications.actions.surveys import close_survey, open_survey
from communications.adkar.scores import Element
from tests.communications.adoption.support import answer, closed, group, measured, opened, planned
from tests.rest import Rest, problems
from tests.shell import data, orprogram

PAGE = "/programs/SP/adoption/"


@pytest.mark.parametrize("phase", Element.values)
def test_each_phase_has_suggestions_before_any_group_or_survey(team, phase):
    found = data(f"change-mgmt --adkar --phase {phase}")
    [suggestion] = found["suggestions"]
    assert (found["groups"], suggestion["group"], suggestion["phase"]) == ([], None, phase)
    assert "Small plant" in suggestion["body"]
    assert [each["key"] for each in suggestion["interventions"]] == [f"{phase}-{n}" for n in (1, 2, 3)]
    assert suggestion["interventions"][0]["text"] in orprogram(f"change-mgmt --phase {phase} --adkar").out


@pytest.mark.parametrize("tab", ["", "surveys/", "waves/"])
def test_a_program_with_no_groups_is_led_to_add_them(team, tab):
    assert "Add stakeholder groups first" in team.client("manager").get(PAGE + tab).text


def test_a_phase_lists_its_groups_and_each_message_holds_only_that_groups_facts(team, days):
    closed(team, Crews="44244 " * 5, Neighbours="44144 " * 5, Board="55555 " * 5)
    planned(team)
    found = data("change-mgmt --adkar --phase knowledge")
    crews, neighbours = (each["body"] for each in found["suggestions"])
    assert found["groups"] == ["Crews", "Neighbours"]
    assert "The next gate, G0 Mandate, is planned for 29 January 2027." in crews
    assert "Shift log: planned from 11 January 2027. Your contact is Contributor." in crews
    assert not any(word in neighbours for word in ("G0", "Shift log", "supervisor"))
    assert data("change-mgmt --adkar --phase reinforcement")["groups"] == ["Board"]
    days.pass_by(45)
    assert "2027" not in data("change-mgmt adkar --group crews")["suggestions"][0]["body"]


def test_one_click_makes_a_draft_or_a_task_and_a_second_makes_no_other(team):
    closed(team, Crews="42444 " * 5)
    client, asked = team.client("manager"), {"group": "Crews", "phase": "desire"}
    assert "its barrier is desire" in client.get(f"{PAGE}suggestions/?group=Crews").text
    for _click in range(2):
        drafted = client.post(f"{PAGE}suggestions/take-up/", asked)
        page = client.post(f"{PAGE}suggestions/take-up/", asked | {"key": "desire-3"}, follow=True)
    bulletin, task = team.program.bulletins.get(), team.program.tasks.get(type="follow_up")
    assert (drafted.url, bulletin.kind, bulletin.state) == (bulletin.get_absolute_url(), "change", "draft")
    assert (bulletin.groups.get().name, task.assignee.username) == ("Crews", "manager")
    assert task.title.startswith("Crews: Set out what changes in rosters")
    assert page.text.count("Make it a task") == 2
    assert task.link in client.get(task.get_absolute_url()).text
    assert "Published" in client.post(task.link, {"note": "Published"}, follow=True).text
    assert team.task(task.key).status == "completed"


def test_the_heat_map_agrees_on_the_page_in_exports_in_rest_and_in_the_shell(team, tmp_path):
    closed(team, Crews="24444 " * 5)
    survey = opened(team, "Second <round>")
    answer(survey, "Crews", "43244 " * 24 + "42244", comment="Private words")
    answer(survey, "Board", "11111")
    close_survey(survey, actor=team.manager)
    client = team.client("viewer")
    assert "Moved on from awareness" in client.get(PAGE).text
    rows = list(csv.reader(io.StringIO(client.get(PAGE + "?export=csv").content.decode("utf-8-sig"))))
    assert rows[1][:8] == ["Crews", "25", "4.0", "2.9", "2.0", "4.0", "4.0", "Desire"]
    assert rows[2][:8] == ["Board", "Fewer than 5", *[""] * 6]
    shown = Rest.of(team, "viewer").get("adkar/")
    assert shown == data("change-mgmt --adkar")
    assert shown["groups"][0]["scores"][1] == {"element": "desire", "score": 2.9, "change": -1.1}
    assert (shown["groups"][1]["answers"], shown["groups"][1]["scores"]) == (None, [])
    data(f"change-mgmt report SUR-002 --out {tmp_path}/adkar.pdf")
    text = " ".join(page.extract_text() for page in PdfReader(tmp_path / "adkar.pdf").pages)
    assert all(
        each in text for each in ("Second <round>", "2.9 (-1.1)", "Fewer than 5", "listening sessions")
    )
    assert "Private words" not in text


def test_a_wave_from_plan_to_a_failed_check_on_the_pages(team):
    group(team)
    manager, owner = team.client("manager"), team.client("contributor")
    values = {"title": "Log", "groups": "Crews", "owner": "contributor"}
    values |= {"starts_on": "2026-12-21", "go_live_on": "2027-01-11"}
    assert "whole days" in manager.post(f"{PAGE}waves/new/", values | {"checks": "soon"}).text
    url = manager.post(f"{PAGE}waves/new/", values | {"checks": "14"}).url
    assert 'value="Crews" id="id_groups_0" checked' in manager.get(f"{url}edit/").text
    manager.post(f"{url}edit/", values | {"go_live_on": "2027-01-12"})
    manager.post(f"{url}indicator/", {"name": "Late logs", "baseline": 9, "target": 1, "days": 30})
    live, check = team.program.tasks.filter(type="follow_up")
    assert str(live.due_date) == "2027-01-12"
    assert "Complete the task" not in team.client("operations").get(live.link).text
    owner.post(live.link, {"live_on": "2026-12-21"})
    refused = owner.post(check.link, {"outcome": "slipped", "note": "Paper"}).text
    assert "Say what will be done" in refused
    assert "Complete the task" in refused
    owner.post(check.link, {"outcome": "slipped", "note": "Paper", "action": "Remove the books"})
    page = owner.post(f"{PAGE}indicators/IND-001/reading/", {"value": 12, "day": "2026-12-21"}, follow=True)
    assert all(each in page.text for each in ("It has slipped", "Remove the books", "Off track"))
    assert (
        "Log,Crews,Contributor,Live,2026-12-21,2026-12-21,2,1" in owner.get(f"{PAGE}waves/?export=csv").text
    )


def test_the_roadmap_in_rest(team):
    group(team)
    rest, owner = Rest.of(team, "manager"), Rest.of(team, "contributor")
    values = {"title": "Log", "owner": "contributor", "go_live_on": "2027-01-11", "checks": [7]}
    assert "Nobody" in str(problems(rest.post("waves/", 400, groups=["Nobody"], **values)))
    live, check = (
        each["task"] for each in rest.post("waves/", 201, groups=["crews"], **values)["milestones"]
    )
    moved = rest.patch("waves/WAV-001/", go_live_on="2027-01-12")
    assert [each["due_on"] for each in moved["milestones"]] == ["2027-01-12", "2027-01-19"]
    rest.post("waves/WAV-001/indicators/", 201, name="Use", baseline=0, target=80)
    assert owner.post("adoption-indicators/IND-001/readings/", value=80.5)["track"] == "met"
    owner.post(f"adoption-tasks/{live}/complete/", 400, outcome="held")
    owner.post(f"adoption-tasks/{live}/complete/")
    assert (
        owner.post(f"adoption-tasks/{check}/complete/", outcome="held", note="Yes")["status"] == "completed"
    )
    assert rest.get("waves/WAV-001/")["state"] == "adopted"


def test_every_step_in_the_shell(team):
    def run(line):
        return data(f"change-mgmt {line}")

    group(team)
    assert run("open-survey --title First --group crews")["last_day"] == "2027-01-04"
    assert run("extend-survey sur-001 --last-day 2027-01-08")["last_day"] == "2027-01-08"
    assert run("invite SUR-001 --group Crews")["bulletins"][0]["state"] == "draft"
    assert run("close-survey SUR-001")["phase"] is None
    assert "why things are changing" in run("draft-message --group Crews")["bulletins"][0]["subject"]
    assert run("intervene ability-3 --group Crews --assignee hse")["assignee"] == "hse"
    wave = run("plan-wave --title Log --group Crews --owner hse --go-live 2027-01-11 --checks 7 14")
    assert run("edit-wave WAV-001 --owner assets")["milestones"][2]["assignee"] == "assets"
    task = run("add-milestone WAV-001 --title Trained --due 2027-01-05")["task"]
    assert run(f"drop {task} --reason Needless")["status"] == "cancelled"
    assert run(f"complete {wave['milestones'][0]['task']} --as assets")["status"] == "completed"
    run("add-indicator WAV-001 --name Use --baseline 0 --target 80")
    assert run("edit-indicator IND-001 --target 70")["target"] == 70
    assert run("reading IND-001 70 --as assets")["track"] == "met"
    assert "2026-12-21: 70" in orprogram("change-mgmt show-wave WAV-001").out
    assert (
        run("cancel-wave WAV-001 --reason Dropped")["state"]
        == run("roadmap")["waves"][0]["state"]
        == "cancelled"
    )


@pytest.mark.parametrize(
    ("line", "status", "error"),
    [
        ("--adkar --phase denial", 2, "invalid choice"),
        ("--adkar --group Nobody", 2, "The groups are: Crews"),
        ("intervene desire-9 --group Crews", 1, "They are: awareness-1"),
        ("reading IND-001 nan", 2, "give a number"),
        ("complete T-001", 2, "not a task of a wave"),
        ("open-survey --title First --as hse", 1, "Your role does not allow"),
    ],
)
def test_a_wrong_call_says_what_is_wrong(team, line, status, error):
    group(team)
    result = orprogram(f"change-mgmt {line}")
    assert (result.status, error in result.err) == (status, True), result.err


def test_the_lists_take_no_more_queries_for_more_rows(team):
    client, rest = team.client("manager"), Rest.of(team, "manager")

    def after_adding_more():
        closed(team, Crews="44444 " * 5)
        measured(team, planned(team))
        with CaptureQueriesContext(connection) as queries:
            assert {client.get(PAGE + each).status_code for each in ("", "surveys/", "waves/")} == {200}
            for each in ("surveys/", "waves/", "adoption-tasks/", "adoption-indicators/"):
                rest.get(each)
        return len(queries)

    _first, second, third = (after_adding_more() for _time in range(3))
    assert second == third


def test_a_group_that_was_not_measured_again_keeps_its_barrier_except_in_the_rounds_own_map(team):
    closed(team, Crews="44244 " * 5, Neighbours="44424 " * 5)
    thin = open_survey(
        team.program, actor=team.manager, title="Thin", groups=[group(team), group(team, "Board")]
    )
    answer(thin, "Board", "33333 " * 5)
    answer(thin, "Crews", "55555")
    close_survey(thin, actor=team.manager)
    now, own = data("change-mgmt --adkar"), data("change-mgmt --adkar --survey SUR-002")
    assert (now["phase"], own["phase"]) == ("knowledge", "reinforcement")
    assert [(each["barrier"], each["carried_from"], len(each["scores"])) for each in now["groups"]] == [
        ("knowledge", "SUR-001", 0),
        (None, None, 5),
        ("ability", "SUR-001", 0),
    ]
    assert [each["barrier"] for each in own["groups"]] == [None, None]
    assert "Crews (Last measured in SUR-001)" in orprogram("change-mgmt --adkar --phase knowledge").out
    client = team.client("viewer")
    assert "Knowledge (from an earlier round)" in client.get(PAGE).text
    assert "earlier round" not in client.get(f"{PAGE}?survey=SUR-002").text
    assert "its phase was ability" in client.get(f"{PAGE}suggestions/?group=Neighbours").text
