import io
from datetime import date

import pytest
from pypdf import PdfReader

from documents.actions import register
from documents.actions.currency import confirm_document
from orprogram.errors import Forbidden, Outdated, Refused
from orprogram.programs.actions.programs import change_settings
from orprogram.work.actions.planning import cancel_task
from tests.cast import Team, run_jobs, small_project
from tests.documents.support import added, issued, revised, subjects
from tests.rest import Rest
from tests.shell import data, orprogram


@pytest.fixture
def team(db, days):
    return Team(
        small_project(tasks=[], gates=[{"gate": "G1", "name": "Strategy", "target_date": "2030-01-31"}])
    )


@pytest.fixture
def procedure(team):
    """Due on 2027-12-21."""
    return issued(team, added(team, "Start-up", type_code="SOP", owner=team.contributor.user))


def review_tasks(team):
    return [each for each in team.program.tasks.filter(type="follow_up") if not each.is_corrective]


def test_each_alert_fires_once_and_the_first_opens_the_one_task(team, days, procedure):
    days.pass_by(274)
    assert not review_tasks(team)
    for step in (1, 0, 29, 1, 30, 29, 1, 1):
        days.pass_by(step)
    assert [(each.days, each.at.date()) for each in procedure.alerts.all()] == [
        (90, date(2027, 9, 22)),
        (60, date(2027, 10, 22)),
        (30, date(2027, 11, 21)),
        (0, date(2027, 12, 21)),
    ]
    assert subjects(team, "@contributor").count("1 document is due for review") == 4
    (task,) = review_tasks(team)
    assert (task.assignee.username, task.due_date, task.status) == (
        "contributor",
        date(2027, 12, 21),
        "in_progress",
    )
    assert procedure.get_absolute_url() in team.client("contributor").get(task.get_absolute_url()).text
    with pytest.raises(Refused, match="ends with the record"):
        cancel_task(task, actor=team.manager, reason="No")


def test_after_an_outage_an_owner_gets_one_message_and_time_to_review(team, days, procedure):
    issued(team, added(team, "Shutdown", type_code="SOP", owner=team.contributor.user))
    days.pass_by(400)
    assert [each for each in subjects(team, "@contributor") if "due" in each] == [
        "2 documents are due for review"
    ]
    assert {each.due_date for each in review_tasks(team)} == {date(2028, 2, 8)}


def test_reviewed_no_change_keeps_the_revision_and_starts_the_interval_again(team, days, procedure):
    days.pass_by(300)
    for actor, values, error in (
        (team.contributor, {"note": " "}, Refused),
        (team.contributor, {"note": "Read", "version": "0.1"}, Outdated),
        (team.hse, {"note": "Read"}, Forbidden),
    ):
        with pytest.raises(error):
            confirm_document(procedure, actor=actor, **values)
    answer = data(f"doc-currency confirm --document {procedure.number} --note Read --as contributor")
    assert (answer["review_due"], answer["current"]["label"]) == ("2028-10-17", "R0")
    assert [each.status for each in review_tasks(team)] == ["completed"]
    days.pass_by(280)
    assert [each.status for each in review_tasks(team)] == ["completed", "in_progress"]


def test_a_new_revision_completes_the_task_and_retiring_cancels_it(team, days, procedure):
    other = issued(team, added(team, "Shutdown", type_code="SOP"))
    days.pass_by(300)
    revised(team, procedure, "Better")
    register.retire_document(other, actor=team.controller, reason="Gone")
    run_jobs()
    assert [each.status for each in review_tasks(team)] == ["completed", "cancelled"]


def test_the_alert_days_are_a_setting(team, days, procedure):
    with pytest.raises(Refused, match="numbers of days"):
        change_settings(team.program, actor=team.manager, values={"review_alerts": "soon"})
    change_settings(team.program, actor=team.manager, values={"review_alerts": "365;7"})
    run_jobs()
    assert [each.days for each in procedure.alerts.all()] == [365]


def test_the_report_is_the_same_everywhere(team, days, procedure, tmp_path):
    days.pass_by(60)
    issued(team, added(team, "Evacuation", by="hse", workstream="hse", type_code="ERP"), "hse")
    issued(team, added(team, "Manual"))
    days.pass_by(310)
    report = data("doc-currency --check")
    assert report == Rest.of(team, "viewer").get("documents/currency/")
    assert report["documents"] == {
        "total": 3,
        "current": 2,
        "overdue": 1,
        "expiring_soon": 1,
        "percent": 66.6,
    }
    assert [[each["title"] for each in report[name]] for name in ("overdue", "due_soon")] == [
        ["Start-up"],
        ["Evacuation"],
    ]
    assert data("doc-currency --check --area hse")["documents"]["total"] == 1
    assert orprogram(f"doc-currency --check --out {tmp_path}/c.pdf").status == 0
    page = team.client("viewer").get("/programs/SP/documents/currency/", {"format": "pdf"}).content
    for pdf in (page, (tmp_path / "c.pdf").read_bytes()):
        assert "SP-OPS-SOP-001-R0" in PdfReader(io.BytesIO(pdf)).pages[0].extract_text()
