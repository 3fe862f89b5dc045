from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from governance.actions import report_schedule
from governance.actions.report_sending import send_issue
from governance.actions.reports import issue_briefing, issue_report, write_commentary
from governance.models.reports import Level
from governance.queries.reports import issue_file
from orprogram.errors import Refused
from tests.cast import Team, run_jobs, small_project
from tests.governance.reports.support import pdf_text, schedule
from tests.mailbox import parsed
from tests.rest import Rest


def periods(team):
    rows = team.program.scheduled_reports.all()
    return [(f"{each.period_start:%d %b}", f"{each.due_on:%d %b}", each.state, each.on_time) for each in rows]


def test_a_configs_levels_set_the_schedule_and_without_them_there_is_none(team):
    assert periods(team) == []
    levels = {"executive": "monthly", "managerial": "bi-weekly", "operational": "none"}
    set_up = Team(small_project(code="TWO", name="Two", governance={"reporting_levels": levels}), roles=[])
    assert list(set_up.program.scheduled_reports.values_list("level", "due_on")) == [
        ("executive", date(2027, 1, 1)),
        ("managerial", date(2027, 1, 4)),
    ]


def test_a_week_is_issued_once_when_the_next_working_day_starts(team, days):
    schedule(team, operational="weekly")
    days.pass_by(6, hours=20)  # Monday, 08:00
    assert not team.program.report_issues.exists()
    days.pass_by(hours=1)
    days.pass_by(hours=1)
    issue = team.program.report_issues.get()
    assert (issue.period_end, issue.due_on, issue.is_late) == (date(2026, 12, 27), date(2026, 12, 28), False)
    assert periods(team) == [("21 Dec", "28 Dec", "issued", True), ("28 Dec", "04 Jan", "waiting", False)]
    with CaptureQueriesContext(connection) as queries:
        report_schedule.keep_the_schedule.function(chain=team.program.chain.name)
    assert len(queries) <= 3


def test_after_an_outage_only_the_latest_period_is_made_up_and_it_says_that_it_is_late(team, days):
    schedule(team, operational="weekly")
    days.pass_by(19)  # A Saturday
    assert not team.program.report_issues.exists()
    days.pass_by(3)
    assert periods(team) == [
        ("21 Dec", "28 Dec", "missed", False),
        ("28 Dec", "04 Jan", "missed", False),
        ("04 Jan", "11 Jan", "issued", False),
        ("11 Jan", "18 Jan", "waiting", False),
    ]
    text = pdf_text(issue_file(team.program.report_issues.get()).data)
    assert "4 Jan 2027 to 10 Jan 2027 · Generated: 12 Jan 2027, 12:00 · It was due on 11 Jan 2027" in text
    assert "It was due on 28 Dec 2026" in team.client("viewer").get("/programs/SP/reports/").text


def test_turning_it_off_owes_nothing_more_but_does_not_erase_what_was_missed(team, days):
    schedule(team, operational="weekly", executive="monthly")
    schedule(team, executive=None)
    days.traveller.shift(8 * 24 * 3600)
    schedule(team, operational=None)
    assert periods(team) == [("21 Dec", "28 Dec", "missed", False)]


def test_a_new_holiday_or_frequency_moves_the_coming_day(team, days):
    schedule(team, managerial="weekly")
    Rest.of(team, "manager").patch("", holidays=["2026-12-28"])
    days.pass_by(minutes=1)
    assert periods(team) == [("21 Dec", "29 Dec", "waiting", False)]
    schedule(team, managerial="monthly")
    assert periods(team) == [("01 Dec", "01 Jan", "waiting", False)]


@pytest.fixture
def meanwhile(monkeypatch):
    """Does something once, between a report's reading and its lock."""

    def arrange(act):
        real = report_schedule.draft_of

        def then_act(*arguments, **options):
            draft = real(*arguments, **options)
            monkeypatch.setattr(report_schedule, "draft_of", real)
            act()
            return draft

        monkeypatch.setattr(report_schedule, "draft_of", then_act)

    return arrange


def test_two_workers_issue_one(team, days, meanwhile):
    schedule(team, operational="weekly")
    meanwhile(lambda: report_schedule.issue_what_is_due(team.program))
    days.pass_by(7)
    assert team.program.report_issues.count() == 1


def test_a_commentary_written_while_it_is_being_built_is_not_lost(team, days, meanwhile):
    schedule(team, operational="weekly")
    said = {"actor": team.manager, "level": Level.OPERATIONAL, "text": "Just in time."}
    meanwhile(lambda: write_commentary(team.program, **said))
    days.pass_by(7)
    days.pass_by(minutes=1)
    assert "Just in time." in pdf_text(issue_file(team.program.report_issues.get()).data)


def test_each_level_reaches_its_readers_once_with_the_pdf_and_a_briefing_reaches_nobody(team, mailbox):
    for level in Level:
        issue_report(team.program, actor=team.manager, level=level)
    run_jobs()
    send_issue.function(pk=team.program.report_issues.get(level="executive").pk)
    leads = {"@operations", "@assets", "@hse", "@contracts", "@execution"}
    sent = team.program.deliveries.filter(kind="report", state="sent")
    assert sorted(sent.values_list("key", "recipient")) == sorted(
        (f"report:RPT-00{number}", reader)
        for number, readers in enumerate(
            [{"@director", "@manager"}, {"@director", "@manager", *leads}, leads], 1
        )
        for reader in readers
    )
    mail = next(
        each for each in map(parsed, mailbox.to("director@example.com")) if "Executive" in each["Subject"]
    )
    assert mail["Subject"] == "SP: Executive report, 1 Dec 2026 to 21 Dec 2026"
    assert "Top risks" in pdf_text(next(mail.iter_attachments()).get_content())


def test_a_level_is_one_document_that_never_falls_due_and_a_key_is_issued_once(team):
    first, again, second = (
        issue_briefing(team.program, actor=team.manager, gate=team.gate("G0"), key=key) for key in "aab"
    )
    document = second.revision.document
    assert again == first
    assert [each.number for each in document.revisions.all()] == ["SP-GOV-REP-001-R1", "SP-GOV-REP-001-R0"]
    assert (document.status, document.review_due) == ("approved", None)
    assert "SUPERSEDED" not in pdf_text(issue_file(team.program.report_issues.last(), "pdf").data)
    with pytest.raises(Refused, match="Only a briefing"):
        issue_report(team.program, actor=team.manager, level=Level.EXECUTIVE, gate=team.gate("G0"))
