from datetime import date

from communications.actions.bulletins import submit_bulletin
from communications.actions.readers import acknowledge_by_link
from orprogram.work.actions.escalations import resolve_escalation
from orprogram.work.actions.planning import edit_task
from orprogram.work.actions.progress import block_task
from tests.communications.adoption.support import closed
from tests.communications.rfis.support import issued
from tests.communications.stakeholders.support import line_for, load, person
from tests.governance.quality.support import configure, downtime, figure, measured

AT_AWARENESS, AT_DESIRE, NO_BARRIER = "11111 " * 5, "41111 " * 5, "44444 " * 5


def test_stakeholder_reach(team, settings):
    """With no mail server, only the one of two who acknowledges has had it."""
    settings.SITE_URL = "https://or.example.com"
    load(team)
    line_for(team, "Crews", unaided=True)
    acknowledge_by_link(person(team, "Cruz Crew").copies.get().link.token)
    assert figure(team, "stakeholder_reach") == "50.0 (1 of 2)"


def test_adkar_progress(team, days):
    closed(team, Crews=AT_AWARENESS, Board=AT_DESIRE, Neighbours=AT_DESIRE)
    assert figure(team, "adkar_progress") is None
    closed(team, Crews=AT_DESIRE, Board=NO_BARRIER, Neighbours=AT_AWARENESS)
    found = measured(team, "adkar_progress")
    assert (found.value, found.basis) == (1, "2 of 3 groups moved on, and 1 fell back")
    downtime(days, days=93)
    assert figure(team, "adkar_progress") == "0"


def test_groups_with_no_barrier_left_are_not_held_to_advance(team):
    for _round in range(2):
        closed(team, Crews=NO_BARRIER)
    assert figure(team, "adkar_progress") is None


def test_newsletter_timeliness(team, days):
    """It is scheduled from 28 December, drafted each Monday after, and due that Thursday."""

    def send():
        draft = team.program.bulletins.filter(kind="newsletter", state="draft").first()
        team.approve(submit_bulletin(draft, actor=team.manager).approval, "director")

    downtime(days, days=7)
    configure(team, newsletter_frequency="weekly")
    days.pass_by(10)
    assert figure(team, "newsletter_timeliness") is None
    send()
    assert figure(team, "newsletter_timeliness") == "100.0 (1 of 1)"
    days.pass_by(8)
    send()
    downtime(days, days=7)
    assert figure(team, "newsletter_timeliness") == "33.3 (1 of 3)"


def test_escalation_timeliness(team, days):
    block_task(team.task("survey"), actor=team.hse, reason="Rain")
    days.pass_by(hours=25)
    resolve_escalation(team.program.escalations.get(), actor=team.manager, resolution="We wait.")
    assert figure(team, "escalation_timeliness") == "100.0 (1 of 1)"

    block_task(team.task("report"), actor=team.execution, reason="No data")
    downtime(days, hours=25)
    assert figure(team, "escalation_timeliness") == "100.0 (1 of 1)"
    downtime(days, minutes=1)
    assert figure(team, "escalation_timeliness") == "50.0 (1 of 2)"
    days.pass_by()
    assert (team.program.escalations.count(), figure(team, "escalation_timeliness")) == (2, "50.0 (1 of 2)")


def test_an_escalation_that_is_owed_at_midnight_is_in_time_until_ten(team, days):
    """The task's is owed on Wednesday the 23rd, and the RFI's on the 24th."""
    edit_task(team.task("report"), actor=team.manager, duration_days=1, deadline=date(2026, 12, 21))
    issued(team, due_on=date(2026, 12, 21))
    days.pass_by(1, hours=22)
    assert figure(team, "escalation_timeliness") == "100.0 (1 of 1)"
    downtime(days, days=1, minutes=1)
    assert figure(team, "escalation_timeliness") == "50.0 (1 of 2)"
    days.pass_by()
    assert (team.program.escalations.count(), figure(team, "escalation_timeliness")) == (2, "50.0 (1 of 2)")
