from datetime import date

import pytest

from orprogram.ledger.models.append_only import IssuedRecordError
from orprogram.work.actions.planning import add_task, cancel_task, edit_task, reassign_task
from orprogram.work.plans import compare
from orprogram.work.queries.baselines import plan_on, present_plan


def december(day):
    return date(2026, 12, day)


def test_set_up_takes_the_first_baseline_which_cannot_be_changed(team):
    baseline = team.program.baselines.get()
    assert (baseline.number, baseline.plan_before) == ("BL-001", None)
    assert baseline.plan.gates == {"G0": date(2027, 1, 29), "G1": date(2027, 3, 31)}
    report = baseline.plan.tasks["T-004"]
    # 73 working days from 21 December to 31 March, less its own 3.
    assert (report.gate, report.start, report.due, report.float_days) == (
        "G1",
        date(2027, 3, 29),
        date(2027, 3, 31),
        70,
    )
    with pytest.raises(IssuedRecordError):
        baseline.save()


def test_a_move_keeps_the_plan_as_it_stood_just_before_with_the_edits_since_the_last_baseline(team):
    edit_task(team.task("report"), actor=team.manager, deadline=date(2027, 3, 15))
    team.move_gate("G1", date(2027, 4, 30))

    first, second = team.program.baselines.all()
    assert (second.number, second.reason, second.taken_by) == ("BL-002", "Late design", team.manager)
    assert first.plan.tasks["T-004"].due == date(2027, 3, 31)
    assert second.plan_before.tasks["T-004"].due == date(2027, 3, 15)
    change = compare(second.plan_before, second.plan)
    assert [(each.gate, each.days) for each in change.gates] == [("G1", 30)]
    assert [(each.after.number, each.days) for each in change.tasks] == [("T-003", 30)]


def test_the_plan_of_a_past_day_has_what_was_in_force_that_evening(team, days):
    program, manager = team.program, team.manager
    days.pass_by(1)
    edit_task(team.task("report"), actor=manager, gate=team.gate("G0"))
    add_task(program, actor=manager, title="Audit", workstream="hse", gate=team.gate("G1"))
    # 23:00 in Santiago, which is already the 24th in UTC.
    days.pass_by(1, hours=11)
    team.move_gate("G1", date(2027, 4, 30))
    days.pass_by(1)
    reassign_task(team.task("report"), actor=manager, workstream="hse", assignee=None)
    cancel_task(program.tasks.get(number="T-005"), actor=manager, reason="Not needed")

    def on(day):
        plan = plan_on(program, december(day))
        report, audit = plan.tasks["T-004"], plan.tasks.get("T-005")
        return (
            str(plan.gates["G1"]),
            report.gate,
            report.workstream,
            audit and (str(audit.due), audit.is_open),
        )

    assert plan_on(program, december(20)).tasks == {}
    assert on(21) == ("2027-03-31", "G1", "execution", None)
    assert on(22) == ("2027-03-31", "G0", "execution", ("2027-03-31", True))
    assert on(23) == ("2027-04-30", "G0", "execution", ("2027-04-30", True))
    assert on(24) == ("2027-04-30", "G0", "hse", ("2027-04-30", False))
    changes = compare(plan_on(program, december(23)), present_plan(program)).tasks
    assert [(each.after.number, each.change) for each in changes] == [
        ("T-005", "cancelled"),
        ("T-004", "handed_over"),
    ]
