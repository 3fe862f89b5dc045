from datetime import date, time
from unittest.mock import patch

import pytest

from governance.actions import cycle
from governance.actions.cycle import keep_to_the_cycle, run_step
from governance.actions.setup import record_earlier_pass
from governance.queries.cycle import Cycle, cycle_of
from orprogram.errors import Forbidden, Outdated, Refused
from orprogram.programs.models import Actor, Gate, Program
from orprogram.programs.policy import Policy
from tests.cast import Team, small_project
from tests.governance.cycle.support import (
    G0,
    T_7,
    T_14,
    arrive,
    decide,
    finish_g0,
    kinds,
    look,
    requests,
    steps,
)
from tests.governance.pages import text_of

WHOLE = ["readiness", "cut_off", "distribution"]


@pytest.mark.parametrize(
    ("target", "program", "expected"),
    [
        ("2027-01-29", {}, ("2027-01-15", "2027-01-22")),
        ("2027-01-31", {}, ("2027-01-15", "2027-01-22")),  # Sundays.
        ("2027-01-29", {"holidays": ["2027-01-21", "2027-01-22"]}, ("2027-01-15", "2027-01-20")),
        ("2027-01-29", {"settings": {"readiness_days": 21, "cut_off_days": 3}}, ("2027-01-08", "2027-01-26")),
        ("2027-01-29", {"tracked_from": T_7}, ("2027-01-25", "2027-01-25")),
    ],
)
def test_a_step_falls_on_a_working_day_and_after_the_day_of_set_up(target, program, expected):
    program = Program(**{"tracked_from": date(2026, 1, 1)} | program)
    found = Cycle(Gate(program=program, target_date=date.fromisoformat(target)), [], None)
    assert (str(found.day_of("readiness")), str(found.day_of("cut_off"))) == expected


def test_the_settings_keep_the_steps_in_order():
    with pytest.raises(ValueError, match="before the cut-off"):
        Policy(readiness_days=7)


def test_each_step_comes_once_on_its_day_and_an_idle_look_is_cheap(team, days, django_assert_num_queries):
    arrive(days, team, date(2027, 1, 14), time(23, 59))
    assert steps(team) == []
    days.pass_by(minutes=1)
    arrive(days, team, T_7, time(11, 59))
    assert steps(team) == [("readiness", T_14, T_14)]
    assert {to: each.priority for to, each in requests(team).items()} == dict.fromkeys(
        ("agent-operations", "agent-hse"), "critical"
    )

    days.pass_by(minutes=1)
    name = team.program.chain.name
    with django_assert_num_queries(2):
        keep_to_the_cycle(name)
    assert steps(team)[1:] == [("cut_off", T_7, T_7), ("distribution", T_7, T_7)]
    assert all(each.acknowledged_at for each in requests(team).values())
    assert steps(team, "G1") == []


def test_after_an_outage_the_steps_catch_up_in_order_and_ask_for_nothing_that_is_too_late(team, days):
    back = date(2027, 1, 25)
    arrive(days, team, back)
    assert steps(team) == [("readiness", T_14, back), ("cut_off", T_7, back), ("distribution", T_7, back)]
    assert requests(team) == {}
    page = text_of(team.client("viewer").get(team.gate("G0").get_absolute_url()))
    assert "10 days late" in page
    assert "3 days late" in page


def test_a_crash_half_way_is_finished_without_a_second_package_briefing_or_letter(team, days):
    arrive(days, team, T_14)
    days.traveller.shift(T_7 - T_14)
    with patch.object(cycle, "record", wraps=cycle.record) as record:
        record.side_effect = lambda actor, action, *args, **details: (
            1 / (action != "gate.package_distributed")
        )
        with pytest.raises(ZeroDivisionError):
            keep_to_the_cycle(team.program.chain.name)
    letters = team.program.deliveries.filter(key="package:G0")
    assert (kinds(team), letters.count()) == (WHOLE[:2], 0)

    look(team)
    assert (kinds(team), letters.count()) == (WHOLE, 10)
    assert team.gate("G0").package.document.revisions.count() == 1
    assert team.program.report_issues.filter(level="briefing").count() == 1


def test_a_worker_that_another_has_overtaken_writes_nothing(team, days):
    days.traveller.shift(T_7 - team.program.today())
    for kind in WHOLE:
        first, second = cycle_of(team.gate("G0")), cycle_of(team.gate("G0"))
        assert cycle._STEPS[kind](first, Actor.orchestrator())
        logged = team.program.chain.events.count()
        assert cycle._STEPS[kind](second, Actor.orchestrator()) is None
        assert team.program.chain.events.count() == logged
    assert kinds(team) == WHOLE


