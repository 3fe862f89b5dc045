"""Each escalation goes to its own people, at its own time, and once."""

import pytest

from orprogram.work.actions.escalations import resolve_escalation
from orprogram.work.actions.progress import block_task
from tests.agents.conflicts.support import addressed, late_spares, latest, raised, words_of
from tests.cast import edited, run_jobs


def escalated(team, kind):
    return [addressed(each.message)[0] for each in team.program.escalations.filter(kind=kind).order_by("pk")]


def test_a_conflict_escalates_after_eight_working_hours_of_silence(site, days):
    # Monday at noon, and the working day has nine hours.
    reply_by = raised(site).reply_by
    assert reply_by == latest(site).positions.last().message.due_at
    days.traveller.move_to(reply_by)
    days.pass_by(seconds=-1)
    assert escalated(site, "conflict") == []
    days.pass_by(seconds=1)
    assert escalated(site, "conflict") == [["manager"]]
    assert "no clear answer from: Execution" in words_of(latest(site))
    resolve_escalation(site.program.escalations.get(), actor=site.manager, resolution="Seen.")
    for _week in range(3):
        days.pass_by(7)
    assert (
        escalated(site, "conflict"),
        site.program.documents.get(title__startswith="Escalation").revisions.count(),
    ) == ([["manager"]], 1)


def test_the_alarms_of_an_escalated_conflict_leave_one_open_item(site, days):
    late_spares(site, 540, 400)
    days.pass_by(1)
    days.pass_by(1)
    assert [each.kind for each in site.program.escalations.filter(resolved_at=None)] == ["conflict"]
    assert site.register("spares").alarms.filter(cleared_at=None).count() == 2


def test_a_blocker_reaches_the_manager_after_a_day_and_the_director_after_fourteen(site, days):
    block_task(site.task("budget"), actor=site.execution, reason="No data")
    seen = []
    for hours in (23, 1, 12 * 24 + 23, 1, 1, 500):
        days.pass_by(hours=hours)
        seen.append(len(escalated(site, "blocker")))
    assert (seen, escalated(site, "blocker")) == ([0, 1, 1, 2, 2, 2], [["manager"], ["director"]])


def test_a_due_date_that_moves_and_is_still_past_is_not_escalated_again(team, days):
    days.pass_by(45)
    survey = team.program.escalations.filter(kind="overdue", message__task=team.task("survey"))
    due = team.task("survey").due_date
    assert survey.count() == 2
    team.move_gate("G0", "2027-02-02")
    days.pass_by(1)
    assert due < team.task("survey").due_date < team.program.today()
    assert survey.count() == 2


@pytest.mark.parametrize(
    ("type", "by", "kind", "to"),
    [
        ("pssr", "execution", "safety", ["agent-hse", "manager"]),
        ("filings", "contracts", "regulatory", ["agent-hse", "agent-contracts-compliance"]),
    ],
)
def test_safety_and_regulatory_alarms_go_at_once_and_not_again(team, days, type, by, kind, to):
    team.submit(type, edited(type), by)
    assert escalated(team, kind) == [to]
    team.approve_deliverables()
    team.submit(type, edited(type, {2: {"Note": "Checked"}}), by)
    days.pass_by(1)
    run_jobs()
    assert escalated(team, kind) == [to]
