from datetime import date, timedelta

import pytest

from communications.actions.rfi_chasing import chase_rfis
from communications.actions.rfi_ending import cancel_rfi
from communications.actions.rfi_issuing import extend_rfi, revoke_link
from orprogram.errors import Refused
from tests.cast import run_jobs
from tests.communications.rfis.support import DUE, VENDOR, answer, go_to, issued, link
from tests.mailbox import text_of

LETTER, SOON, LATE = (
    f"SP {each}: RFI-001 Seal water" for each in ("Request for information", "Reminder", "Overdue")
)


def escalated(team):
    found = team.program.escalations.filter(kind="rfi", resolved_at=None).order_by("pk")
    return [each.message.recipients.first().address for each in found]


def test_it_is_chased_once_before_and_at_each_step_after_and_escalated_twice(team, days, mailbox):
    rfi, chased, raised = issued(team), [], []
    for _day in range(29):
        before = len(mailbox.to(VENDOR)), len(escalated(team))
        days.traveller.shift(timedelta(days=1))
        chase_rfis(team.program)
        chase_rfis(team.program)
        run_jobs()
        today = f"{team.program.today():%d %b}"
        chased += [today] * (len(mailbox.to(VENDOR)) - before[0])
        raised += [(today, each) for each in escalated(team)[before[1] :]]
    assert chased == ["31 Dec", "05 Jan", "07 Jan", "11 Jan"]
    assert mailbox.subjects("ana") == [LETTER, SOON, LATE, LATE, LATE]
    assert raised == [("07 Jan", "manager"), ("18 Jan", "director")]
    assert all(words in text_of(mailbox.to(VENDOR)[-1]) for words in ("by 2027-01-04", link(rfi)))
    answer(rfi)
    assert escalated(team) == []


def test_a_server_that_was_down_sends_one_reminder_and_in_working_hours(team, days, mailbox):
    issued(team)
    days.pass_by(26)  # A Saturday.
    days.pass_by(1, hours=15)
    assert mailbox.subjects("ana") == [LETTER]
    days.pass_by(hours=7)
    days.pass_by(1)
    assert mailbox.subjects("ana") == [LETTER, LATE]


def test_a_reminder_that_the_mail_server_missed_is_not_sent_after_the_answer(team, days, mailbox):
    rfi = issued(team)
    mailbox.stop()
    go_to(days, team, date(2027, 1, 5))
    assert team.program.deliveries.get(kind="reminder").state == "waiting"
    answer(rfi)
    mailbox.start()
    days.pass_by(7)
    assert (mailbox.subjects("ana"), escalated(team)) == ([LETTER], [])


def test_a_revoked_link_stops_the_reminders_but_not_the_escalation(team, days, mailbox):
    revoke_link(issued(team), actor=team.hse)
    go_to(days, team, date(2027, 1, 7))
    assert (mailbox.subjects("ana"), escalated(team)) == ([LETTER], ["manager"])


def test_an_extension_tells_the_recipient_ends_the_escalation_and_starts_the_chase_anew(team, days, mailbox):
    rfi = issued(team)
    with pytest.raises(Refused, match="after the present deadline"):
        extend_rfi(rfi, actor=team.hse, due_on=DUE, reason="Holidays.")
    go_to(days, team, date(2027, 1, 7))
    extend_rfi(rfi, actor=team.hse, due_on=date(2027, 1, 18), reason="They are hopeless.")
    days.pass_by(1)
    told = text_of(mailbox.to(VENDOR)[-1])
    assert ("by 2027-01-18" in told, "hopeless" in told, escalated(team)) == (True, False, [])
    go_to(days, team, date(2027, 1, 21))
    assert (mailbox.subjects("ana")[3:], escalated(team)) == ([LATE], ["manager"])


def test_a_cancellation_tells_the_recipient_without_the_reason(team, days, mailbox, client):
    rfi = cancel_rfi(issued(team), actor=team.hse, reason="They are hopeless.")
    run_jobs()
    days.pass_by(21)
    assert mailbox.subjects("ana") == [LETTER, "SP Cancelled: RFI-001 Seal water"]
    assert "hopeless" not in text_of(mailbox.to(VENDOR)[-1]) + client.get(link(rfi)).text
