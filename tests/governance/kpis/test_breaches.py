from datetime import date

import pytest

from governance.actions.breaches import close_action
from governance.actions.kpis import switch_kpi
from governance.queries.gates import evaluate
from governance.queries.status import ProgramStatus
from orprogram.errors import Forbidden, Refused
from orprogram.work.actions.planning import edit_task
from orprogram.work.queries.inbox import received
from tests.cast import Team, run_jobs, small_project
from tests.governance.kpis.support import card, corrective, enter, figure, hand_in, settle


def titles(team):
    return [each.title.removeprefix("Corrective action: ") for each in corrective(team)]


def close(team, by="hse"):
    close_action(corrective(team)[-1].breach, actor=getattr(team, by), note="Toolbox talks.")


def test_one_action_for_each_spell_of_red(team, days):
    enter(team, "trir", 2)
    (task,) = corrective(team)
    assert (task.assignee, task.due_date, task.gate) == (team.hse.user, date(2027, 1, 4), None)
    assert received(team.member("hse")).filter(task=task).count() == 1
    with pytest.raises(Forbidden):
        close(team, by="operations")

    # Still red; then better and red again while the action is open; then closed while it is red.
    days.pass_by(1)
    for value in (3, 0, 2):
        enter(team, "trir", value)
    close(team)
    days.pass_by(1)
    assert [each.status for each in corrective(team)] == ["completed"]
    with pytest.raises(Refused, match="closed already"):
        close(team)

    enter(team, "trir", "0.9")
    enter(team, "trir", 2)
    assert [each.status for each in corrective(team)] == ["completed", "in_progress"]


def test_a_reading_that_lapses_is_no_recovery(team, days):
    settle(team, reading_lapse_days=1)
    enter(team, "trir", 2)
    close(team)
    days.pass_by(2)
    assert figure(team, "trir") == (None, None)
    enter(team, "trir", 2)
    assert len(corrective(team)) == 1


def test_late_work_opens_one_action_for_its_workstream_and_none_for_the_program(team, days):
    days.pass_by(28)
    red = {(each.key, each.workstream) for each in card(team).readings if each.health == "red"}
    assert red == {(key, place) for key in ("work_done", "progress_to_plan") for place in ("", "hse")}
    assert titles(team) == ["Work due that is done (HSE)"]
    days.pass_by(14)
    assert titles(team) == ["Work due that is done (HSE)", "Work due that is done (Operations)"]


def test_a_workstream_opens_none_while_the_programs_stands(team):
    enter(team, "satisfaction", 2)
    enter(team, "satisfaction", 2, workstream="hse")
    assert titles(team) == ["Stakeholder satisfaction (Program)"]
    assert corrective(team)[0].assignee == team.manager.user


def test_an_action_moves_no_figure_even_when_it_is_late(team, days):
    def figures():
        status = ProgramStatus(team.program)
        by_workstream = [
            (each.progress, each.health) for each in status.workstreams if each.workstream == "hse"
        ]
        return (
            status.progress,
            by_workstream,
            evaluate(team.gate("G0")).evidence_hash,
            figure(team, "work_done", "hse"),
        )

    team.write("survey", "hse")
    team.approve_deliverables()
    enter(team, "trir", 2)
    days.traveller.move_to("2027-01-20 15:00Z")
    progress, by_workstream, _evidence, work_done = with_it = figures()
    assert (progress, by_workstream, work_done) == (25, [(100, "green")], ("100.0", "green"))
    with pytest.raises(Refused, match="belongs to no gate"):
        edit_task(corrective(team)[0], actor=team.manager, gate=team.gate("G0"))
    close(team)
    assert figures() == with_it


def test_a_new_program_has_time_and_then_gets_a_few_a_day(db, days):
    team = Team(small_project(gates=[{"gate": "G3", "target_date": "2027-04-12"}], tasks=[]))
    settle(team, kpi_daily_actions=1)
    hand_in(team, "evm", {"bcwp": 50, "explanation": "Late design"})
    hand_in(team, "contracts", {"status": "pending"})
    opened = []
    for step in (13, 1, 0, 1, 1, 6):
        days.pass_by(step)
        opened.append(len(corrective(team)))
    # Contracts wait until G3 is 90 days off, on 12 January.
    assert opened == [0, 1, 1, 2, 2, 3]
    assert titles(team)[-1] == "Contracts executed (Contracts and compliance)"


def test_switching_a_kpi_off_cancels_its_action(team):
    enter(team, "trir", 2)
    switch_kpi(team.program, "trir", actor=team.manager, enabled=False)
    run_jobs()
    assert [each.status for each in corrective(team)] == ["cancelled"]
