import pytest

from communications.actions.bulletins import edit_bulletin
from communications.actions.raci import set_roles
from communications.models.stakeholders import Audience
from communications.money import names_money
from governance.actions.updates import write_update
from governance.letters.update_text import section
from governance.letters.updates import Updates
from governance.queries.updates import find_readers
from orprogram.work.actions.planning import add_task
from orprogram.work.actions.progress import block_task
from tests.cast import run_jobs, sierra_with
from tests.communications.stakeholders.support import group, line_for, load, person
from tests.governance.test_gates import decide
from tests.rest import Rest
from tests.shell import data, orprogram


def bodies(team):
    updates = Updates(team.program)
    return {
        each: write_update(updates, each, find_readers(team.program, each).groups).body
        for each in Audience.values
    }


def test_what_is_planted_inside_reaches_only_those_who_may_read_it(db, days):
    team = sierra_with("evm", "contracts", "staffing", "sops")
    load(team)

    def task(title, **more):
        terms = {
            "workstream": "operations",
            "deadline": team.program.today().replace(day=30),
            "duration_days": 1,
        }
        return add_task(team.program, actor=team.manager, title=title, **terms, **more)

    paid = task("Pay the claim of USD 731,000", type="training_plan", description="PLANTED-NOTE")
    named = task("Ask Zoraida about the roster", assignee=team.contributor.user)
    run_jobs()
    block_task(named, actor=team.manager, reason="PLANTED-BLOCKER, worth $88,500")
    for each in (paid, named):
        roles = {group(team, "Town"): "C", group(team, "Crews"): "I", person(team, "Ned Neighbour"): "I"}
        set_roles(each, actor=team.manager, roles=roles)
    decide(team, "G3", "hold", reason="PLANTED-REASON: the overrun is USD 2,500,000.")

    written = bodies(team)
    planted = {
        "PLANTED-REASON": {"executive", "managerial"},
        "2,500,000": {"executive", "managerial"},
        "CPI": {"executive", "managerial"},
        "44,000,000": {"executive"},
        "PLANTED-BLOCKER": {"managerial"},
        "Contributor": {"managerial"},
        "Zoraida": {"managerial", "operational"},
        "731,000": set(),
        "PLANTED-NOTE": set(),
        "Ned": set(),
        "Dislikes": set(),
        "27,337,000": set(),
        "2,933,000": set(),
    }
    assert {word: {key for key, body in written.items() if word in body} for word in planted} == planted
    assert not names_money(written["operational"] + written["external"])
    assert "## Where we will ask for your view\n- The plan for training workers" in written["external"]
    assert "In place: written procedures" in written["operational"]
    assert "Commissioning is planned to start on 1 Feb 2027." in written["operational"]
    assert "the recommendation is: hold" in written["executive"]
    assert "Testing of the plant is planned to begin in February 2027." in written["external"]


def test_an_update_tells_what_has_happened_since_the_last_one(peopled, days):
    set_roles(
        peopled.task("survey"),
        actor=peopled.manager,
        roles={person(peopled, "Cruz Crew"): "C", group(peopled, "Board"): "I"},
    )
    line_for(peopled, "Crews", unaided=True)
    days.pass_by(1)
    peopled.write("survey", by="hse")
    days.pass_by(6)
    days.pass_by(7)
    first, second, third = peopled.program.bulletins.order_by("pk").values_list("body", flat=True)
    assert "- Survey is due on" in first
    assert "Consulted: Cruz Crew." in first
    assert "Board" not in first
    assert "## New since 21 Dec 2026\n- Survey" in second
    assert "Accepted: Survey. Consulted: Cruz Crew." in second
    assert "Survey" not in third


def test_late_work_is_in_the_management_update_with_its_owner(peopled, days):
    late = (peopled.task("survey").due_date - peopled.program.today()).days + 3
    days.pass_by(late)
    assert "T-001 Survey (HSE lead): 3 days late" in bodies(peopled)["managerial"]


def test_typed_text_cannot_open_a_section_and_a_long_list_is_cut():
    assert section("Late", ["One\n## Two", *"abcd"], most=3) == "## Late\n- One ## Two\n- a\n- And 3 more."


@pytest.mark.parametrize("audience", Audience.values)
def test_the_command_prints_a_draft_even_with_no_stakeholders(team, audience):
    result = orprogram(f"comms --stakeholder-update --audience {audience}")
    draft = team.program.bulletins.get()
    assert (result.status, draft.state, draft.audience) == (0, "draft", audience)
    assert draft.body in result.out
    assert "it has no readers" in result.out


def test_a_group_may_be_named_and_an_unknown_audience_lists_the_known(peopled):
    draft = Rest.of(peopled, "hse").post("stakeholder-updates/", 201, audience="town")
    assert (draft["audience"], draft["groups"]) == ("external", ["Town"])
    unknown = orprogram("comms --stakeholder-update --audience press")
    assert unknown.status == 2
    assert "operational, external, Board, Site" in unknown.err


def test_asking_again_leaves_one_draft_but_never_discards_an_edited_one(peopled, days):
    def ask():
        return data("comms stakeholder-update --audience executive")["number"]

    assert ask() == ask() == "BUL-001"
    days.pass_by(1)
    edit_bulletin(peopled.program.bulletins.get(number=ask()), actor=peopled.manager, body="In my own words.")
    ask()
    assert list(peopled.program.bulletins.order_by("pk").values_list("state", flat=True)) == [
        "withdrawn",
        "draft",
        "draft",
    ]


def test_the_page_shows_the_update_and_drafts_only_when_asked(peopled):
    client, url = peopled.client("manager"), "/programs/SP/stakeholder-update/?audience=Crews"
    assert b"Update for the crews" in client.get(url).content
    assert not peopled.program.bulletins.exists()
    assert client.post(url).url == peopled.program.bulletins.get(groups__name="Crews").get_absolute_url()
