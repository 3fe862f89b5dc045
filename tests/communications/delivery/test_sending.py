import json
from datetime import timedelta

import pytest
from django.db import transaction

from communications.actions.deliveries import send_again
from communications.actions.preferences import choose
from communications.delivery import rendering, sending, teams
from communications.delivery.letters import Action, Attachment, Item, Letter, Section, sections_of
from communications.delivery.posting import cancel_deliveries, deliver
from communications.delivery.readers import Reader
from communications.delivery.retries import Miss, Step, next_step
from communications.models.deliveries import Delivery
from orprogram import clock
from orprogram.errors import Forbidden, Refused
from orprogram.ledger import files, jobs, mail
from orprogram.ledger.models import AuditEvent
from orprogram.programs.actions.accounts import edit_account
from orprogram.programs.actions.members import change_member
from orprogram.programs.actions.programs import change_settings
from orprogram.programs.writing import lock
from tests.cast import run_jobs
from tests.mailbox import parsed, text_of

LETTER = Letter(
    subject="Pumps <b>\r\nBcc: eve@example.com",
    sections=[
        Section(
            heading="Late",
            paragraphs=["Año <script> **and** [this](https://example.org)"],
            items=[Item(text="Survey", link="/tasks/1/", note="2 days")],
        )
    ],
    actions=[Action(label="Open", link="/open/")],
)


def send(team, *names, key="news", letter=LETTER, **options):
    with transaction.atomic():
        to = [Reader.member(getattr(team, name).user) for name in names]
        return deliver(lock(team.program), key, kind="update", to=to, letter=letter, **options)


def wait(days, *minutes):
    for each in minutes:
        days.traveller.shift(timedelta(minutes=each))
        run_jobs()


def tries(delivery):
    delivery.refresh_from_db()
    return [(each.channel, each.result) for each in delivery.tries.all()]


def open_escalations(team):
    return [each.message.subject for each in team.program.escalations.filter(resolved_at=None)]


def test_one_mail_for_each_reader_message_and_period_however_often_it_is_asked_for(team, mailbox):
    first = send(team, "hse", "assets", "hse", period="W1")
    assert send(team, "hse", "assets", period="W1") == []
    send(team, "hse", period="W2")
    run_jobs()
    sending.try_once.function(pk=first[0].pk, turn=first[0].turn)

    assert sorted(each.rcpt_tos[0].split("@")[0] for each in mailbox) == ["assets", "hse", "hse"]
    assert {each.state for each in Delivery.objects.all()} == {"sent"}


def test_a_mail_has_text_and_html_in_which_text_stays_text(team, mailbox):
    data = "a;b\r\nñ;2\n".encode("cp1252")
    attached = Attachment(name="año.csv", sha256=files.store(data).pk)
    send(team, "hse", letter=LETTER.model_copy(update={"attachments": [attached], "unsubscribe": "/off/"}))
    run_jobs()

    [envelope] = mailbox
    message, html = parsed(envelope), text_of(envelope, "html")
    assert (envelope.rcpt_tos, message["Subject"]) == (["hse@example.com"], "Pumps <b> Bcc: eve@example.com")
    assert "- Survey (2 days)\n  https://or.example.com/tasks/1/" in text_of(envelope)
    assert "Año &lt;script&gt;" in html
    assert 'href="https://or.example.com/tasks/1/"' in html
    assert message["List-Unsubscribe"] == "<https://or.example.com/off/>"
    assert [(each.get_filename(), each.get_content()) for each in message.iter_attachments()] == [
        ("año.csv", data)
    ]


def test_with_no_server_mail_is_kept_and_goes_only_when_a_manager_says_so(team, request, settings):
    site, settings.SITE_URL = settings.SITE_URL, ""
    [kept] = send(team, "hse")
    settings.SITE_URL = site
    assert (kept.state, kept.mail.sent_at) == ("kept", None)
    page = team.client("hse").get(kept.get_absolute_url()).text
    assert "Not sent" in page
    assert "Año &lt;script&gt;" in page
    with pytest.raises(Refused, match="There is no mail server"):
        send_again(kept, actor=team.manager)

    mailbox = request.getfixturevalue("mailbox")
    run_jobs()
    assert not mailbox
    with pytest.raises(Forbidden):
        send_again(kept, actor=team.hse)
    send_again(kept, actor=team.manager)
    run_jobs()
    [envelope] = mailbox
    assert "https://or.example.com/open/" in text_of(envelope)
    with pytest.raises(Refused, match="has been sent"):
        send_again(kept, actor=team.manager)


