"""Thirty days in Santiago, with Good Friday, the end of summer time, an outage, a kill and five days down."""

import re
from collections import defaultdict
from datetime import UTC, date, datetime, time, timedelta
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.test import Client

from communications.actions.bulletins import submit_bulletin
from communications.actions.plans import add_line
from communications.actions.preferences import choose
from communications.actions.rfi_issuing import submit_rfi
from communications.actions.rfis import draft_rfi
from communications.actions.stakeholders import add_group, add_stakeholder
from communications.models.deliveries import Delivery
from orprogram import clock
from orprogram.ledger.models import Job
from orprogram.programs.actions.programs import change_settings
from orprogram.work.actions.approvals import approve
from orprogram.work.actions.escalations import escalate
from orprogram.work.actions.inbox import acknowledge, send_message
from orprogram.work.actions.planning import add_task
from orprogram.work.models import Escalation
from orprogram.work.queries.inbox import unacknowledged
from tests.cast import Team, run_jobs, small_project
from tests.communications.paced_server import PacedServer
from tests.mailbox import parsed, text_of

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]

SANTIAGO = ZoneInfo("America/Santiago")
# Of beat's ticks, those that are midnight, 07:30, 09:00 or 16:00 there, in summer or in winter.
BEATS = [time(3), time(4), time(10, 30), time(11, 30), time(12), time(13), time(19), time(20)]
PEOPLE = ["director", "manager", "operations", "hse", "contributor", "viewer"]
SUBJECTS = {
    "nudge": "your day",
    "digest": "new message",
    "safety": "Acid leak",
    "message": "SP: Pump",
    "rfi": "Request for information",
    "reminder": "Reminder",
    "overdue": "Overdue",
    "newsletter": "(?i)news",
    "update": "",
}


def at(text):
    return datetime.strptime(f"2027 {text}", "%Y %b %d %H:%M").replace(tzinfo=SANTIAGO).astimezone(UTC)


def note(kind):
    return f"{clock.now().astimezone(SANTIAGO):%b %d %H:%M} {kind}"


def kind_of(subject):
    return next(kind for kind, words in SUBJECTS.items() if re.search(words, subject))


def nudges(month, *days):
    return [f"{month} {day:02} 07:30 nudge" for day in days]


class Month:
    def __init__(self, mailbox, workflow):
        self.mailbox, self.workflow, self.server = mailbox, workflow, PacedServer()
        self.got, self.mails, self.cards = defaultdict(list), 0, 0
        gates = [{"gate": "G0", "name": "Mandate", "target_date": "2027-09-30"}]
        timeline = {"or_start": "2027-03-01", "commissioning_start": "2027-12-01"}
        tasks = [
            {"key": "report", "title": "Report", "agent": "agent-execution", "gate": "G0", "duration_days": 1}
        ]
        project = small_project(
            timeline=timeline, gates=gates, tasks=tasks, holidays=["2027-03-26"], facts={}
        )
        self.team = team = Team(project, roles=PEOPLE)
        self.program = program = team.program

        for name in ("contributor", "operations"):
            terms = {"assignee": getattr(team, name).user, "deadline": date(2027, 6, 1), "duration_days": 55}
            add_task(program, actor=team.manager, title=f"Walk, {name}", workstream="operations", **terms)
        change_settings(program, actor=team.manager, values={"newsletter_frequency": "weekly"})
        for actor in (team.director, team.manager, team.hse):
            choose(program, actor=actor, channel="app")
        choose(program, actor=team.operations, digest=False, webhook=workflow.url)
        for name, audience in (("crew", "operational"), ("mayor", "external")):
            group = add_group(program, actor=team.manager, name=name, audience=audience)
            add_stakeholder(program, actor=team.manager, name=name, group=group, email=f"{name}@example.com")
            terms = {"frequency": "weekly", "starts_on": date(2027, 3, 22), "unaided": True}
            add_line(program, actor=team.manager, groups=[group], **terms)
        run_jobs()
        for member in program.memberships.all():
            for message in unacknowledged(member):
                acknowledge(message, actor=member.actor)
        self.mails = len(mailbox)

    def sign(self, approval):
        approve(approval, actor=self.team.director, subject_hash=approval.subject_hash)

    def write(self, to, subject):
        send_message(self.program, actor=self.team.manager, to=[f"@{to}"], subject=subject, body="Text")

    def issue_an_rfi(self):
        words = {"subject": "Curves", "context": "Why", "questions": ["Which?"], "impact": "Delay"}
        rfi = draft_rfi(
            self.program, actor=self.team.hse, to="vendor@example.com", due_on=date(2027, 4, 6), **words
        )
        self.sign(submit_rfi(rfi, actor=self.team.hse).approval)

    def answer_it(self):
        link = re.search(r"Respond:\n(\S+)", text_of(self.mailbox.to("vendor@example.com")[-1]))[1]
        assert Client().post(urlsplit(link).path, {"text": "These.", "name": "Vera"}).status_code == 302

    def approve_the_mayors_update(self):
        self.sign(self.program.approvals.get(state="pending"))

    def send_the_newsletter(self):
        draft = self.program.bulletins.get(kind="newsletter", state="draft")
        self.sign(submit_bulletin(draft, actor=self.team.manager).approval)

    def unsubscribe(self):
        link = parsed(self.mailbox.to("viewer@example.com")[-1])["List-Unsubscribe"].strip("<> ")
        client = Client(enforce_csrf_checks=True)
        assert client.post(urlsplit(link).path, {"List-Unsubscribe": "One-Click"}).status_code == 200

    def spill(self):
        to, kind = ["agent-hse", "manager"], Escalation.Kind.SAFETY
        escalate(self.program, "leak", kind=kind, to=to, subject="Acid leak", body="Area 300")

    def die_in_the_next_mail(self):
        self.mailbox.on_recipient = self.server.kill

    def collect(self):
        for envelope in self.mailbox[self.mails :]:
            [address] = envelope.rcpt_tos
            self.got[address.split("@")[0]].append(note(kind_of(parsed(envelope)["Subject"])))
        self.got["teams"] += [note(kind_of(title)) for title in self.workflow.titles[self.cards :]]
        self.mails, self.cards = len(self.mailbox), len(self.workflow)

    def next_moment(self, events):
        now = clock.now()
        beats = [
            datetime.combine(now.date() + timedelta(days=n), each, UTC) for n in (0, 1) for each in BEATS
        ]
        retries = Job.objects.filter(state="pending").values_list("run_at", flat=True)
        return min(each for each in (*beats, *retries, *events) if each > now)


