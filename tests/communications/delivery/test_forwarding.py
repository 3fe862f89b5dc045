import pytest

from communications.actions.preferences import choose
from orprogram.work.actions.escalations import escalate
from orprogram.work.actions.inbox import acknowledge, send_message
from orprogram.work.models import Escalation
from tests.cast import run_jobs
from tests.mailbox import parsed, text_of


@pytest.fixture(autouse=True)
def _only_messages(team):
    for each in team.program.memberships.all():
        choose(team.program, actor=each.actor, nudge=False)


def write(team, subject, to="@contributor", **more):
    message = send_message(team.program, actor=team.hse, to=[to], subject=subject, body="Text", **more)
    run_jobs()
    return message


def test_at_once_each_message_is_a_mail_to_its_recipients_alone(team, days, mailbox):
    for actor in (team.contributor, team.hse, team.manager):
        choose(team.program, actor=actor, digest=False)
    message = write(team, "Pumps", cc=["@hse"], requires_action=True)
    days.pass_by(hours=5)

    [envelope] = [each for each in mailbox if b"Pumps" in each.content]
    assert mailbox.subjects("contributor") == ["SP: Pumps"]
    assert "From Hse, act by 22 Dec, 12:00." in text_of(envelope)
    assert f"https://or.example.com{message.get_absolute_url()}" in text_of(envelope)


def test_a_digest_holds_what_is_still_unread_and_holds_it_once(team, days, mailbox):
    write(team, "To do", requires_action=True)
    write(team, "To know")
    acknowledge(write(team, "Read already"), actor=team.contributor)
    days.pass_by(hours=3, minutes=59)
    assert not mailbox
    days.pass_by(minutes=1)
    days.pass_by(days=1)

    [envelope] = mailbox.to("contributor@example.com")
    text = text_of(envelope)
    assert parsed(envelope)["Subject"] == "SP: 2 new messages"
    assert text.index("TO ACT ON") < text.index("To do") < text.index("TO KNOW") < text.index("To know")


def test_digests_that_were_missed_become_one_and_none_goes_at_the_weekend(team, days, mailbox):
    write(team, "Monday")
    days.pass_by(days=4, hours=5)
    write(team, "Friday evening")
    days.pass_by(days=1)
    days.pass_by(days=1)
    assert mailbox.subjects("contributor") == ["SP: 1 new message"]
    days.pass_by(days=1)
    assert "Friday evening" in text_of(mailbox.to("contributor@example.com")[1])


def test_turning_to_at_once_loses_and_repeats_nothing(team, days, mailbox):
    write(team, "Before")
    choose(team.program, actor=team.contributor, digest=False)
    write(team, "After")
    days.pass_by(hours=5)
    assert mailbox.subjects("contributor") == ["SP: After", "SP: 1 new message"]


def test_safety_goes_at_once_whatever_was_chosen_and_is_not_repeated(team, days, mailbox):
    choose(team.program, actor=team.hse, channel="app")
    to = ["agent-hse", "manager"]
    escalate(team.program, "leak", kind=Escalation.Kind.SAFETY, to=to, subject="Acid leak", body="Area 300")
    escalate(team.program, "late", kind=Escalation.Kind.OVERDUE, to=to, subject="Late", body="A task")
    run_jobs()
    assert mailbox.subjects("hse") == mailbox.subjects("manager") == ["SP: Acid leak"]

    days.pass_by(hours=5)
    assert mailbox.subjects("hse") == ["SP: Acid leak"]
    assert "Acid leak" not in text_of(mailbox.to("manager@example.com")[1])