def test_nothing_goes_outside_without_a_granted_approval(team):
    to = [Reader.member(team.hse.user), Reader.at("ana@example.org")]
    with pytest.raises(Refused, match=r"without approval: ana@example\.org"):
        deliver(team.program, "news", kind="update", to=to, letter=LETTER)
    assert not Delivery.objects.exists()


def test_a_member_at_a_foreign_address_reads_unapproved_letters_in_the_app(team, mailbox):
    change_settings(team.program, actor=team.manager, values={"own_domains": "@Example.com"})
    edit_account(team.hse.user, actor=team.hse, name="Hse", email="hse@notexample.com")
    edit_account(team.assets.user, actor=team.assets, name="Assets", email="assets@site.example.com")
    assert [each.channel for each in send(team, "hse", "assets")] == ["app", "email"]


def test_a_refused_address_holds_up_nobody_and_is_escalated_once(team, mailbox):
    mailbox.answers["hse@example.com"] = "550 No such user"
    failed, _sent = send(team, "hse", "assets")
    send(team, "hse", key="more")
    run_jobs()

    assert [each.rcpt_tos for each in mailbox] == [["assets@example.com"]]
    assert (tries(failed), failed.state, failed.note) == (
        [("email", "refused")],
        "failed",
        "550 No such user",
    )
    assert open_escalations(team) == ["Nothing is reaching Hse"]

    edit_account(team.hse.user, actor=team.hse, name="Hse", email="helena@example.com")
    send_again(failed, actor=team.manager)
    run_jobs()
    assert (len(mailbox.to("helena@example.com")), open_escalations(team)) == (1, [])


