"""A fact changes."""

import pytest

from orprogram.errors import Outdated, Refused
from orprogram.facts.lineage import notices
from orprogram.facts.lineage.impact import impact_of, impact_of_approval
from orprogram.facts.queries import unbalanced_sums
from orprogram.work.actions.approvals import approve
from orprogram.work.readiness import readiness_of
from tests.cast import Team, small_project
from tests.facts.lineage.support import FTE, PAYROLL, accept_all, change, propose, stale, told

DEPARTMENTS = {"total_fte": 300, "operations_fte": 185, "maintenance_fte": 85, "support_fte": 30}
SUPPORT = "workforce.support_fte"


def readiness(team):
    return [readiness_of(list(gate.tasks.all()), team.program.policy) for gate in team.program.gates.all()]


def test_the_impact_is_foretold_and_on_approval_comes_true(team):
    before = readiness(accept_all(team))
    approval = propose(team, {FTE: 320}).approval
    impact = impact_of_approval(approval)
    assert [(each.product.task.key, each.direct) for each in impact.outdated] == [
        ("survey", True),
        ("charter", False),
        ("plan", False),
    ]
    assert (stale(team), before) == ([], [100, 100])

    team.approve(approval, "manager")
    assert stale(team) == ["survey", "charter", "plan"]
    assert readiness(team) == [each.after for each in impact.gates] < before
    assert team.task("survey").stale_reason == "Total FTE changed from 300 to 320."
    assert team.task("plan").stale_reason == "It rests on T-002 Charter, which is stale."


def test_each_owner_gets_one_message_and_another_only_when_their_turn_comes(team):
    change(accept_all(team), {FTE: 320})
    [first], [waiting] = told(team, "agent-hse"), told(team, "agent-operations")
    assert (first.requires_action, waiting.requires_action, told(team, "agent-execution")) == (
        True,
        False,
        [],
    )
    assert waiting.body.splitlines()[-2:] == [
        "- T-002 Charter: It waits for T-001 Survey.",
        "- T-003 Plan: It waits for T-002 Charter.",
    ]

    team.write("survey", "hse", "Now for 320 people.", facts={FTE: 320})
    assert stale(team) == ["charter", "plan"]
    turn = told(team, "agent-operations")[1]
    assert turn.requires_action
    assert "Charter" in turn.body
    assert "Plan" not in turn.body


def test_rework_in_order_restores_readiness(team):
    change(accept_all(team), {FTE: 320})
    revised = team.write("survey", "hse", "Now for 320 people.", facts={FTE: 320})
    team.write("charter", "operations", "After the new survey.", facts={})
    assert stale(team) == ["charter", "plan"]
    team.approve_deliverables()
    team.write("plan", "operations", "After the new charter.", facts={})

    assert (stale(team), readiness(team)) == ([], [100, 100])
    assert revised.acceptance.revision.number == "SP-HSE-DOC-001-R1"


def test_a_value_that_changes_back_frees_what_rested_on_it(team):
    change(accept_all(team), {FTE: 320})
    change(team, {FTE: 300})
    assert stale(team) == []
    assert team.program.chain.events.filter(action="task.no_longer_stale").count() == 3


def test_a_failure_part_of_the_way_leaves_the_fact_and_the_work_as_they_were(team, monkeypatch):
    approval = propose(accept_all(team), {FTE: 320}).approval
    monkeypatch.setattr(notices, "notify", lambda *args, **more: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        approve(approval, actor=team.manager, subject_hash=approval.subject_hash)
    assert (team.fact(FTE).value, stale(team)) == (300, [])


def test_progress_outdates_nothing(db, days):
    team = Team(small_project(facts={"hse": {"permits_approved": 100}}))
    accept_all(team, ["hse.permits_approved"])
    assert team.fact("hse.permits_approved").progress
    assert impact_of(team.program, [(team.fact("hse.permits_approved"), "120")]).outdated == []
    change(team, {"hse.permits_approved": 120})
    assert stale(team) == []


def test_a_salary_is_in_no_reason_and_no_message(team):
    change(accept_all(team, [PAYROLL]), {PAYROLL: 31000000})
    texts = [team.task("survey").stale_reason, *(each.body for each in team.program.messages.all())]
    assert texts[0].endswith("has changed.")
    assert not any(figure in text.replace(",", "") for text in texts for figure in ("27337000", "31000000"))


def test_work_that_awaits_approval_is_returned_when_its_fact_changes(team):
    team.write("survey", "hse", facts={})
    waiting = team.write("charter", "operations", facts={FTE: None})
    approval = propose(team, {FTE: 320}).approval
    assert [task.key for task in impact_of_approval(approval).under_way] == ["charter"]

    # Before any worker has looked.
    approve(approval, actor=team.manager, subject_hash=approval.subject_hash)
    with pytest.raises(Outdated, match=FTE):
        team.approve(waiting.standing.approval, "manager")

    team.write("report", "execution", facts={})
    waiting.standing.refresh_from_db()
    assert (waiting.standing.state, team.task("charter").status) == ("returned", "in_progress")
    assert waiting.standing.note == "Total FTE changed while it waited for approval."


def test_work_that_was_assigned_with_the_old_value_must_state_the_new_one(db, days):
    task = {"key": "staffing", "type": "staffing_plan", "gate": "G1", "duration_days": 5}
    team = Team(small_project(tasks=[task], gates=small_project()["gates"][1:]))
    change(team, {FTE: 320})
    assert "must use the new value" in told(team, "agent-operations")[0].body

    unaware, mistaken = (team.write("staffing", "operations", facts={FTE: n}) for n in (None, 300))
    assert (unaware.verdict, mistaken.verdict) == ("rejected", "rejected")
    assert "changed from 300 to 320 after this task was assigned" in unaware.findings[0]["message"]
    assert team.write("staffing", "operations", facts={FTE: 320}).verdict != "rejected"


def test_a_total_changes_only_together_with_its_parts(db, days):
    team = Team(small_project(facts={"workforce": DEPARTMENTS}))
    with pytest.raises(Refused) as refusal:
        propose(team, {FTE: 310})
    assert "Total FTE is 310, but" in str(refusal.value)
    assert not team.program.fact_changes.exists()

    change(team, {FTE: 310, SUPPORT: 40})
    assert (team.fact(FTE).value, team.fact(SUPPORT).value) == (310, 40)


def test_two_changes_that_each_mend_a_sum_cannot_both_be_approved(db, days):
    team = Team(small_project(facts={"workforce": DEPARTMENTS | {"total_fte": 310}}))
    assert [each.gap for each in unbalanced_sums(team.program)] == [10]
    first, second = propose(team, {FTE: 300}), propose(team, {SUPPORT: 40})

    team.approve(first.approval, "manager")
    with pytest.raises(Refused, match="must add up"):
        team.approve(second.approval, "manager")
    assert unbalanced_sums(team.program) == []
