"""The Lithium program prepares G2, from T-14 to its notified stakeholders."""

from datetime import UTC, date, datetime

import pytest
import time_machine
import yaml

from agents.actions.compiling import build_deliverable
from communications.actions.rfi_issuing import submit_rfi
from communications.actions.rfis import draft_rfi
from documents.rendering import stored_report
from governance.actions.watches import watch_item
from governance.queries.tracking import tracker_of
from orprogram.facts.actions import propose_change
from orprogram.work.actions.inbox import reply
from orprogram.work.actions.progress import record_progress
from tests.cast import Days, Team, as_upload, run_jobs, sample_rows
from tests.governance.cycle.support import arrive, requests, rows_of, steps, with_stakeholders
from tests.governance.test_lithium import FACTS, REGISTERS
from tests.paths import SAMPLES

OCTOBER = datetime(2025, 10, 6, 13, tzinfo=UTC)
T_14, T_7 = date(2025, 11, 17), date(2025, 11, 24)
PROGRESS = {"or_plan": 90, "training_plan": 85, "procurement_plan": 90}
NOTE = "Manageable: the OEM answers in five days."


@pytest.fixture
def days():
    with time_machine.travel(OCTOBER, tick=False) as traveller:
        yield Days(traveller)


def _hand_in_the_registers(team):
    fmeca = sample_rows("fmeca")[:1]
    item = {"tag": fmeca[0]["equipment_tag"], "location": "LI-300", "criticality": "A"}
    for type, (lead, rows) in (
        REGISTERS | {"equipment": ("assets", [item]), "fmeca": ("assets", fmeca)}
    ).items():
        assert team.submit(type, as_upload(rows), lead).verdict == "passed"
        team.approve_deliverables()
    build_deliverable(
        team.task("fmeca_summary"), actor=team.assets, answers={"sap_catalog_profiles_created": 0}
    )
    run_jobs()
    team.approve_deliverables()
    return [(row["mechanism"], row["cause"]) for row in fmeca]


@pytest.fixture
def lithium(db, days):
    """Past G1, with four of G2's deliverables accepted."""
    project = yaml.safe_load((SAMPLES / "lithium-plant.yaml").read_text())["project"]
    project["gates"][0]["passed_on"] = "2025-07-15"
    team = Team(project | {"code": "PRJ"})
    team.approve(
        propose_change(team.program, actor=team.operations, values=FACTS, reason="Study").approval, "manager"
    )
    modes = _hand_in_the_registers(team)
    team.write("maintenance_strategy", by="assets", failure_modes=modes)
    for key, lead in {"staffing_plan": "operations", "hse_plan": "hse", "kpi_dashboard": "manager"}.items():
        team.write(key, by=lead)
    team.approve_deliverables()
    for key, progress in PROGRESS.items():
        record_progress(team.task(key), actor=team.manager, progress=progress, expected_finish=None)
    with_stakeholders(team)
    return team


def _chase_the_training_plan(team):
    urgent, framework = requests(team)["agent-operations"], team.task("competency_framework")
    assert (urgent.priority, "Training plan" in urgent.body, "What is blocking?" in urgent.body) == (
        "critical",
        True,
        True,
    )
    reply(urgent, actor=team.operations, body="Competency framework pending OEM input. Expected in 5 days.")
    asked = {"subject": "Competency framework", "questions": ["Which competencies?"], "context": "For G2."}
    asked |= {"to": "The OEM", "email": "oem@vendor.example", "impact": "The training plan waits."}
    rfi = draft_rfi(team.program, actor=team.operations, task=framework, due_on=date(2025, 11, 22), **asked)
    team.approve(submit_rfi(rfi, actor=team.operations).approval, "manager")
    watch_item(team.gate("G2"), team.task("training_plan").number, actor=team.manager, note=NOTE)
    mitigation = tracker_of(team.gate("G2")).at_risk[0].mitigation
    assert mitigation.splitlines() == [NOTE, "RFI-001 Competency framework (issued, due 2025-11-22)"]


def test_the_g2_review_is_prepared_from_t_14_to_its_notified_stakeholders(lithium, days):
    team = lithium
    arrive(days, team, T_14)
    report = stored_report(team.gate("G2").steps.get().revision.file_id)
    status = {row[0].partition(" ")[2].lower(): row[1:5] for row in rows_of(report, "Deliverable status")}
    assert status["or plan 360"] == ["Operations, Asset management, HSE", "Pending", "90%", ""]
    assert status["maintenance strategy"] == ["Asset management", "Green", "100%", "Pass"]
    assert "2025-11-24" in requests(team)["agent-contracts-compliance"].subject
    _chase_the_training_plan(team)

    team.write("competency_framework", by="operations")
    team.approve_deliverables()
    record_progress(team.task("training_plan"), actor=team.operations, progress=85, expected_finish=T_7)
    arrive(days, team, T_7)
    assert steps(team, "G2") == [("readiness", T_14, T_14), ("cut_off", T_7, T_7), ("distribution", T_7, T_7)]
    tracker = tracker_of(team.gate("G2")).as_json("G2")
    assert tracker["counts"] == {"green": 4, "amber": 2, "red": 0, "pending": 1}

    _readiness, cut_off, distribution = team.gate("G2").steps.all()
    assert cut_off.revision.number == "PRJ-GOV-GATE-002-R0"
    assert (team.task("package_g2").progress, team.task("package_g2").is_closed) == (100, False)
    package = stored_report(cut_off.revision.file_id)
    assert {"Decisions needed", "Scorecard", "Forecast", "Next phase"} <= {
        each.heading for each in package.sections
    }
    assert len(rows_of(package, "Deliverable status: 4 green, 2 amber, 1 pending")) == 7
    assert len(rows_of(package, "Summary by workstream")) == 6
    assert rows_of(package, "G3 Ready for Commissioning")
    assert ["T-020 Training plan", "It was due on 2025-11-03.", "Operations", NOTE] in rows_of(
        package, "Items at risk"
    )
    assert team.program.report_issues.get(level="briefing", gate__code="G2").revision == distribution.revision

    for notice in team.program.bulletins.filter(period="G2-P1", state="in_approval"):
        team.approve(notice.approval, "manager")
    told = team.program.deliveries.filter(period="G2-P1")
    assert {each.name: len(each.letter.attachments) for each in told} == {
        "Bea Board": 2,
        "Len Lender": 2,
        "Cris Crew": 0,
        "Nel Neighbour": 0,
    }
    assert team.program.deliveries.filter(key="package:G2").count() == team.program.memberships.count()
