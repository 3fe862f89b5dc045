from datetime import date
from email import message_from_bytes, policy

import pytest
from django.test import Client

from communications.actions.bulletins import edit_bulletin, submit_bulletin, withdraw_bulletin
from communications.actions.milestones import complete_milestone
from communications.actions.readers import subscribe
from communications.queries.newsletters import Period, next_newsletter
from governance.actions.decisions import decide_gate
from governance.actions.newsletters import draft_newsletter
from governance.queries.gates import review_of
from orprogram.errors import Forbidden, Refused
from orprogram.programs.writing import record
from tests.cast import run_jobs
from tests.communications.adoption.support import closed, planned
from tests.documents.support import authorised


def drafted(press, **which):
    return draft_newsletter(press.program, actor=press.team.manager, **which)[0]


def issues(press):
    return list(press.program.bulletins.order_by("pk").values_list("period", "state"))


def finish(team, key):
    team.program.tasks.filter(key=key).update(type="document")
    team.write(key, "manager")
    team.approve_deliverables()


@pytest.mark.parametrize(
    ("day", "frequency", "name", "last"),
    [
        (date(2027, 1, 1), "weekly", "2026-W53", date(2027, 1, 3)),
        (date(2028, 2, 29), "monthly", "2028-02", date(2028, 2, 29)),
        (date(2026, 12, 31), "monthly", "2026-12", date(2026, 12, 31)),
    ],
)
def test_periods(day, frequency, name, last):
    period = Period.around(day, frequency)
    assert (period.name, period.last) == (name, last)


def test_it_tells_what_happened_in_its_period_and_nothing_else(press, team, days):
    finish(team, "survey")
    team.move_gate("G1", date(2027, 4, 30), by="director")
    if waiting := team.program.approvals.filter(state="pending").first():
        team.approve(waiting, "manager")
    gate = team.gate("G0")
    decide_gate(
        gate, actor=team.director, outcome="hold", reason="USD 5", evidence_hash=review_of(gate).evidence_hash
    )
    days.pass_by(7)
    finish(team, "report")
    first = drafted(press)
    assert first.subject == "Small plant: news of the week of 21 December 2026"
    assert "- G0 Mandate was decided on 21 December 2026: Hold." in first.body
    assert "- G1 Strategy moved from 31 March 2027 to 30 April 2027." in first.body
    assert "## Deliverables accepted\n- Survey\n" in first.body
    assert "- G0 Mandate is planned for 29 January 2027." in first.body
    assert "Report" not in first.body
    assert "USD" not in first.body
    so_far = drafted(press, on=team.program.today())
    assert so_far.subject.endswith("so far")
    assert "- Report\n" in so_far.body
    assert "Survey" not in so_far.body


def test_a_period_ends_at_midnight_in_the_programs_time(press, team, days):
    # Sunday, 23:00 in Santiago, which is Monday in UTC.
    days.pass_by(6, hours=11)
    finish(team, "survey")
    days.pass_by(1)
    assert "accepted\n- Survey\n" in drafted(press).body


def test_a_title_that_names_money_or_is_restricted_is_only_counted(press, team, days):
    finish(team, "report")
    team.program.documents.update(restricted=True)
    team.program.tasks.filter(key="survey").update(title="Survey for USD 80,000")
    finish(team, "survey")
    days.pass_by(7)
    bulletin = drafted(press)
    assert "80,000" not in bulletin.body
    assert "2 documents were issued." in bulletin.body
    assert "Report" not in bulletin.body
    for body in ("It cost $80,000.", "Spent so far: 31,335,200 of a budget of 44,000,000."):
        with pytest.raises(Refused, match="cannot name an amount of money"):
            edit_bulletin(bulletin, actor=team.manager, body=body)


def test_an_aim_in_a_title_is_not_told_as_an_achievement(press, team):
    team.program.tasks.filter(key="survey").update(title="All risks removed", type="hse_plan")
    team.write("survey", "hse")
    team.approve_deliverables()
    team.program.tasks.filter(key="report").update(
        title="All permits secured", type="permit_register", due_date=team.program.today()
    )
    body = drafted(press).body
    assert "## Deliverables accepted\n- HSE plan\n" in body
    assert "## Due next\n- 21 December 2026: Permit register" in body
    assert "All " not in body
    assert "SP-" not in body


def test_it_says_how_the_next_gate_stands_on_the_day_of_drafting(press, days):
    days.pass_by(8)
    assert (
        "## The next gate, as of 29 December 2026\n"
        "- G0 Mandate is planned for 29 January 2027.\n"
        "- On the evidence so far, the recommendation is: hold.\n"
        "- Mandatory criteria are not met: Deliverables."
    ) in drafted(press).body


