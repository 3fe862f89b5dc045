"""Lineage by page, REST and command."""

import pytest

from tests.facts.lineage.support import FTE, accept_all, change, propose, stale
from tests.shell import data, orprogram

API = "/api/v1/programs/SP"
FACTS = "/programs/SP/facts/"


@pytest.fixture
def outdated(team):
    change(accept_all(team), {FTE: 320})
    return team


def page(team, name, path, **query):
    response = team.client(name).get(path, query)
    assert response.status_code == 200
    return response.text


def test_the_impact_is_shown_before_proposing_and_before_approving(team):
    accept_all(team)
    preview = team.client("operations").post("/programs/SP/facts/propose/", {FTE: "320", "preview": ""}).text
    assert not team.program.fact_changes.exists()
    proposed = propose(team, {FTE: 320})

    for text in (preview, page(team, "manager", proposed.approval.get_absolute_url())):
        impact = text.partition("What it would outdate")[2]
        assert all(words in impact for words in ("Survey", "Charter", "G1 Strategy", "from 100% to 0%"))
        assert "Report" not in impact.partition("</section>")[0]
    answer = team.api("viewer").get(f"{API}/fact-changes/{proposed.number}/impact/").json()
    assert ([each["task"] for each in answer["stale"]], answer["gates"]) == (
        ["T-001", "T-002", "T-003"],
        ["G0", "G1"],
    )


def test_a_deliverable_shows_what_it_rests_on_and_what_rests_on_it(outdated):
    answer = outdated.api("viewer").get(f"{API}/tasks/T-001/lineage/").json()
    assert answer == data("rework lineage T-001")
    [source] = answer["rests_on"]
    assert (source["key"], source["used"], source["present"], source["changed"]) == (FTE, "300", "320", True)
    assert [(each["task"], each["direct"]) for each in answer["resting_on_it"]] == [
        ("T-002", True),
        ("T-003", False),
    ]

    drawing = page(outdated, "viewer", outdated.task("survey").get_absolute_url()).partition('id="lineage"')[
        2
    ]
    assert all(words in drawing for words in ("Total FTE", "Now 320", "Charter", "Further downstream: 1"))


def test_the_queue_is_confirmed_from_its_page(outdated):
    client, token = outdated.client("hse"), data("rework list")["rework"][0]["token"]
    assert f'value="T-001:{token}"' in client.get("/programs/SP/rework/").text
    assert "Say why they still hold." in client.post("/programs/SP/rework/", {"tasks": f"T-001:{token}"}).text

    done = client.post(
        "/programs/SP/rework/", {"tasks": f"T-001:{token}", "reason": "No people."}, follow=True
    )
    assert all(words in done.text for words in ("Nothing is stale", "No people."))


def test_the_queue_is_confirmed_by_rest(outdated):
    api = outdated.api("hse")
    queue = api.get(f"{API}/rework/").json()["results"]
    assert [(each["task"], each["state"], each["may_confirm"]) for each in queue] == [
        ("T-001", "due", True),
        ("T-002", "waiting", False),
        ("T-003", "waiting", False),
    ]
    body = {"task": "T-001", "reason": "No people."}
    assert api.post(f"{API}/confirmations/", body | {"token": "old"}, format="json").status_code == 409
    assert api.post(f"{API}/confirmations/", body, format="json").status_code == 201
    assert stale(outdated) == []


def test_the_queue_is_confirmed_by_command_and_only_by_a_person(outdated):
    assert orprogram("rework confirm T-001 --reason Fine").status == 1
    assert orprogram("rework confirm T-001 --reason Fine --as hse").out == "T-001 Survey still holds.\n"
    assert orprogram("rework list").out == "Nothing is stale.\n"


def test_the_facts_are_shown_as_of_a_past_day(team, days):
    days.pass_by(2)
    change(team, {FTE: 320, "workforce.crews": 5})
    days.pass_by(2)

    for day, expected in {"20": {}, "22": {FTE: 300}, "23": {FTE: 320, "workforce.crews": 5}}.items():
        by_rest = team.api("viewer").get(f"{API}/facts/", {"as_of": f"2026-12-{day}"}).json()["results"]
        for rows in (by_rest, data(f"fact list --as-of 2026-12-{day} --as viewer")["facts"]):
            assert {each["key"]: each["value"] for each in rows if "workforce" in each["key"]} == expected
    [_headings, row] = page(team, "viewer", FACTS, as_of="2026-12-22", q="FTE", export="csv").splitlines()
    assert (",300," in row, row.endswith(",320")) == (True, True)
    assert "Choose today or a past day." in page(team, "viewer", FACTS, as_of="2027-01-01")