def test_each_person_gets_exactly_what_is_due(mailbox, workflow, settings, request):
    settings.SITE_URL = "https://or.example.com"
    with time_machine.travel(at("Mar 21 12:00"), tick=False) as traveller:
        month = Month(mailbox, workflow)
        server = month.server
        request.addfinalizer(server.kill)
        events = {
            at("Mar 22 00:00"): server.start,
            at("Mar 23 10:00"): lambda: month.write("contributor", "Valve"),
            at("Mar 23 11:00"): month.issue_an_rfi,
            at("Mar 24 10:00"): lambda: month.write("operations", "Pump"),
            at("Mar 25 17:00"): lambda: month.write("contributor", "Belt"),
            at("Mar 27 10:00"): lambda: month.write("contributor", "Chute"),
            at("Mar 29 06:00"): mailbox.stop,
            at("Mar 30 11:00"): mailbox.start,
            at("Mar 30 14:00"): month.approve_the_mayors_update,
            at("Mar 30 15:00"): month.send_the_newsletter,
            at("Mar 31 07:00"): month.die_in_the_next_mail,
            at("Mar 31 09:00"): server.start,
            at("Apr 01 12:00"): month.unsubscribe,
            at("Apr 03 23:30"): month.spill,
            at("Apr 06 10:00"): month.send_the_newsletter,
            at("Apr 08 12:00"): server.kill,
            at("Apr 09 10:00"): lambda: month.write("contributor", "Screen"),
            at("Apr 12 10:00"): lambda: month.write("contributor", "Feeder"),
            at("Apr 13 10:00"): server.start,
            at("Apr 14 10:00"): month.answer_it,
        }
        while (moment := month.next_moment(events)) < at("Apr 21 00:00"):
            traveller.move_to(moment)
            if moment in events:
                events[moment]()
            server.run_at(moment)
            month.collect()

    before, after = nudges("Mar", 22, 23, 24, 25), nudges("Apr", 1, 2, 5, 6, 7, 8, 14, 15, 16, 19, 20)
    every_day = [*before, "Mar 31 09:00 nudge", "Apr 13 10:00 nudge", *after]
    newsletters = ["Mar 30 15:00 newsletter", "Apr 06 10:00 newsletter"]
    expected = {
        # Monday's nudge was out of date when mail came back. The digest was not.
        "contributor": [
            *every_day,
            "Mar 30 11:51 nudge",
            *(f"{when} digest" for when in ("Mar 23 16:00", "Mar 30 11:21", "Apr 13 10:00")),
            *newsletters,
        ],
        "operations": [*every_day, "Mar 24 10:00 message", *newsletters],
        "teams": ["Mar 29 08:51 nudge", "Mar 30 08:51 nudge"],
        "hse": ["Apr 03 23:30 safety"],
        "manager": ["Apr 03 23:30 safety"],
        "viewer": newsletters[:1],
        "crew": [
            *(f"{when} update" for when in ("Mar 22 09:00", "Mar 30 11:21", "Apr 05 09:00")),
            *(f"{when} update" for when in ("Apr 13 10:00", "Apr 19 09:00")),
            *newsletters,
        ],
        "mayor": ["Mar 30 14:00 update"],
        # The reminder that fell due on 9 April is not made up for.
        "vendor": [
            "Mar 23 11:00 rfi",
            "Apr 02 09:00 reminder",
            "Apr 07 09:00 overdue",
            "Apr 13 10:00 overdue",
        ],
    }
    assert {who: sorted(got) for who, got in month.got.items()} == {
        who: sorted(due) for who, due in expected.items()
    }
    assert len({parsed(each)["Message-ID"] for each in mailbox}) == len(mailbox)
    assert Delivery.objects.filter(state="sent", channel="email").count() == len(mailbox)
    assert list(Delivery.objects.exclude(state="sent").values_list("state", "recipient", "period")) == [
        ("cancelled", "@contributor", "2027-03-29")
    ]
    [outage] = month.program.escalations.filter(kind="delivery")
    assert (outage.message.sent_at, outage.resolved_at) == (at("Mar 29 08:51"), at("Mar 30 11:21"))
    assert not Job.objects.exclude(error="").exists()