def test_it_tells_of_waves_and_counts_the_rest_of_the_periods_work(press, team, days):
    change = authorised(team)
    closed(team)
    complete_milestone(planned(team).go_live, actor=team.manager)
    for action in ("rfi.answered", "rfi.answered", "conflict.decided"):
        record(team.manager, action, team.task("survey"))
    days.pass_by(7)
    body = drafted(press).body
    assert "- Shift log went live on 21 December 2026." in body
    assert "- 1 change request was approved." in body
    assert "- 1 conflict between plans was decided." in body
    assert "- 1 request for information was answered." in body
    assert "- 1 survey on readiness for change was closed." in body
    assert change.title not in body
    assert "In numbers" not in drafted(press, on=team.program.today()).body


def test_it_says_so_when_nothing_happened(press, days):
    days.pass_by(42)
    assert drafted(press, period="monthly").body.startswith(
        "There is no news to report from 1 January 2027 to 31 January 2027."
    )


def test_who_may_draft_it_and_for_when(press, team):
    with pytest.raises(Forbidden):
        draft_newsletter(press.program, actor=team.hse)
    for which in ({"on": date(2027, 1, 4)}, {"on": date(2020, 1, 1)}, {"period": "daily"}):
        with pytest.raises(Refused):
            drafted(press, **which)
    assert drafted(press) == drafted(press)


def test_it_drafts_itself_once_a_period_with_no_backlog_and_no_pile(press, team, days):
    assert next_newsletter(press.program) is None
    press.set(newsletter_frequency="weekly")
    press.program.holidays = ["2026-12-28"]
    press.program.save()
    assert next_newsletter(press.program) == date(2026, 12, 29)
    days.pass_by(7, hours=20)  # Tuesday, 08:00.
    assert issues(press) == []
    days.pass_by(hours=1)
    days.pass_by(minutes=1)
    assert issues(press) == [("2026-W52", "draft")]
    assert next_newsletter(press.program) == date(2027, 1, 4)

    days.pass_by(28)
    assert issues(press) == [("2026-W52", "withdrawn"), ("2027-W03", "draft")]
    asking = press.program.messages.filter(key__startswith="bulletin:", acknowledged_at=None)
    assert asking.get().link == press.program.bulletins.first().get_absolute_url()

    edit_bulletin(press.program.bulletins.first(), actor=team.manager, body="My own work.")
    days.pass_by(7)
    withdraw_bulletin(press.program.bulletins.first(), actor=team.manager, reason="Not this week.")
    days.pass_by(1)
    assert issues(press)[1:] == [("2027-W03", "draft"), ("2027-W04", "withdrawn")]
    assert not press.program.deliveries.filter(kind="newsletter").exists()


def test_it_goes_to_members_and_insiders_and_then_every_member_finds_it(press, team):
    press.add("Vendor", press.crew, external=True)
    bulletin, viewer = drafted(press), team.client("viewer")
    assert bulletin.number not in viewer.get("/programs/SP/newsletters/").text
    readers = set(press.readers(press.send(bulletin)))
    assert {"Ana", "Ben", "Viewer", "Director"} <= readers
    assert not readers & {"Nora", "Vendor"}
    assert bulletin.number in viewer.get("/programs/SP/newsletters/").text


def test_one_click_unsubscribes_years_later_and_it_can_be_undone(press, days, mailbox, settings):
    settings.SITE_URL = "https://or.example.com"
    press.send(kind="newsletter")
    mail = next(each for each in mailbox if each.rcpt_tos == ["ana@example.com"])
    headers = message_from_bytes(mail.content, policy=policy.default)
    assert headers["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    url, reader = headers["List-Unsubscribe"].strip(" <>"), Client(enforce_csrf_checks=True)
    url = url.removeprefix(settings.SITE_URL)
    days.traveller.shift(800 * 86400)
    assert "You are subscribed" in reader.get(url).text
    assert not press.program.unsubscriptions.exists()
    for _twice in range(2):
        assert "You are unsubscribed" in reader.post(url, {"List-Unsubscribe": "One-Click"}).text
    assert press.readers(press.send(kind="newsletter")) == ["Ben"]
    assert press.readers(press.send()) == ["Ana", "Ben"]
    assert "You are subscribed" in reader.post(url, {"step": "subscribe"}).text
    assert press.readers(press.send(kind="newsletter")) == ["Ana", "Ben"]
    assert reader.post("/unsubscribe/forged/").status_code == 404


def test_a_member_who_unsubscribes_after_the_request_is_dropped(press, team):
    press.add("Lead", press.crew, member="hse")
    bulletin = submit_bulletin(press.draft(kind="newsletter"), actor=team.manager)
    team.client("hse").post("/programs/SP/newsletters/subscription/", {"step": "unsubscribe"})
    assert press.readers(press.approve(bulletin)) == ["Ana", "Ben"]
    assert "Unsubscribed: Hse<" in team.client("manager").get("/programs/SP/newsletters/").text


def test_unsubscribing_stops_a_copy_that_has_not_gone(press, team):
    bulletin = press.send(drafted(press))
    subscribe(press.program, actor=team.viewer, wanted=False)
    run_jobs()
    cancelled = bulletin.copies.filter(delivery__state="cancelled")
    assert [each.recipient for each in cancelled] == ["@viewer"]
