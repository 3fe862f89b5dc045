import re

from django.test import Client
from django.urls import reverse

from orprogram.ledger.models import OutgoingMail
from tests.cast import PASSWORD, Team, small_project

MEMBERS = "/programs/SP/members/"
INVITE = MEMBERS + "invite/"
ANA = {"name": "Ana Rojas", "username": "ana", "password": PASSWORD, "again": PASSWORD}


def invited(team, **seat):
    page = team.client("manager").post(INVITE, {"email": "ana@example.com", "role": "viewer"} | seat)
    return re.search(r"http://testserver(/invitations/[\w-]+/)", page.text)[1]


def test_the_list_points_out_empty_seats(db, days):
    client = Team(small_project(), roles=["manager", "hse", "operations"]).client("manager")

    page = client.get(MEMBERS)

    assert "has no director" in page.text
    assert page.context["unled"] == ["asset_management", "contracts_compliance", "execution"]


def test_a_full_team_has_no_warnings_and_a_viewer_no_controls(team, django_assert_max_num_queries):
    invited(team)
    client = team.client("viewer")

    with django_assert_max_num_queries(15):
        page = client.get(MEMBERS).text

    assert "hse@example.com" in page
    assert not re.search("no director|no lead|/edit/|/invite/|ana@example.com", page)
    assert client.get(INVITE).status_code == 403


def test_someone_joins_with_a_new_account_by_a_link_that_works_once(team, client):
    link = invited(team, role="lead", workstreams=["hse"])

    assert "Join Small plant" in client.get(link).text
    assert "user name is taken" in client.post(link, ANA | {"username": "HSE"}).text
    assert client.post(link, ANA).url == reverse("my-work", args=["SP"])

    ana = team.member("ana")
    assert (ana.role, ana.workstreams, ana.user.email) == ("lead", ["hse"], "ana@example.com")
    assert client.get(MEMBERS).status_code == 200
    assert Client().get(link).status_code == 404


def test_a_signed_in_person_joins_by_pressing_the_button_and_a_member_does_not_use_the_link_up(team):
    link, outsider = invited(team), team.client("outsider")

    assert "already a member" in team.client("manager").post(link).text
    outsider.get(link)
    assert outsider.get(MEMBERS).status_code == 404
    outsider.post(link)
    assert team.member("outsider").role == "viewer"


def test_an_open_invitation_is_listed_until_it_is_revoked(team):
    link, manager = invited(team), team.client("manager")
    revoke = reverse("invitation-revoke", args=["SP", team.program.invitations.get().pk])

    assert revoke in manager.get(MEMBERS).text
    assert team.client("hse").post(revoke).status_code == 403
    assert revoke not in manager.post(revoke, follow=True).text
    assert Client().get(link).status_code == 404


def test_with_a_mail_server_the_link_goes_only_by_mail(team, settings):
    settings.MAIL_SERVER, settings.SITE_URL = {"host": "mail.invalid"}, "https://or.example.com"

    answer = team.client("manager").post(INVITE, {"email": "ana@example.com", "role": "viewer"})

    assert answer.url == MEMBERS
    assert "https://or.example.com/invitations/" in OutgoingMail.objects.get(to="ana@example.com").body


def test_a_manager_changes_and_deactivates_members_but_not_the_director(team):
    manager, url = team.client("manager"), MEMBERS + "viewer/edit/"

    assert "A lead needs one or more" in manager.post(url, {"role": "lead", "active": "on"}).text
    manager.post(url, {"role": "lead", "workstreams": ["hse"], "active": "on"})
    assert team.member("viewer").workstreams == ["hse"]
    assert "Deactivated" in manager.post(url, {"role": "viewer"}, follow=True).text
    assert team.client("viewer").get(MEMBERS).status_code == 404

    assert manager.get(MEMBERS + "director/edit/").status_code == 403
    assert 'value="director"' not in manager.get(INVITE).text
    assert 'value="director"' in team.client("director").get(INVITE).text
