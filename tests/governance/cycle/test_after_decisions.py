from datetime import date

import pytest

from governance.actions.after_decisions import close_follow_up
from governance.actions.criteria import add_criterion
from governance.actions.decisions import Condition
from governance.actions.lessons import capture_lesson
from governance.queries.cycle_notices import follow_ups
from governance.queries.gates import evaluate
from governance.queries.status import ProgramStatus
from orprogram.errors import Forbidden, Refused
from orprogram.work.queries.inbox import unacknowledged
from tests.cast import ROLES, run_jobs
from tests.governance.cycle.support import decide, finish_g0, with_stakeholders
from tests.governance.reports.support import cells, live, section
from tests.shell import data

LESSONS = "Capture the lessons of G0"


def left(team):
    return {each.title: each.status for each in follow_ups(team.gate("G0"))}


def test_a_pass_asks_for_lessons_which_hold_no_gate_and_close_when_there_are_enough(team):
    finish_g0(team)
    before = evaluate(team.gate("G1"))
    decide(team, "pass")
    task, after = follow_ups(team.gate("G0")).get(), evaluate(team.gate("G1"))
    assert (task.title, task.assignee, task.due_date) == (LESSONS, team.manager.user, date(2027, 1, 4))
    assert (after.tasks, after.readiness, after.in_the_way) == (before.tasks, before.readiness, [])
    request = unacknowledged(team.member("hse")).get(subject=LESSONS)
    assert request.link == task.link == "/programs/SP/lessons/?gate=G0"

    for number in range(6):
        assert left(team) == {LESSONS: "in_progress"}
        said = {"title": f"Lesson {number}", "happened": "It was late.", "recommendation": "Start early."}
        capture_lesson(team.program, actor=team.hse, occasion="G0", went="badly", workstream="hse", **said)
        run_jobs()
    assert left(team) == {LESSONS: "completed"}


def test_a_hold_leaves_owned_actions_that_their_owners_or_the_next_decision_close(team):
    add_criterion(team.gate("G0"), actor=team.manager, name="Land title", mandatory=True)
    decide(team, "hold")
    meet, plan = "Meet “Land title” for G0", "Plan the next review of G0"
    assert left(team) == dict.fromkeys([plan, meet, LESSONS], "in_progress")

    number = team.program.tasks.get(title=meet).number
    with pytest.raises(Forbidden):
        close_follow_up(team.gate("G0"), number, actor=team.hse, note="Done.")
    with pytest.raises(Refused, match="Say what was done"):
        close_follow_up(team.gate("G0"), number, actor=team.manager, note=" ")
    data(f"gate-cycle close --gate G0 {number} --note 'The deed is filed.' --as manager")
    assert (left(team)[meet], left(team)[plan]) == ("completed", "in_progress")

    decide(team, "stop")
    assert left(team) == {
        plan: "completed",
        meet: "completed",
        LESSONS: "in_progress",
        "Act on the stop at G0": "in_progress",
    }
    assert follow_ups(team.gate("G0")).count() == 4


def test_a_hold_leaves_progress_as_it_was_and_the_reports_tell_of_it(team, days):
    team.write("survey", "hse")
    progress = ProgramStatus(team.program).progress
    decide(team, "hold")
    assert ProgramStatus(team.program).progress == progress > 0

    days.pass_by((team.gate("G0").target_date - team.program.today()).days + 1)
    what, _who, when = cells(section(live(team, "executive").report, "Decisions").blocks[0])[0]
    assert ("Last decision: Hold, 21 Dec 2026" in what, when) == (True, "No new date is set")


def test_the_conditions_of_a_hold_are_its_actions(team):
    add_criterion(team.gate("G0"), actor=team.manager, name="Land title", mandatory=True)
    decide(team, "hold", conditions=[Condition("File the deed", "hse", team.hse.user)])
    assert list(left(team)) == ["Plan the next review of G0", LESSONS]


def test_the_decision_reaches_every_member_and_stakeholder_once(team, days):
    with_stakeholders(team)
    finish_g0(team)
    decide(team, "pass")
    for bulletin in team.program.bulletins.filter(state="in_approval"):
        team.approve(bulletin.approval, "manager")
    days.pass_by(minutes=1)

    for name in ROLES:
        assert unacknowledged(team.member(name)).filter(subject="G0 Mandate: Pass").count() == 1
    told = team.program.deliveries.filter(kind="update")
    assert sorted(each.name for each in told) == ["Bea Board", "Cris Crew", "Len Lender", "Nel Neighbour"]
    assert all("Mandate" in str(each.letter) and "pass" in str(each.letter).lower() for each in told)
