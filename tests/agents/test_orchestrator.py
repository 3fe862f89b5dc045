from datetime import date

from agents.actions.compiling import build_deliverable
from documents.rendering import stored_report
from orprogram.facts.actions import confirm_fact, propose_change
from orprogram.programs.actions.programs import change_settings
from orprogram.work.actions.progress import block_task, unblock_task
from tests.cast import Team, edited, run_jobs, small_project


def task(key, type, *depends_on, days=5):
    fields = {"key": key, "title": key.capitalize(), "gate": "G1", "duration_days": days}
    agent = {"agent": "agent-operations"} if type in ("document", None) else {}
    return fields | agent | {"depends_on": list(depends_on)} | ({"type": type} if type else {})


def program_with(*tasks):
    gates = [{"gate": "G1", "name": "Strategy", "target_date": "2027-03-31"}]
    return Team(small_project(tasks=list(tasks), gates=gates))


def subjects(team, tag):
    return [each.subject for each in team.program.messages.order_by("pk") if tag in each.tags]


def escalated(team):
    found = team.program.escalations.order_by("pk")
    return [(each.message.subject, each.message.recipients.first().address) for each in found]


def test_kick_off_welcomes_each_agent_and_releases_only_what_waits_for_nothing(team):
    assert len(subjects(team, "kick-off")) == 6
    assert "T-002 Charter: start by 2027-01-18" in team.program.messages.get(key="kick-off:operations").body
    assert subjects(team, "assignment") == ["Task Assignment - Survey", "Task Assignment - Report"]
    assert team.task("charter").hold_reason == "T-001 Survey is not yet completed."


def test_looking_again_changes_nothing(team, days):
    length = team.program.chain.events.count()
    days.pass_by(minutes=1)
    assert team.program.chain.events.count() == length


def test_a_release_carries_the_accepted_inputs_and_the_facts_but_quotes_no_salary(db, days):
    team = program_with(task("model", "document"), task("staff", "staffing", "model"))
    team.write("model", by="operations")

    released = team.task("staff")
    assert (released.status, released.hold_reason) == ("in_progress", "")
    [upstream] = released.input_package["dependencies"]
    assert (upstream["document"], upstream["validation_status"]) == ("SP-OPS-DOC-001-R0", "passed")
    body = team.program.messages.get(key="assignment:T-002").body
    assert "workforce.total_fte = 300" in body
    assert "SP-OPS-DOC-001-R0 Model" in body
    assert "workforce.payroll_annual_estimate" in body
    assert "27,337,000" not in body


def test_work_in_review_releases_nothing(team):
    team.write("survey", by="hse")
    approval = team.write("charter", by="operations").standing.approval
    assert team.task("plan").hold_reason == "T-002 Charter is waiting for approval."
    team.approve(approval, by="manager")
    assert team.task("plan").status == "in_progress"


def test_a_stale_input_holds_a_task(db, days):
    team = program_with(task("a", "document"), task("b", "document"), task("c", "document", "a", "b"))
    team.write("a", by="operations", facts={"workforce.total_fte": None})
    change = propose_change(
        team.program, actor=team.operations, values={"workforce.total_fte": 1}, reason="x"
    )
    team.approve(change.approval, by="manager")
    team.write("b", by="operations")
    assert team.task("c").hold_reason == "T-001 A is stale, and awaits revision."


def test_a_milestone_completes_itself(db, days):
    team = program_with(task("a", "document"), task("mark", None, "a", days=0), task("b", "document", "mark"))
    team.write("a", by="operations")
    assert [each.status for each in team.program.tasks.all()] == ["completed", "completed", "in_progress"]


def test_an_old_fact_tags_the_task_and_asks_its_owner_without_holding_it(db, days):
    team = program_with(task("team", "team_structure"))
    days.pass_by(30)
    assert not team.task("team").state_refresh_needed
    days.pass_by(1)
    days.pass_by(1)
    assert (team.task("team").state_refresh_needed, team.task("team").status) == (True, "in_progress")
    assert subjects(team, "state_refresh_needed") == ["Confirm or change old facts"]

    for fact in team.program.facts.all():
        confirm_fact(fact, actor=team.manager)
    run_jobs()
    assert not team.task("team").state_refresh_needed


