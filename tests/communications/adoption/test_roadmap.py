from datetime import date
from decimal import Decimal

import pytest

from agents.queries.drafting import is_for_a_model
from communications.actions.indicators import edit_indicator, record_reading
from communications.actions.milestones import add_milestone, complete_milestone, drop_milestone
from communications.actions.waves import cancel_wave, edit_wave
from governance.queries.gates import evaluate
from orprogram.errors import Forbidden, Outdated, Refused
from orprogram.programs.models import Program
from orprogram.work.actions.planning import edit_task, reassign_task
from tests.cast import run_jobs
from tests.communications.adoption.support import GO_LIVE, due_dates, measured, of_kind, planned


def go_live(team, wave, **values):
    complete_milestone(wave.go_live, actor=team.contributor, **values)
    wave.refresh_from_db()


def test_a_waves_go_live_and_checks_are_its_owners_tasks_and_leave_the_gates_alone(team):
    before = [evaluate(team.gate(code)) for code in ("G0", "G1")]
    dates = list(team.program.tasks.values_list("due_date", "on_critical_path"))
    wave = planned(team, checks=[30, 61])
    run_jobs()
    assert due_dates(wave) == {
        "Go live: Shift log": "2027-01-11",
        "30-day check: Shift log": "2027-02-10",
        "61-day check: Shift log": "2027-03-15",  # The 13th is a Saturday.
    }
    assert {each.task.assignee.username for each in wave.milestones.all()} == {"contributor"}
    assert team.program.messages.filter(recipients__address="@contributor").count() == 1
    after = [evaluate(team.gate(code)) for code in ("G0", "G1")]
    assert [(each.readiness, each.evidence_hash) for each in after] == [
        (each.readiness, each.evidence_hash) for each in before
    ]
    assert list(team.program.tasks.values_list("due_date", "on_critical_path"))[: len(dates)] == dates


def test_no_model_drafts_a_milestone_even_with_no_assignee(team):
    task = planned(team).go_live.task
    reassign_task(task, actor=team.manager, workstream="operations", assignee=None)
    Program.objects.update(settings={"model_provider": "anthropic", "model_name": "any"})
    assert is_for_a_model(team.task("charter"))
    assert not is_for_a_model(team.task(task.key))


@pytest.mark.parametrize(
    ("values", "refusal"),
    [
        ({"go_live_on": date(2027, 1, 9)}, "The next one is 2027-01-11"),
        ({"go_live_on": date(2026, 12, 18)}, "in the past"),
        ({"go_live_on": date(9999, 12, 31)}, "Check the year"),
        ({"starts_on": date(2027, 1, 12)}, "after go-live"),
        ({"checks": []}, "1 to 12 checks"),
        ({"checks": [30, 0]}, "1 to 730 days"),
        ({"groups": []}, "at least one"),
        ({"title": " "}, "what is adopted"),
    ],
)
def test_a_wave_that_cannot_be_is_refused_whole(team, values, refusal):
    tasks = team.program.tasks.count()
    with pytest.raises(Refused, match=refusal):
        planned(team, **values)
    assert (team.program.waves.count(), team.program.tasks.count()) == (0, tasks)


def test_moving_renaming_and_handing_over_a_wave_carry_its_open_tasks(team):
    wave = planned(team, checks=[30])
    done, _open, delegated = (
        add_milestone(wave, actor=team.manager, title=title, due_on=date(2027, 1, 8))
        for title in ("Briefed", "Trained", "Tablets")
    )
    complete_milestone(done, actor=team.contributor)
    reassign_task(delegated.task, actor=team.manager, workstream="hse", assignee=team.hse.user)
    with pytest.raises(Refused, match="not a viewer"):
        edit_wave(wave, actor=team.manager, owner=team.viewer.user)
    edit_wave(wave, actor=team.manager, title="Log", owner=team.assets.user, go_live_on=date(2027, 1, 12))
    assert [
        (each.task.title, str(each.task.due_date), each.task.assignee.username)
        for each in wave.milestones.all()
    ] == [
        ("Briefed", "2027-01-08", "contributor"),
        ("Trained", "2027-01-11", "assets"),
        ("Tablets", "2027-01-11", "hse"),
        ("Go live: Log", "2027-01-12", "assets"),
        ("30-day check: Log", "2027-02-11", "assets"),
    ]
    assert team.program.messages.filter(subject="You own WAV-001 Log", recipients__address="@assets").exists()


