import pytest

from agents.actions import failure_modes, registers
from agents.actions.deliverables import withdraw_submission
from agents.queries.submissions import open_alarms
from documents.uploads import Upload
from governance.queries.gates import evaluate
from orprogram.errors import Forbidden, Outdated, Refused, Unreadable
from orprogram.facts.actions import propose_change
from orprogram.work.actions.approvals import reject
from tests.cast import PDF, as_upload, edited, run_jobs, sample_rows, sierra_with


def alarms(team):
    return [(each.register.type, each.finding["row"]) for each in open_alarms(team.program)]


def blocking(team, criterion):
    [result] = (each for each in evaluate(team.gate("G3")).criteria if each.name == criterion)
    return [obstacle.label for obstacle in result.obstacles]


def signers(submission):
    return [str(signer) for signer in submission.standing.approval.signers.all()]


def test_a_sound_register_becomes_a_version_a_revision_and_the_facts_that_had_no_value(team):
    submission = team.submit("filings", edited("filings"), by="contracts")
    register = team.register("filings")
    assert (submission.standing.state, register.current.number, submission.row_count) == ("accepted", 1, 31)
    assert submission.acceptance.revision.number == "SP-CC-REG-001-R0"
    fact = team.fact("contracts.regulatory_filings_approved")
    assert (fact.value, fact.current.source) == (21, "SP-CC-REG-001-R0")


def test_progress_moves_with_its_register_and_the_same_rows_make_no_new_version(team):
    team.submit("filings", edited("filings"), by="contracts")
    newer = edited("filings", {23: {"status": "approved"}})
    team.submit("filings", newer, by="contracts")
    team.submit("filings", newer, by="contracts")
    assert team.fact("contracts.regulatory_filings_approved").value == 22
    assert (team.register("filings").current.number, team.register("filings").document.current.major) == (
        2,
        2,
    )


def test_only_its_keepers_hand_a_register_in_and_an_unreadable_file_leaves_nothing(team):
    for name in ("hse", "director", "controller", "contributor", "viewer", "outsider"):
        with pytest.raises(Forbidden):
            team.submit("filings", edited("filings"), by=name)
    with pytest.raises(Unreadable):
        team.submit("filings", Upload("filings.xlsx", b"not a workbook"), by="contracts")
    assert not team.program.submissions.exists()


def test_a_baseline_that_differs_is_a_defect_until_it_is_approved_as_a_fact_change(db, days):
    team = sierra_with("staffing")
    rejected = team.submit(
        "staffing", edited("staffing", {27: {"fte": "23", "hired": "23"}}), by="operations"
    )
    assert {each["field"]: each["expected"] for each in rejected.findings if each["kind"] == "defect"} == {
        "workforce.total_fte": "300",
        "workforce.operations_fte": "185",
    }
    again = registers.resubmit_with_changed_figures(rejected, actor=team.operations, reason="More relief")
    assert (again.verdict, team.fact("workforce.total_fte").value) == ("passed", 300)

    team.approve(again.standing.approval, by="manager")
    change = team.program.fact_changes.get()
    assert (change.reason, change.lines.count()) == ("More relief", 3)
    assert (team.fact("workforce.total_fte").value, team.fact("workforce.operations_fte").value) == (310, 195)
    assert team.register("staffing").current.number == 2
    assert team.task("staffing").is_done


def test_a_rejected_file_still_raises_its_alarm_and_mending_it_away_takes_evidence(db, days):
    team = sierra_with("risks")
    bad_news = {2: {"likelihood": "5", "consequence": "5", "score": "25"}}
    rejected = team.submit("risks", edited("risks", bad_news | {3: {"score": "7"}}), by="hse")
    assert (rejected.standing.state, alarms(team)) == ("rejected", [("risks", 2)])
    escalation = team.program.escalations.get()
    assert escalation.kind == "safety"
    assert [each.address for each in escalation.message.recipients.all()] == ["agent-hse", "manager"]

    withdraw_submission(rejected, actor=team.hse, reason="Wrong file")
    days.pass_by(1)
    assert alarms(team) == [("risks", 2)]
    assert "R-001" in blocking(team, "Process safety")

    held = team.submit("risks", edited("risks"), by="hse")
    assert (held.standing.state, alarms(team)) == ("needs_evidence", [("risks", 2)])
    registers.give_evidence(held, actor=team.hse, reason="A typing error; see the review", evidence=PDF)
    team.approve(held.standing.approval, by="manager")
    assert alarms(team) == []
    assert team.program.escalations.get().resolved_at