def test_notice_reminder_and_escalations_each_go_once_on_their_day(team, days):
    change_settings(team.program, actor=team.manager, values={"kpi_daily_actions": 0})
    # The survey is due on Friday 15 January, and the charter should start on Monday the 18th.
    days.pass_by(17)
    assert subjects(team, "reminder") == []
    days.pass_by(1)
    assert subjects(team, "reminder") == ["Due soon: T-001 Survey"]
    days.pass_by(3)
    assert subjects(team, "notice") == ["Coming up: T-002 Charter"]
    days.pass_by(5)  # Saturday at noon: twelve hours late.
    assert (subjects(team, "reminder")[-1], escalated(team)) == ("Overdue: T-001 Survey", [])
    days.pass_by(hours=12)
    assert escalated(team) == [("Overdue: T-001 Survey", "manager")]
    for _ in range(15):
        days.pass_by(1)
    assert escalated(team) == [("Overdue: T-001 Survey", "manager"), ("Overdue: T-001 Survey", "director")]
    assert len(subjects(team, "reminder")) == 2

    team.move_gate("G0", date(2027, 3, 1))
    run_jobs()
    assert not team.program.escalations.filter(resolved_at=None).exists()


def test_a_blocker_escalates_after_a_day_and_ends_with_the_block(team, days):
    block_task(team.task("report"), actor=team.execution, reason="No data")
    days.pass_by(hours=23)
    assert escalated(team) == []
    days.pass_by(hours=1)
    assert escalated(team) == [("Blocker: T-004 Report", "manager")]
    unblock_task(team.task("report"), actor=team.execution)
    assert team.program.escalations.get().resolved_at


def test_what_was_late_before_set_up_raises_no_backlog(db, days):
    gates = [{"gate": "G1", "name": "Strategy", "target_date": "2026-06-01"}]
    timeline = {"or_start": "2026-01-05"}
    team = Team(
        small_project(
            tasks=[task("a", "document"), task("b", "document", "a")], gates=gates, timeline=timeline
        )
    )
    days.pass_by(20)
    assert escalated(team) == subjects(team, "reminder") == subjects(team, "notice") == []


def test_a_compiler_builds_when_its_register_arrives_and_again_when_that_changes(db, days):
    team = program_with(task("filings", "filings"), task("status", "filings_status", "filings"))
    team.submit("filings", edited("filings"), by="contracts")
    first = team.task("status").submissions.get()
    assert (first.producer, first.author.handle, first.standing.state) == (
        "compiler",
        "agent-contracts-compliance",
        "accepted",
    )
    assert first.basis["register"] == {"filings": "1"}

    team.submit(
        "filings", edited("filings", {30: {"status": "submitted", "submitted": "2026-12-21"}}), by="contracts"
    )
    assert team.task("status").is_done
    assert team.task("status").submissions.first().acceptance.revision.number == "SP-CC-REP-001-R1"


def test_what_no_register_holds_is_asked_for(db, days):
    team = program_with(task("evm", "evm"), task("report", "evm_report", "evm"))
    team.submit("evm", edited("evm"), by="execution")
    assert not team.task("report").submissions.exists()
    assert "Answers needed: T-002 Report" in team.program.messages.values_list("subject", flat=True)

    answers = {"reporting_period": "2026-11", "baseline_reference": "BL-2, approved 2026-04-06"}
    built = build_deliverable(team.task("report"), actor=team.execution, answers=answers)
    assert stored_report(built.content_id).fields["baseline_reference"] == answers["baseline_reference"]
    assert built.author.on_behalf_of == team.execution.user
    assert build_deliverable(team.task("report"), actor=team.execution, answers=answers) == built


def test_a_synthesis_cites_its_contributions_and_follows_their_revisions(db, days):
    gates = [
        {
            "gate": "G1",
            "name": "Strategy",
            "target_date": "2027-03-31",
            "deliverables": ["Water plan (agent-hse, agent-operations)"],
        }
    ]
    team = Team(small_project(tasks=[], gates=gates))
    hse, operations, joint = (
        team.program.tasks.get(workstream=each).key for each in ("hse", "operations", "governance")
    )
    team.write(hse, by="hse", text="Discharge stays within the permit.")
    assert not team.task(joint).submissions.exists()
    team.write(operations, by="operations", text="Two ponds run in turn.")

    text = stored_report(team.task(joint).submissions.get().content_id).model_dump_json()
    for cited in ("Discharge stays within the permit.", "Two ponds run in turn.", "SP-HSE-CON-001-R0"):
        assert cited in text
    team.approve_deliverables()
    assert team.task(joint).is_done

    team.write(hse, by="hse", text="Nothing is discharged.")
    assert team.task(joint).stale
    team.approve_deliverables()
    assert team.task(joint).is_done
    assert (
        "SP-HSE-CON-001-R1"
        in stored_report(team.task(joint).submissions.first().content_id).model_dump_json()
    )
