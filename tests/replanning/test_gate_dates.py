from datetime import date

import pytest

from governance.actions.decisions import request_decision
from governance.actions.replanning import change_plan
from governance.planning.changes import LinkedDates
from orprogram.errors import Forbidden, Outdated, Refused
from orprogram.work.actions.planning import add_task, edit_task
from tests.cast import run_jobs, sierra_with
from tests.governance.schedules import imported, linked
from tests.replanning.support import approval_of, changes, every_row, told


def test_a_preview_changes_nothing_and_shows_what_the_move_then_does(team):
    before = every_row()
    preview = team.move_gate("G1", "2027-04-30", dry_run=True, reason="")
    assert every_row() == before
    assert [(each.after.title, each.days) for each in preview.impact.plan.tasks] == [
        ("Plan", 30),
        ("Report", 30),
    ]

    made = team.move_gate("G1", "2027-04-30", shown=preview.impact.fingerprint)
    assert (made.impact, made.baseline) == (preview.impact, "BL-002")
    assert team.task("plan").due_date == date(2027, 4, 30)
    assert team.program.baselines.first().plan.tasks["T-003"].due == date(2027, 3, 31)


def test_finished_work_keeps_its_dates_and_each_owner_of_open_work_hears_once(team):
    team.write("survey", by="hse")
    finished = team.task("survey").due_date
    impact = team.move_gate("G0", "2027-02-12", with_later=True).impact
    assert impact.dates == {"G0": date(2027, 2, 12), "G1": date(2027, 4, 14)}
    assert changes(impact.plan) == {"Charter": "moved", "Plan": "moved", "Report": "moved"}
    assert team.task("survey").due_date == finished
    messages = told(team)
    assert set(messages) == {"@director", "@manager", "@operations", "@execution"}
    assert "T-002 Charter is due on 2027-02-12, not 2027-01-29." in messages["@operations"].body
    assert "T-003 Plan" in messages["@operations"].body
    assert "Report" not in messages["@operations"].body


def test_an_earlier_date_shows_what_turns_late_and_what_no_longer_fits(team, days):
    days.pass_by(15)
    impact = team.move_gate("G0", "2027-01-13", dry_run=True).impact
    assert [each.title for each in impact.become_late] == ["Survey"]
    assert [(each.title, each.float_days) for each in impact.negative_float] == [
        ("Survey", -8),
        ("Charter", -8),
    ]
    assert len(impact.overruns) == 1


def test_a_task_with_a_day_of_its_own_is_named_as_not_moving(team):
    edit_task(team.task("report"), actor=team.manager, deadline=date(2027, 3, 15))
    impact = team.move_gate("G1", "2027-04-30", dry_run=True).impact
    assert list(map(str, impact.notes)) == ["T-004 Report: It must still finish by 2027-03-15."]


@pytest.mark.parametrize(
    ("gate", "day", "how", "error", "message"),
    [
        ("G1", "2027-03-31", {}, Refused, "already on 2027-03-31"),
        ("G0", "2027-04-01", {}, Refused, "Gates stay in order"),
        ("G0", "9999-12-31", {"with_later": True}, Refused, "Check the year"),
        ("G1", "2027-04-30", {"reason": " "}, Refused, "Say why"),
        ("G1", "2027-04-30", {"by": "hse"}, Forbidden, "You may propose"),
        ("G1", "2027-04-30", {"by": "viewer", "dry_run": True}, Forbidden, "Your role"),
        ("G1", "2027-04-30", {"shown": "0123"}, Outdated, "not the one that you were shown"),
    ],
)
def test_a_refused_move_leaves_nothing(team, gate, day, how, error, message):
    before = every_row()
    with pytest.raises(error, match=message):
        team.move_gate(gate, day, **how)
    assert every_row() == before


def test_a_passed_gate_stays_and_holds_the_next_behind_it(db, days):
    team = sierra_with("sops")
    with pytest.raises(Refused, match="G2 has been passed"):
        team.move_gate("G2", "2026-04-13", dry_run=True)
    with pytest.raises(Refused, match="G2 is on 2026-04-06"):
        team.move_gate("G3", "2026-04-01", dry_run=True)


def test_a_move_that_leaves_the_evidence_alone_leaves_the_request_for_a_decision(team):
    team.write("survey", by="hse")
    team.write("charter", by="operations")
    team.approve_deliverables()
    request = request_decision(team.gate("G0"), actor=team.manager)
    assert team.move_gate("G0", "2027-02-05").impact.gates[0].request_lapses is None
    run_jobs()
    request.refresh_from_db()
    assert request.state == "pending"


def test_a_preview_is_outdated_by_a_task_that_it_did_not_show(team):
    shown = team.move_gate("G1", "2027-04-30", dry_run=True).impact.fingerprint
    add_task(team.program, actor=team.manager, title="Audit", workstream="hse", gate=team.gate("G1"))
    with pytest.raises(Outdated):
        team.move_gate("G1", "2027-04-30", shown=shown)


def test_a_schedules_dates_are_previewed_and_a_proposal_of_them_ends_with_its_import(team):
    imported(team, m1="2027-04-30")
    linked(team, "1", "G1")
    before = every_row()
    preview = change_plan(team.program, LinkedDates(), actor=team.manager, dry_run=True)
    assert every_row() == before
    assert changes(preview.impact.plan) == {"Plan": "moved", "Report": "moved"}

    proposed = change_plan(team.program, LinkedDates(), actor=team.manager, propose=True)
    imported(team, m1="2027-05-31")
    with pytest.raises(Outdated, match="SCH-002"):
        team.approve(approval_of(team, proposed), "director")
    proposed = change_plan(team.program, LinkedDates(), actor=team.manager, propose=True)
    team.approve(approval_of(team, proposed), "director")
    assert team.gate("G1").target_date == date(2027, 5, 31)
    assert "SCH-002" in team.program.baselines.last().reason


def test_a_tasks_date_from_the_schedule_takes_no_baseline(team):
    imported(team, m1="2027-03-15")
    linked(team, "1", "T-004")
    result = change_plan(team.program, LinkedDates(), actor=team.manager)
    assert (result.baseline, team.task("report").due_date) == (None, date(2027, 3, 15))