def test_a_step_to_come_follows_the_gates_date_and_one_that_is_done_stays_done(team, days):
    arrive(days, team, T_14)
    team.move_gate("G0", date(2027, 2, 12))
    arrive(days, team, G0)
    assert kinds(team) == ["readiness"]

    team.move_gate("G0", date(2027, 2, 4))
    look(team)
    assert steps(team)[1] == ("cut_off", date(2027, 1, 28), G0)
    assert not cycle_of(team.gate("G0")).package_is_old

    team.move_gate("G0", date(2027, 3, 12))
    arrive(days, team, date(2027, 3, 5))
    assert kinds(team) == WHOLE
    assert "The package is old" in text_of(team.client("viewer").get(team.gate("G0").get_absolute_url()))

    with pytest.raises(Refused, match="Say why"):
        run_step(team.gate("G0"), actor=team.manager, step="cut_off")
    again = run_step(team.gate("G0"), actor=team.manager, step="cut_off", reason="The gate moved.")
    assert (again.revision.number, again.round, again.days_late) == ("SP-GOV-GATE-001-R1", 2, 0)
    assert not cycle_of(team.gate("G0")).package_is_old


def test_the_manager_may_run_a_step_early_and_the_timer_does_not_repeat_it(team, days):
    today, seen = team.program.today(), team.program.chain.events.count()
    with pytest.raises(Forbidden):
        run_step(team.gate("G0"), actor=team.hse, step="cut_off")
    run_step(team.gate("G0"), actor=team.manager, step="cut_off", seen=seen)
    with pytest.raises(Outdated):
        run_step(team.gate("G0"), actor=team.manager, step="cut_off", reason="A second click.", seen=seen)
    arrive(days, team, T_7)
    assert steps(team) == [("cut_off", T_7, today), ("distribution", T_7, today)]
    assert [each.state for each in cycle_of(team.gate("G0")).timeline] == [
        "skipped",
        "done",
        "done",
        "planned",
    ]


def test_a_gate_that_is_passed_early_is_never_cut_off(team, days):
    finish_g0(team)
    assert decide(team, "pass").package.number == "SP-GOV-GATE-001-R0"
    arrive(days, team, T_7)
    assert kinds(team) == ["follow_up"]
    with pytest.raises(Refused, match="passed"):
        run_step(team.gate("G0"), actor=team.manager, step="cut_off")


def test_a_held_gate_has_a_new_cycle_once_it_has_a_new_date_and_a_stopped_one_has_none(team, days):
    arrive(days, team, G0)
    assert decide(team, "hold").package.number == "SP-GOV-GATE-001-R1"
    look(team)
    assert kinds(team) == [*WHOLE, "follow_up"]
    assert "It is held" in cycle_of(team.gate("G0")).note

    team.move_gate("G0", date(2027, 2, 26))
    arrive(days, team, date(2027, 2, 12))
    assert steps(team)[4:] == [("readiness", date(2027, 2, 12), date(2027, 2, 12))]
    assert cycle_of(team.gate("G0")).coming_cut_off == date(2027, 2, 19)

    decide(team, "stop")
    arrive(days, team, date(2027, 2, 19))
    assert kinds(team)[4:] == ["readiness", "follow_up"]


def test_a_gate_waits_for_the_one_before_it_and_one_whose_date_was_past_at_set_up_lies_still(db, days):
    project = small_project(timeline={"or_start": "2026-01-05", "commissioning_start": "2027-06-01"})
    project["gates"][0]["target_date"], project["gates"][1]["target_date"] = "2026-06-01", "2027-01-08"
    team = Team(project)
    arrive(days, team, date(2026, 12, 28))
    assert (steps(team), steps(team, "G1")) == ([], [])
    assert "when the program was set up" in cycle_of(team.gate("G0")).note
    assert cycle_of(team.gate("G1")).note == "Its steps wait until G0 is passed."

    record_earlier_pass(team.gate("G0"), actor=team.director, passed_on=date(2026, 6, 1))
    look(team)
    assert (steps(team), kinds(team, "G1")) == ([], ["readiness"])
    assert not team.program.tasks.filter(title__startswith="Capture the lessons").exists()
