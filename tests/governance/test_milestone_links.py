from datetime import date

import pytest

from governance.actions.milestone_links import propose_linked_facts, unlink_milestone
from governance.actions.replanning import change_plan
from governance.planning.changes import LinkedDates
from orprogram.errors import Outdated, Refused
from orprogram.facts.actions import propose_change
from orprogram.work.actions.approvals import reject
from orprogram.work.actions.planning import cancel_task
from tests.governance.schedules import START, imported, linked, states
from tests.shell import data, orprogram

PAGE = "/programs/SP/schedule/"
API = "/api/v1/programs/SP/milestone-links/"
BUILD = "schedule.construction_start"


def waiting(team):
    changes = team.program.fact_changes.filter(approval__state="pending")
    return [{line.fact.key: line.text for line in change.lines.all()} for change in changes]


def told(team):
    messages = team.program.messages.filter(key__startswith="schedule:").order_by("pk")
    return [{each.address for each in message.recipients.all()} for message in messages]


def gate_days(team):
    return [str(gate.target_date) for gate in team.program.gates.all()]


def test_the_facts_that_differ_are_one_change_that_a_newer_import_replaces(team):
    imported(team, m1="2027-06-01", m2="2027-01-04")
    assert (linked(team, "1", START).state, waiting(team)) == ("agrees", [])
    assert linked(team, "2", BUILD).state == "proposed"
    imported(team, m1="2027-06-15", m2="2027-01-04")
    linked(team, "1", "G1")
    assert waiting(team) == [{START: "2027-06-15", BUILD: "2027-01-04"}]
    change, replaced = team.program.fact_changes.all()
    assert (change.source, replaced.approval.state) == (
        "Schedule SCH-002: 1 Milestone 1; 2 Milestone 2",
        "withdrawn",
    )
    assert team.fact(START).value == date(2027, 6, 1)
    team.approve(change.approval, "director")
    assert (team.fact(START).value, states(team)[START]) == (date(2027, 6, 15), "agrees")


def test_a_proposal_goes_when_the_milestone_moves_back_or_is_unlinked(team):
    imported(team, m1="2027-06-15", m2="2027-01-04")
    linked(team, "1", START)
    linked(team, "2", BUILD)
    unlink_milestone(team.program, actor=team.manager, target=BUILD)
    assert waiting(team) == [{START: "2027-06-15"}]
    imported(team, m1="2027-06-01")
    assert waiting(team) == []


def test_a_date_that_someone_proposed_or_rejected_is_not_proposed_again_unasked(team):
    imported(team, m1="2027-06-15", m2="2027-01-04")
    approval = propose_change(
        team.program, actor=team.execution, values={START: "2027-06-15"}, reason="Late"
    ).approval
    assert (linked(team, "1", START).state, len(waiting(team))) == ("proposed", 1)
    with pytest.raises(Refused, match="already proposed"):
        propose_linked_facts(team.program, actor=team.manager)
    team.approve(approval, "director")

    approval = linked(team, "2", BUILD).proposal.approval
    reject(approval, actor=team.director, subject_hash=approval.subject_hash, comment="Not yet.")
    linked(team, "2", "schedule.feed_start")
    assert waiting(team) == [{"schedule.feed_start": "2027-01-04"}]
    team.client("manager").post(f"{PAGE}propose/")
    assert waiting(team) == [{BUILD: "2027-01-04", "schedule.feed_start": "2027-01-04"}]


def test_gates_are_applied_in_an_order_that_keeps_them_in_sequence(team):
    imported(team, m1="2027-04-30", m2="2027-05-31")
    linked(team, "1", "G0")
    linked(team, "2", "G1")
    assert gate_days(team) == ["2027-01-29", "2027-03-31"]
    assert list(change_plan(team.program, LinkedDates(), actor=team.manager).impact.dates) == ["G1", "G0"]
    imported(team, m1="2027-02-01", m2="2027-03-01")
    with pytest.raises(Outdated, match="SCH-002"):
        change_plan(team.program, LinkedDates(schedule="SCH-001"), actor=team.manager)
    assert list(change_plan(team.program, LinkedDates(), actor=team.manager).impact.dates) == ["G0", "G1"]
    assert gate_days(team) == ["2027-02-01", "2027-03-01"]


def test_a_refusal_is_shown_and_does_not_stop_a_task_from_taking_its_lagged_date(team):
    team.program.holidays = ["2027-03-08"]
    team.program.save()
    imported(team, m1="2027-04-30", m2="2027-03-05")
    manager, report = team.client("manager"), team.task("report")
    manager.post(f"{PAGE}link/", {"milestone": "1", "target": "G0", "lag_days": 0})
    manager.post(f"{PAGE}link/", {"milestone": "2", "target": report.number, "lag_days": 2})
    assert team.task("report").deadline is None
    page = manager.post(f"{PAGE}apply/", {"schedule": "SCH-001", "step": "make"}, follow=True).text
    assert "G0: Gates stay in order, and G1 is on 2027-03-31." in page
    # From a Friday, over a weekend and a holiday.
    assert team.task("report").due_date == date(2027, 3, 10)
    assert states(team) == {"G0": "differs", report.number: "agrees"}


def test_a_missing_milestone_is_flagged_and_owners_hear_of_each_thing_once(team):
    imported(team, m1="2027-06-01", m2="2027-01-15")
    linked(team, "1", START)
    assert told(team) == []
    survey = linked(team, "2", team.task("survey").number).link.target
    imported(team, m2="2027-01-15")
    imported(team, m2="2027-01-15", m3="2027-02-01")
    assert told(team) == [{"manager", "agent-hse"}, {"manager", "agent-execution"}]
    assert states(team) == {START: "missing", survey: "differs"}
    assert "1 linked date has no milestone to follow" in team.client("viewer").get(PAGE).text
    imported(team, m1="2027-06-01", m2="9999-12-31")
    assert states(team) == {START: "agrees", survey: "unclear"}


def test_a_link_needs_a_milestone_and_a_date_that_is_free_to_move(team):
    imported(team, m1="2027-03-01")
    linked(team, "1", "g1")
    cancelled = cancel_task(team.task("report"), actor=team.manager, reason="Not needed.")
    for cause, arguments in {
        "has no milestone": ("9", "G0"),
        "not a date fact": ("1", "workforce.total_fte"),
        "already follows 1": ("1", "G1"),
        "its date stands": ("1", cancelled.number),
        "cannot be used": ("1", "G0", 10**9),
    }.items():
        with pytest.raises(Refused, match=cause):
            linked(team, *arguments)


def test_rest_and_the_command_link_apply_and_unlink(team):
    imported(team, m1="2027-06-15")
    api = team.api("manager")
    made = api.post(API, {"milestone": "1", "target": START}, format="json").json()
    assert (made["present"], made["implied"], made["fact_change"]) == ("2027-06-01", "2027-06-15", "FC-001")
    assert data("schedule link 1 G1 --lag -20")["implied"] == "2027-05-18"
    refused = orprogram(f"schedule apply {START}")
    assert (refused.status, "changes by approval" in refused.err) == (1, True)
    applied = api.post(f"{API}apply/", {}, format="json").json()
    assert (applied["impact"]["change"], applied["baseline"]) == ("G1: 2027-03-31 → 2027-05-18", "BL-002")
    assert api.delete(f"{API}{START}/").status_code == 204
    assert [(each["target"], each["fact_change"]) for each in api.get(API).json()["results"]] == [
        ("G1", None)
    ]
    data("schedule unlink G1")
    assert (states(team), gate_days(team)[1]) == ({}, "2027-05-18")