@pytest.mark.parametrize(
    ("upload", "change"),
    [
        (edited("hazop_actions", without=[3]), "removed"),
        (edited("hazop_actions", {3: {"safety_critical": "no"}}), "downgraded"),
        (edited("hazop_actions", {3: {"deadline": "2027-06-01"}}), "postponed"),
        (edited("hazop_actions", {3: {"status": "closed"}}), "closed"),
    ],
)
def test_editing_a_blocking_row_clears_nothing_without_evidence_and_a_second_person(db, days, upload, change):
    team = sierra_with("hazop_actions")

    def still_blocks():
        return alarms(team) == [("hazop_actions", 3)] and "HZ-002" in blocking(team, "Process safety")

    submission = team.submit("hazop_actions", upload, by="hse")
    assert (submission.standing.state, submission.standing.approval) == ("needs_evidence", None)
    assert [(each["label"], each["change"]) for each in submission.standing.clearings] == [("HZ-002", change)]
    assert still_blocks()

    for reason, evidence in (("Done", None), (" ", PDF), ("Done", upload)):
        with pytest.raises((Refused, Unreadable)):
            registers.give_evidence(submission, actor=team.hse, reason=reason, evidence=evidence)
    registers.give_evidence(submission, actor=team.hse, reason="Showers tested", evidence=PDF)
    with pytest.raises(Forbidden, match="your own work"):
        team.approve(submission.standing.approval, by="hse")
    assert still_blocks()

    team.approve(submission.standing.approval, by="manager")
    assert alarms(team) == []
    [cleared] = evaluate(team.gate("G3")).cleared
    assert (cleared.label, cleared.reason, cleared.evidence.label) == (
        "HZ-002",
        "Showers tested",
        "SV-001-HSE-EVD-001-R0",
    )


def test_the_second_person_for_safety_is_the_hse_lead_and_a_refusal_keeps_the_row(db, days):
    team = sierra_with("pssr")
    submission = team.submit(
        "pssr", edited("pssr", {6: {"status": "PASS"}}), by="execution", reason="Proved", evidence=PDF
    )
    approval = submission.standing.approval
    assert signers(submission) == ["HSE lead"]
    with pytest.raises(Forbidden):
        team.approve(approval, by="manager")
    reject(
        approval, actor=team.hse, subject_hash=approval.subject_hash, comment="That is another area's test."
    )
    run_jobs()
    assert alarms(team) == [("pssr", 6)]
    assert team.register("pssr").current.number == 1


def test_bad_news_that_awaits_approval_already_holds_the_gate(db, days):
    team = sierra_with("hazop_actions")
    action = {
        "action_id": "HZ-099",
        "safety_critical": "yes",
        "owner": "Ana",
        "deadline": "2027-03-01",
        "status": "open",
    }
    submission = team.submit("hazop_actions", as_upload([*sample_rows("hazop_actions"), action]), by="hse")
    assert submission.standing.state == "awaiting_approval"
    assert "HZ-099" in blocking(team, "Process safety")


def test_a_permit_changes_only_with_the_lead_who_owns_its_row(db, days):
    team = sierra_with("permits")
    own = team.submit("permits", edited("permits", {2: {"conditions": "Monthly report"}}), by="hse")
    assert own.standing.state == "accepted"
    anothers = team.submit("permits", edited("permits", {37: {"conditions": "None at all"}}), by="hse")
    assert signers(anothers) == ["Contracts and compliance lead"]


def test_time_raises_an_alarm_and_leaves_the_submissions_findings_alone(db, days):
    team = sierra_with("hazop_actions")
    days.pass_by(6)
    assert alarms(team) == [("hazop_actions", 3)]
    days.pass_by(1)
    days.pass_by(1)
    assert alarms(team) == [("hazop_actions", 3), ("hazop_actions", 11)]
    assert team.program.escalations.filter(kind="safety").count() == 2
    assert team.register("hazop_actions").accepted.count("alarm") == 1


def test_a_register_is_checked_again_when_it_is_signed(db, days):
    team = sierra_with("permits")
    waiting = team.submit("permits", edited("permits", {37: {"conditions": "None at all"}}), by="hse")
    values = {"hse.total_permits_required": 50, "hse.safety_permits": 17, "hse.permits_pending": 14}
    change = propose_change(team.program, actor=team.hse, values=values, reason="Two more")
    team.approve(change.approval, by="manager")
    with pytest.raises(Outdated, match="no longer passes"):
        team.approve(waiting.standing.approval, by="contracts")


def test_a_program_checks_against_its_own_fm_table(team):
    row = {
        "component": "Liner",
        "mechanism": "Wear",
        "cause": "Brine",
        "severity": 2,
        "occurrence": 2,
        "detection": 2,
    }
    assert team.program.failure_modes.count() == 96
    assert team.submit("fmeca", as_upload([row]), by="assets").header["fm_table_verified"] is False

    with pytest.raises(Forbidden):
        failure_modes.add_failure_mode(team.program, actor=team.hse, mechanism="Wear", cause="Brine")
    failure_modes.add_failure_mode(team.program, actor=team.assets, mechanism="Wear", cause="Brine")
    with pytest.raises(Refused, match="already has"):
        failure_modes.add_failure_mode(team.program, actor=team.assets, mechanism="WEAR", cause="brine")
    assert team.submit("fmeca", as_upload([row]), by="assets").standing.state == "accepted"
    assert [each.standing.state for each in team.register("fmeca").submissions.all()] == [
        "accepted",
        "replaced",
    ]