def test_retries_back_off_and_then_take_the_other_channel(team, days, mailbox, workflow):
    choose(team.program, actor=team.hse, webhook=workflow.url)
    mailbox.answers["hse@example.com"] = "451 Try later"
    [delivery], began = send(team, "hse"), clock.now()
    wait(days, 0, *[1] * 85)

    assert tries(delivery) == [("email", "deferred")] * 5 + [("teams", "sent")]
    assert [(each.at - began).seconds // 60 for each in delivery.tries.all()] == [0, 1, 6, 21, 81, 81]
    assert (delivery.state, delivery.channel, len(workflow), open_escalations(team)) == (
        "sent",
        "teams",
        1,
        [],
    )


def test_an_outage_is_one_escalation_and_everything_follows_when_it_ends(team, days, mailbox):
    mailbox.stop()
    waiting = send(team, "hse", "assets", "viewer")
    wait(days, 0, 1, 5, 15)
    assert open_escalations(team) == []
    wait(days, 60, 60)
    assert open_escalations(team) == ["Mail is not going out"]
    assert {each.state for each in Delivery.objects.filter(key="news")} == {"failed"}

    mailbox.start()
    wait(days, 60, 60)
    assert (len(mailbox), open_escalations(team)) == (3, [])
    assert tries(waiting[0]) == [("email", "outage")] * 6 + [("email", "sent")]


def test_trying_ends_after_a_week_and_an_urgent_letter_turns_sooner():
    down = [Miss("email", for_good=False)] * 5
    hour, week = timedelta(hours=1), timedelta(days=7)
    assert next_step(["email"], down, urgent=False, age=week - hour) == Step("email", hour, failed=True)
    assert next_step(["email"], down, urgent=False, age=week) == Step("", failed=True)
    assert next_step(["email", "teams"], down[:2], urgent=True, age=hour) == Step("teams")
    assert next_step(["email"], down[:2], urgent=True, age=hour) == Step("email", hour / 12, failed=True)


def test_a_worker_that_dies_after_the_servers_yes_does_not_send_again(team, days, mailbox):
    [delivery] = send(team, "hse")
    jobs.claim(jobs.OUTGOING_QUEUE)
    assert sending._begin(delivery, delivery.turn)
    mail.send(delivery.mail)
    wait(days, 5)
    assert (len(mailbox), tries(delivery)) == (1, [("email", "sent")])


def test_what_is_cancelled_out_of_date_or_for_someone_who_left_does_not_go(team, days, mailbox):
    send(team, "hse", key="rfi:1:letter")
    send(team, "hse", key="rfi:10")
    send(team, "assets")
    send(team, "viewer", lapses_at=clock.now() + timedelta(minutes=1))
    cancel_deliveries(team.program, "rfi:1", "It was withdrawn.")
    change_member(team.member("assets"), actor=team.manager, role="viewer", workstreams=[], active=False)
    wait(days, 2)

    assert len(mailbox) == 1
    assert list(Delivery.objects.order_by("pk").values_list("state", flat=True)) == [
        *("cancelled", "sent", "cancelled", "cancelled")
    ]


def test_ones_own_choice_beats_the_plans_channel(team, mailbox):
    choose(team.program, actor=team.hse, channel="email")
    made = send(team, "hse", "assets", channel="app")
    run_jobs()
    assert [each.channel for each in made] == ["email", "app"]
    assert [each.rcpt_tos for each in mailbox] == [["hse@example.com"]]


def test_teams_gets_an_adaptive_card_with_no_markdown(team, workflow):
    choose(team.program, actor=team.hse, channel="teams", webhook=workflow.url)
    [delivery] = send(team, "hse")
    run_jobs()

    [message], [card] = workflow, workflow.cards
    assert workflow.paths == ["/workflows/1/invoke?sig=s3cret"]
    assert message["attachments"][0]["contentType"] == "application/vnd.microsoft.card.adaptive"
    assert (message["type"], card["type"]) == ("message", "AdaptiveCard")
    assert {block["type"] for block in card["body"]} == {"RichTextBlock"}
    assert card["actions"] == [
        {"type": "Action.OpenUrl", "title": "Open", "url": "https://or.example.com/open/"}
    ]
    stored = [
        team.member("hse").preference.sealed_webhook,
        *AuditEvent.objects.values_list("text", flat=True),
    ]
    assert "s3cret" not in "".join([*stored, team.client("hse").get(delivery.get_absolute_url()).text])


def test_teams_is_left_alone_for_as_long_as_it_asks_and_no_redirect_is_followed(
    team, days, mailbox, workflow
):
    choose(team.program, actor=team.hse, channel="teams", webhook=workflow.url)
    workflow.answers += [(429, {"Retry-After": "600"}), (307, {"Location": f"{workflow.origin}/elsewhere"})]
    [delivery] = send(team, "hse")
    wait(days, 0, 9)
    assert tries(delivery) == [("teams", "deferred")]
    wait(days, 1)
    assert tries(delivery)[1:] == [("teams", "refused"), ("email", "sent")]
    assert "/elsewhere" not in workflow.paths
    assert "The last try by Teams failed" in team.client("hse").get("/programs/SP/my-mail/preferences/").text


def test_a_card_too_long_for_teams_is_cut_and_says_so():
    letter = Letter(subject="Long", sections=[Section(paragraphs=["ñ" * 500] * 100)])
    card = json.dumps(rendering.as_card(letter, "Plant", "/whole/"))
    assert 20_000 < len(card) <= rendering.CARD_BYTES
    assert "The rest is too long for Teams." in card


@pytest.mark.parametrize(
    "url",
    [
        "hooks",
        "https://example.com/.logic.azure.com",
        "https://a.logic.azure.com.example.com/",
        "https://a.logic.azure.com@example.com/",
        "https://example.com\\.logic.azure.com/",
        "http://a.logic.azure.com/",
        "https://a.logic.azure.com:8443/",
        "https://a.logic.azure.com:x/",
        "https://a.logic.azure.com/a b",
    ],
)
def test_only_the_address_of_a_workflow_is_taken(url):
    with pytest.raises(Refused, match="not the address of a Teams Workflows webhook"):
        teams.checked(url)


def test_a_webhook_kept_under_another_key_says_so(settings):
    kept = teams.sealed("https://a.environment.api.powerplatform.com:443/workflows/1?sig=x")
    assert teams.host_of(kept) == "a.environment.api.powerplatform.com"
    settings.SECRET_KEY = "another"
    with pytest.raises(Refused, match="another secret key"):
        teams.opened(kept)


def test_edited_text_keeps_its_order():
    assert sections_of("Dear all,\nhello\n\n## Done\n- One\n- Two\nThanks.") == [
        Section(paragraphs=["Dear all,\nhello"]),
        Section(heading="Done", items=[Item(text="One"), Item(text="Two")]),
        Section(paragraphs=["Thanks."]),
    ]