def test_moving_the_go_live_task_in_the_task_list_moves_the_wave_and_outdates_its_form(team):
    wave = planned(team, checks=[30])
    seen = team.program.chain.events.count()
    edit_task(wave.go_live.task, actor=team.manager, deadline=date(2027, 1, 18))
    run_jobs()
    assert (wave.go_live_on, due_dates(wave)["30-day check: Shift log"]) == (date(2027, 1, 18), "2027-02-17")
    with pytest.raises(Outdated):
        edit_wave(wave, actor=team.manager, go_live_on=GO_LIVE, seen=seen)
    edit_task(of_kind(wave, "check")[0].task, actor=team.manager, deadline=date(2027, 2, 19))
    run_jobs()
    assert due_dates(wave)["30-day check: Shift log"] == "2027-02-19"


def test_checks_are_dated_from_the_day_on_which_it_really_went_live(team, days):
    wave = planned(team, checks=[1, 30])
    with pytest.raises(Refused, match="has not gone live"):
        complete_milestone(of_kind(wave, "check")[0], actor=team.contributor, outcome="held", note="Fine")
    days.pass_by(3)
    with pytest.raises(Refused, match="and today"):
        go_live(team, wave, live_on=date(2026, 12, 25))
    go_live(team, wave, live_on=date(2026, 12, 22))
    assert [str(each.task.due_date) for each in of_kind(wave, "check")] == ["2026-12-24", "2027-01-21"]
    with pytest.raises(Refused, match="went live on 2026-12-22"):
        edit_wave(wave, actor=team.manager, go_live_on=GO_LIVE)


def test_a_check_that_slips_needs_an_action_and_the_wave_is_adopted_only_after_one_holds(team, days):
    go_live(team, wave := planned(team, checks=[30]))
    days.pass_by(30)
    [check] = of_kind(wave, "check")
    with pytest.raises(Refused, match="what will be done"):
        complete_milestone(check, actor=team.contributor, outcome="slipped", note="Paper is back")
    complete_milestone(
        check, actor=team.contributor, outcome="slipped", note="Paper is back", action="Burn it"
    )
    action, again = wave.open_milestones
    assert (action.task.title, str(action.task.due_date)) == ("Burn it", "2027-02-03")
    assert (again.task.title, str(again.task.due_date)) == ("60-day check: Shift log", "2027-02-19")
    assert "Paper is back" in team.program.messages.get(subject__startswith="Adoption has slipped").body
    with pytest.raises(Refused, match="completed already"):
        complete_milestone(check, actor=team.contributor, outcome="held", note="Fine")
    with pytest.raises(Refused, match="only with its wave"):
        drop_milestone(again, actor=team.manager, reason="Enough")
    complete_milestone(action, actor=team.contributor)
    assert wave.state == "live"
    complete_milestone(again, actor=team.director, outcome="held", note="No paper")
    assert wave.state == "adopted"


def test_cancelling_a_wave_cancels_only_its_open_tasks(team):
    go_live(team, wave := planned(team))
    indicator = measured(team, wave)
    cancel_wave(wave, actor=team.manager, reason="Another vendor")
    assert sorted(each.task.status for each in wave.milestones.all()) == [*["cancelled"] * 3, "completed"]
    with pytest.raises(Refused, match="is cancelled"):
        record_reading(indicator, actor=team.contributor, value=Decimal(1))
    assert "Another vendor" in team.client("viewer").get(wave.get_absolute_url()).text


def test_readings_are_the_owners_and_turning_off_track_tells_the_manager_once(team, days):
    go_live(team, wave := planned(team))
    indicator = measured(team, wave, unit="%")
    with pytest.raises(Forbidden):
        record_reading(indicator, actor=team.operations, value=Decimal(1))
    days.pass_by(10)

    def read(value, **more):
        return record_reading(indicator, actor=team.contributor, value=Decimal(value), **more).track

    assert [read(5, day=date(2026, 12, 26)), read(9), read(8), read(10)] == [
        "on_track",
        "off_track",
        "off_track",
        "on_track",
    ]
    assert [each.value for each in indicator.readings.all()] == [5, 10]
    warning = team.program.messages.get(key__startswith="off-track")
    assert warning.body == "9 % on 2026-12-31, against 10 expected. The target is 90 by 2027-03-21."
    with pytest.raises(Refused, match="future"):
        read(1, day=date(2027, 1, 1))
    assert edit_indicator(indicator, actor=team.manager, days=20).track == "off_track"


def test_an_indicators_direction_follows_from_its_ends_unless_they_are_equal(team):
    wave = planned(team)
    assert [measured(team, wave, *ends).direction for ends in ((0, 9), (9, 0))] == ["up", "down"]
    with pytest.raises(Refused, match="which way"):
        measured(team, wave, 0, 0)
