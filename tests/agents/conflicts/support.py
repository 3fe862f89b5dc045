"""Programs with something to disagree on."""

from decimal import Decimal

import pytest

from agents.actions.conflict_outcomes import decide_conflict
from agents.actions.conflicts import raise_conflict
from agents.actions.positions import answer_conflict
from documents.rendering import stored_report
from orprogram.formats.texts import report_text
from orprogram.work.actions.inbox import reply
from tests.cast import Team, as_upload, run_jobs, small_project

FTE, CONTINGENCY = "workforce.total_fte", "financials.contingency_remaining"
LEADS = {"asset_management": "assets", "contracts_compliance": "contracts"}


def plant():
    """Commissioning starts on 1 June 2027, with 420,000 of contingency left."""
    facts = {
        "workforce": {"total_fte": 300, "payroll_annual_estimate": 27337000},
        "financials": {"contingency_remaining": 420000},
    }
    prose = {"staffing": "operations", "budget": "execution", "drills": "hse"}
    tasks = [
        {"key": "spares", "type": "spares", "gate": "G1", "duration_days": 5},
        *(
            {"key": key, "title": key.title(), "agent": f"agent-{agent}", "gate": "G1", "duration_days": 5}
            for key, agent in prose.items()
        ),
    ]
    gates = [{"gate": "G1", "name": "Strategy", "target_date": "2027-03-31", "deliverables": []}]
    return Team(small_project(facts=facts, tasks=tasks, gates=gates))


@pytest.fixture
def site(db, days):
    return plant()


def spares(*lead_times):
    """Ordered on 1 June 2026: 365 days is just in time, and 540 is 175 days late."""
    part = {"equipment_tag": "300-PU-001", "critical": "yes", "mechanism": "Leakage", "cause": "Ageing"}
    part |= {"quantity": 1, "on_site": 0, "unit_cost": 900, "order_date": "2026-06-01"}
    return as_upload(
        [
            {"part_number": f"SP-{number}", "description": "Seal", **part, "lead_time_days": days}
            for number, days in enumerate(lead_times, 1)
        ]
    )


def latest(team):
    run_jobs()
    return team.program.conflicts.first()


def late_spares(team, *lead_times):
    submission = team.submit("spares", spares(*lead_times or [540]), "assets")
    assert submission.standing.state == "accepted", submission.findings
    return latest(team)


def say(team, workstream, text, by=None):
    """Replies in the inbox to the latest conflict's question, and gives the orchestrator's answer."""
    question = latest(team).positions.get(workstream=workstream).message
    sent = reply(question, actor=getattr(team, by or LEADS.get(workstream, workstream)), body=text)
    run_jobs()
    return team.program.messages.get(key=f"conflict-read:{sent.number}")


def answer(team, by, **values):
    answer_conflict(latest(team), actor=getattr(team, by), **{"text": "As I say."} | values)
    return latest(team)


def stated(position="", can="", cost="", value=""):
    return {"position": position, "can": can, "cost": cost, "value": value}


def example_2(team, cost=450_000):
    """As far as its escalation."""
    late_spares(team)
    answer(team, "assets", can=False)
    answer(team, "execution", can=False)
    return answer(team, "contracts", can=True, cost=Decimal(cost))


def raised(team, by="hse", **values):
    given = {"title": "One crane", "description": "Both need it in May.", "workstreams": ["execution"]}
    raise_conflict(team.program, actor=getattr(team, by), **given | values)
    return latest(team)


def decide(team, by, option=1, conflict=None, **values):
    conflict = conflict or latest(team)
    decide_conflict(
        conflict, actor=getattr(team, by), option=option, report_hash=conflict.report.file_id, **values
    )
    return latest(team)


def report_of(conflict):
    return stored_report(conflict.report.file_id)


def words_of(conflict):
    return report_text(report_of(conflict)).text


def addressed(message):
    copies = message.recipients.order_by("pk")
    return [each.address for each in copies if not each.copied], [
        each.address for each in copies if each.copied
    ]


def follow_ups(conflict):
    return [(each.workstream, each.title) for each in conflict.follow_ups.order_by("pk")]
