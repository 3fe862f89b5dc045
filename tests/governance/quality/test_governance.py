from datetime import date
from decimal import Decimal

from communications.actions.rfi_ending import close_rfi
from communications.queries.rfi_log import summarise
from governance.actions.kpis import add_kpi, record_reading, switch_kpi
from governance.actions.lessons import capture_lesson, withdraw_lesson
from tests.cast import Team, small_project
from tests.communications.rfis.support import answer, issued
from tests.governance.quality.support import configure, downtime, figure, measured
from tests.governance.test_gates import decide


def _bare_gates(*dates):
    gates = [{"gate": f"G{n}", "name": "Gate", "target_date": day} for n, day in enumerate(dates)]
    return Team(small_project(tasks=[], gates=gates))


def test_gate_packages(db, days):
    """The cut-offs are on 22 and 29 December."""
    team = _bare_gates("2026-12-29", "2027-01-05", "2027-06-01")
    assert figure(team, "gate_packages") is None
    days.pass_by(1)
    assert figure(team, "gate_packages") == "100.0 (1 of 1)"
    decide(team, "G0", "pass", reason="Go on.")
    downtime(days, days=7)
    assert figure(team, "gate_packages") == "100.0 (1 of 1)"
    downtime(days, days=1)
    assert figure(team, "gate_packages") == "50.0 (1 of 2)"
    days.pass_by()
    assert team.gate("G1").steps.filter(kind="distribution").exists()
    assert figure(team, "gate_packages") == "50.0 (1 of 2)"


def test_a_gate_that_was_decided_before_its_cut_off_owes_no_package(db, days):
    team = _bare_gates("2027-01-29")
    decide(team, "G0", "pass", reason="Go on.")
    downtime(days, days=60)
    assert figure(team, "gate_packages") is None


def test_kpi_currency(team, days):
    days.pass_by()
    assert figure(team, "kpi_currency") == "0"
    downtime(days, days=2)
    assert figure(team, "kpi_currency") == "36"

    limits = {"target": Decimal(9), "limit": Decimal(5)}
    add_kpi(team.program, actor=team.manager, title="Drills", perspective="quality", **limits)
    # It was fresh for 35 days, to the end of 20 December.
    record_reading(team.program, "drills", actor=team.manager, value=Decimal(9), day=date(2026, 11, 15))
    days.pass_by()
    assert (figure(team, "kpi_currency"), "drills" in measured(team, "kpi_currency").basis) == ("60", True)
    switch_kpi(team.program, "drills", actor=team.manager, enabled=False)
    assert figure(team, "kpi_currency") == "0"


def test_reporting_timeliness(team, days):
    """One is due each Monday. The server is off on 4 and 11 January, and makes up the last on the 12th."""
    configure(team, operational_report="weekly")
    assert figure(team, "reporting_timeliness") is None
    days.pass_by(7)
    assert figure(team, "reporting_timeliness") == "100.0 (1 of 1)"
    downtime(days, days=8)
    assert figure(team, "reporting_timeliness") == "50.0 (1 of 2)"
    days.pass_by(7)
    assert figure(team, "reporting_timeliness") == "33.3 (1 of 3)"


def test_lessons_per_gate(db, days):
    team = _bare_gates("2027-01-29", "2027-03-31", "2027-06-01")
    said = {"went": "well", "happened": "It rained.", "recommendation": "Start early.", "workstream": "hse"}
    for gate, count in (("G0", 6), ("G1", 3)):
        decide(team, gate, "pass", reason="Go on.")
        for number in range(count):
            last = capture_lesson(team.program, actor=team.hse, title=f"No. {number}", occasion=gate, **said)
    withdraw_lesson(last, actor=team.hse, reason="Said twice.")
    downtime(days, days=14)
    assert figure(team, "lessons_per_gate") is None
    downtime(days, days=1)
    found = measured(team, "lessons_per_gate")
    assert (found.value, found.basis) == (2, "G0: 6, G1: 2")


def test_rfi_closure(team, days):
    for _each in range(2):
        close_rfi(answer(issued(team)), actor=team.hse, resolution="3 bar.")
    issued(team, due_on=date(2026, 12, 22))
    issued(team)
    downtime(days, days=2)
    assert (
        figure(team, "rfi_closure") == f"{summarise(team.program).closure_rate} (2 of 3)" == "66.7 (2 of 3)"
    )
