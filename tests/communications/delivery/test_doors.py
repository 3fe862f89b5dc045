"""The log and the preferences, on pages, in REST and as commands."""

from django.urls import reverse

from communications.delivery.letters import Action
from communications.models.deliveries import Delivery
from tests.cast import run_jobs
from tests.communications.delivery.test_sending import LETTER, send
from tests.rest import Rest
from tests.shell import orprogram

PERSONAL = LETTER.model_copy(
    update={
        "actions": [Action(label="Reply", link="/own-link/", personal=True)],
        "unsubscribe": "/own-link/x",
    }
)


def test_a_member_sees_their_own_log_and_nobody_elses_links(team):
    own, other = send(team, "hse", "assets", letter=PERSONAL)
    hse, manager = team.client("hse"), team.client("manager")

    assert Rest.of(team, "hse").rows("deliveries/", "number") == [own.number]
    assert hse.get(other.get_absolute_url()).status_code == 404
    assert "/own-link/" in hse.get(own.get_absolute_url()).text
    for shown in (
        manager.get(own.get_absolute_url()).text,
        str(Rest.of(team, "manager").get(f"deliveries/{own.number}/")),
        orprogram(f"comms delivery {own.number}").out,
    ):
        assert "Año" in shown
        assert "/own-link/" not in shown


def test_the_log_is_filtered_and_exported(team, mailbox):
    mailbox.answers["hse@example.com"] = "550 No such user"
    failed, _sent = send(team, "hse", "assets")
    send(team, "viewer", key="other")
    run_jobs()
    url, client = reverse("deliveries", args=["SP"]), team.client("manager")

    assert list(client.get(url, {"state": "failed"}).context["page"]) == [failed]
    assert len(client.get(url, {"key": "news"}).context["page"]) == 2
    assert b"550 No such user" in client.get(url, {"export": "csv"}).getvalue()
    assert Rest.of(team, "manager").rows("deliveries/?key=news&state=sent", "recipient") == ["@assets"]
    assert orprogram("comms log --to hse@example.com --format json").json["count"] == 1

    del mailbox.answers["hse@example.com"]
    assert orprogram(f"comms resend {failed.number} --format json").json["state"] == "sent"


def test_mail_that_reached_a_member_only_here_is_counted_until_it_is_opened(team):
    [kept], client, url = send(team, "viewer"), team.client("viewer"), reverse("my-mail", args=["SP"])
    read = reverse("delivery-read", args=["SP", kept.number])
    assert f'hx-post="{read}"' in client.get(kept.get_absolute_url()).text
    team.client("manager").post(read)
    assert client.get(url).context["unread_mail"] == 1
    client.post(read)
    assert client.get(url).context["unread_mail"] == 0


def test_the_page_keeps_a_webhook_without_showing_it(team, workflow):
    client, url = team.client("viewer"), reverse("preferences", args=["SP"])
    assert "Teams needs the address" in client.post(url, {"channel": "teams", "digest": "False"}).text
    client.post(url, {"channel": "teams", "digest": "False", "webhook": workflow.url})
    client.post(url, {"channel": "teams", "digest": "False", "nudge": "on"})
    assert "s3cret" not in client.get(url).text

    client.post(reverse("preferences-test", args=["SP"]))
    run_jobs()
    assert workflow.titles == ["SP: a test"]
    client.post(url, {"channel": "app", "digest": "True", "forget_webhook": "on"})
    assert Rest.of(team, "viewer").get("preferences/") == {
        **{"channel": "app", "digest": True, "nudge": False, "webhook_host": "", "calendar": ""}
    }


def test_preferences_in_rest_and_as_a_command(team):
    rest = Rest.of(team, "hse")
    assert rest.patch("preferences/", digest=False)["digest"] is False
    assert "Workflows" in rest.patch("preferences/", 400, webhook="https://example.com/")["error"]["message"]
    shown = orprogram("comms preferences --channel app --no-daily-nudge --as hse --format json").json
    assert (shown["channel"], shown["digest"], shown["nudge"]) == ("app", False, False)
    assert rest.post("preferences/test/", 201)["channel"] == Delivery.objects.get().channel == "app"
    assert "--as USER" in orprogram("comms preferences").err
