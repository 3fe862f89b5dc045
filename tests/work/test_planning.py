from datetime import date

import pytest

from orprogram.errors import Forbidden, Outdated, Refused
from orprogram.programs.actions.programs import edit_program
from orprogram.work.actions import planning, progress
from orprogram.work.health import task_health, workstream_health
from orprogram.work.queries.schedule import overruns
from tests.cast import Team, run_jobs, small_project


def dates(task):
    return task.start_date.isoformat(), task.due_date.isoformat(), task.float_days


def test_an_added_task_is_dated_back_from_its_gate_and_pulls_its_inputs_earlier(team):
    added = planning.add_task(
        team.program,
        actor=team.execution,
        title="Review the report",
        workstream="execution",
        gate=team.gate("G1"),
        duration_days=5,
        depends_on=[team.task("report")],
    )
    # From 21 December to 31 March there are 73 working days, and this chain takes 8.
    assert dates(added) == ("2027-03-25", "2027-03-31", 65)
    assert dates(team.task("report")) == ("2027-03-22", "2027-03-24", 65)
    assert added.number == "T-005"


def test_the_critical_path_follows_an_edit(team):
    def critical():
        return [task.key for task in team.program.tasks.filter(on_critical_path=True)]

    assert critical() == ["survey", "charter", "plan"]
    planning.edit_task(team.task("report"), actor=team.manager, duration_days=36)
    assert critical() == ["report"]


def test_a_loop_is_refused_by_name_and_nothing_changes(team):
    with pytest.raises(Refused, match="T-001 → T-002 → T-003 → T-001"):
        planning.edit_task(
            team.task("survey"), actor=team.manager, title="New", depends_on=[team.task("plan")]
        )
    assert team.task("survey").title == "Survey"
    assert not team.task("survey").upstream.exists()


def test_moving_a_gate_or_adding_a_holiday_moves_the_open_work(team):
    team.move_gate("G1", date(2027, 4, 30))
    assert dates(team.task("report"))[:2] == ("2027-04-28", "2027-04-30")
    edit_program(
        team.program, actor=team.manager, name="Small", client="", phase="", holidays=[date(2027, 4, 30)]
    )
    run_jobs()
    assert dates(team.task("report"))[:2] == ("2027-04-27", "2027-04-29")
    with pytest.raises(Refused, match="Gates stay in order"):
        team.move_gate("G0", date(2027, 5, 3))


def test_a_stale_edit_is_refused_with_what_changed_and_other_tasks_do_not_count(team):
    seen = team.member("manager").program.chain.length
    planning.edit_task(team.task("report"), actor=team.execution, title="Cost report")
    planning.edit_task(team.task("survey"), actor=team.manager, title="Site survey", seen=seen)
    with pytest.raises(Outdated, match="Execution changed title from “Report” to “Cost report”"):
        planning.edit_task(team.task("report"), actor=team.manager, title="Other", seen=seen)


def test_a_lead_plans_only_their_own_workstream_and_a_contributor_works_only_on_their_tasks(team):
    report = team.task("report")
    with pytest.raises(Forbidden, match="do not lead: Execution"):
        planning.edit_task(report, actor=team.hse, title="Mine")
    with pytest.raises(Forbidden):
        progress.record_progress(report, actor=team.contributor, progress=10, expected_finish=None)
    with pytest.raises(Refused, match="not a viewer"):
        planning.reassign_task(
            report, actor=team.execution, workstream="execution", assignee=team.viewer.user
        )

    planning.reassign_task(
        report, actor=team.execution, workstream="execution", assignee=team.contributor.user
    )
    progress.record_progress(report, actor=team.contributor, progress=10, expected_finish=date(2027, 3, 1))
    assert (team.task("report").progress, team.task("report").expected_finish) == (10, date(2027, 3, 1))
    assert team.program.messages.get(key="assignment:T-004").sla == "met"
    with pytest.raises(Refused):
        progress.record_progress(report, actor=team.contributor, progress=101, expected_finish=None)


def test_only_the_director_cancels_or_defers_a_gate_deliverable(team):
    for actor in (team.operations, team.manager):
        with pytest.raises(Forbidden):
            planning.cancel_task(team.task("charter"), actor=actor, reason="Too hard")
        with pytest.raises(Forbidden):
            planning.edit_task(team.task("charter"), actor=actor, gate=team.gate("G1"))
    assert (
        planning.cancel_task(team.task("charter"), actor=team.director, reason="Not needed").status
        == "cancelled"
    )


def test_what_waited_for_a_cancelled_task_still_waits_for_that_tasks_inputs(team):
    planning.cancel_task(team.task("charter"), actor=team.director, reason="Not needed")
    run_jobs()
    assert team.task("plan").hold_reason == "T-001 Survey is not yet completed."
    team.write("survey", by="hse")
    assert team.task("plan").status == "in_progress"


def test_a_task_cannot_depend_on_another_programs_task(team):
    other = Team(small_project(code="OTHER"), roles=["manager"])
    with pytest.raises(Refused, match="its own program"):
        planning.edit_task(team.task("report"), actor=team.manager, depends_on=[other.task("survey")])


def test_every_change_of_state_is_a_row(team):
    progress.block_task(team.task("survey"), actor=team.hse, reason="No access")
    progress.unblock_task(team.task("survey"), actor=team.manager)
    team.write("survey", by="hse")
    states = list(team.task("survey").transitions.values_list("status", flat=True))
    assert states == ["pending", "in_progress", "blocked", "in_progress", "completed"]


@pytest.mark.parametrize(("late", "colour"), [(0, "green"), (1, "amber"), (14, "amber"), (15, "red")])
def test_a_task_turns_amber_when_late_and_red_after_fourteen_days(team, days, late, colour):
    days.pass_by(25 + late)  # The survey is due on 15 January.
    assert task_health(team.task("survey"), team.program, team.program.policy) == colour


def test_seven_days_of_a_blocked_critical_task_turn_its_workstream_red(team, days):
    planning.edit_task(team.task("report"), actor=team.manager, priority="critical")
    progress.block_task(team.task("report"), actor=team.execution, reason="No data")
    colours = []
    for step in (6, 1):
        days.pass_by(step)
        colours.append(workstream_health([team.task("report")], team.program, team.program.policy))
    assert colours == ["green", "red"]


def test_float_is_counted_from_today_over_the_work_that_is_left(team, days):
    # The survey's 5 days and the charter's 10 have 30 working days, up to 29 January.
    assert team.task("charter").float_days == 15
    days.pass_by(7)
    assert team.task("charter").float_days == 10
    progress.record_progress(team.task("survey"), actor=team.hse, progress=60, expected_finish=None)
    run_jobs()
    assert team.task("charter").float_days == 13
    progress.record_progress(
        team.task("survey"), actor=team.hse, progress=60, expected_finish=date(2027, 1, 20)
    )
    run_jobs()
    assert (team.task("charter").float_days, team.task("charter").due_date) == (-3, date(2027, 1, 29))
    assert [(each.gate, each.days) for each in overruns(team.program)] == [("G0", 3)]
