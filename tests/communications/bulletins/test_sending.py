from email import message_from_bytes, policy

import pytest

from communications.actions.bulletins import (
    edit_bulletin,
    may_go_unaided,
    send_unaided,
    submit_bulletin,
    withdraw_bulletin,
)
from communications.delivery.letters import Action
from communications.models.bulletins import Bulletin
from communications.models.deliveries import Delivery
from communications.money import names_money
from communications.queries.bulletins import bulletins_for, with_reach
from orprogram.errors import Forbidden, Outdated, Refused
from orprogram.ledger.models import AuditEvent
from orprogram.work.actions.approvals import reject
from tests.cast import Team, small_project


def test_every_kind_can_be_delivered():
    assert set(Bulletin.Kind.values) <= set(Delivery.Kind.values)


def test_an_approved_bulletin_reaches_each_reader_with_a_link_of_their_own(press, mailbox, settings):
    settings.SITE_URL = "https://or.example.com"
    bulletin = press.draft(groups=[press.crew, press.town], action=Action(label="Answer", link="/survey/x/"))
    submit_bulletin(bulletin, actor=press.team.manager)
    assert not bulletin.copies.exists()
    press.approve(bulletin)
    texts = {
        each.rcpt_tos[0]: message_from_bytes(each.content, policy=policy.default)
        .get_body("plain")
        .get_content()
        for each in mailbox
    }
    for name in ("Ana", "Ben", "Nora"):
        text = texts[f"{name.lower()}@example.com"]
        assert f"https://or.example.com/bulletin/{press.token(bulletin, name)}/" in text
        assert "12 of 40 procedures" in text
        assert "https://or.example.com/survey/x/" in text
        assert "unsubscribe" not in text.lower()
    counted = with_reach(press.program.bulletins.all()).get()
    assert (counted.readers, counted.reached, counted.acknowledged) == (3, 3, 0)


def test_whoever_edited_it_cannot_approve_it(press, team):
    bulletin = edit_bulletin(press.draft(by="hse"), actor=team.director, subject="April")
    submit_bulletin(bulletin, actor=team.hse)
    with pytest.raises(Forbidden, match="your own work"):
        team.approve(bulletin.approval, "director")
    team.approve(bulletin.approval, "manager")
    assert press.readers(bulletin) == ["Ana", "Ben"]


def test_an_edit_withdraws_the_request_and_saving_it_unchanged_does_not(press, team):
    bulletin = submit_bulletin(press.draft(), actor=team.manager)
    asked = bulletin.approval
    edit_bulletin(bulletin, actor=team.manager, body=bulletin.body.replace("\n", "\r\n"), groups=[press.crew])
    assert (bulletin.state, bulletin.edited) == ("in_approval", False)
    edit_bulletin(bulletin, actor=team.manager, groups=[press.crew, press.town])
    assert bulletin.state == "draft"
    with pytest.raises(Refused, match="withdrawn"):
        team.approve(asked, "director")


def test_a_stale_edit_is_refused(press, team):
    bulletin = press.draft()
    seen = AuditEvent.objects.filter(chain=team.program.chain).latest("sequence").sequence
    edit_bulletin(bulletin, actor=team.director, body="First.")
    with pytest.raises(Outdated):
        edit_bulletin(bulletin, actor=team.manager, body="Second.", seen=seen)


def test_the_approved_list_of_readers_can_only_shrink(press, team):
    moved = press.add("Max", press.crew)
    bulletin = submit_bulletin(press.draft(), actor=team.manager)
    press.add("Late", press.crew)
    press.ben.active, moved.email = False, "elsewhere@example.com"
    press.ben.save(), moved.save()
    press.approve(bulletin)
    assert press.readers(bulletin) == ["Ana"]
    assert {each["name"]: each["reason"] for each in bulletin.left_out} == {
        "Ben": "gone",
        "Max": "moved",
        "Late": "late",
    }


def test_one_with_no_readers_is_neither_submitted_nor_approved(press, team):
    with pytest.raises(Refused, match="nobody to go to"):
        submit_bulletin(press.draft(groups=[]), actor=team.manager)
    bulletin = submit_bulletin(press.draft(), actor=team.manager)
    press.crew.stakeholders.update(active=False)
    with pytest.raises(Refused, match="nobody to go to"):
        press.approve(bulletin)


def test_a_rejected_one_is_a_draft_again_and_takes_in_new_readers(press, team):
    bulletin = submit_bulletin(press.draft(), actor=team.manager)
    reject(bulletin.approval, actor=team.director, subject_hash=bulletin.approval.subject_hash, comment="No.")
    press.add("Late", press.crew)
    assert press.readers(press.send(bulletin)) == ["Ana", "Ben", "Late"]


def test_a_sent_one_never_changes(press, team):
    bulletin = press.send()
    for attempt in (
        lambda: edit_bulletin(bulletin, actor=team.manager, body="Else."),
        lambda: withdraw_bulletin(bulletin, actor=team.manager, reason="Oops"),
        lambda: submit_bulletin(bulletin, actor=team.manager),
    ):
        with pytest.raises(Refused, match="has been sent"):
            attempt()


def test_an_occasion_has_one_bulletin_until_that_is_withdrawn(press, team):
    first = press.draft(key="plan:1", period="2026-12")
    assert press.draft(key="plan:1", period="2026-12", subject="Other") == first
    assert press.draft(key="plan:1", period="2027-01") != first
    withdraw_bulletin(first, actor=team.manager, reason="Wrong")
    assert press.draft(key="plan:1", period="2026-12") != first


def test_only_an_untouched_one_for_insiders_goes_unaided(press, team):
    assert press.readers(send_unaided(press.draft(), actor=team.manager)) == ["Ana", "Ben"]
    for held in (
        press.draft(groups=[press.town]),
        press.draft(kind="newsletter"),
        edit_bulletin(press.draft(), actor=team.manager, body="Typed."),
    ):
        assert not may_go_unaided(held)
        with pytest.raises(Refused, match="approval"):
            send_unaided(held, actor=team.manager)


def test_one_person_hears_once(press):
    press.add("Lead", press.crew, member="hse")
    press.add("Unlinked", press.crew, email="Assets@example.com")
    bulletin = press.send(members=True)
    addresses = [each.delivery.email.lower() for each in bulletin.copies.all()]
    assert len(addresses) == len(set(addresses)) == 12


@pytest.mark.parametrize("values", [{"audience": "executive"}, {"subject": "We spent USD 4.2 million"}])
def test_contributors_and_viewers_neither_receive_nor_read_what_may_hold_money(press, team, values):
    press.add("Linked", press.crew, member="viewer")
    press.add("Unlinked", press.crew, email="contributor@example.com")
    bulletin = press.send(members=True, **values)
    addresses = {each.delivery.email for each in bulletin.copies.all()}
    assert "controller@example.com" in addresses
    assert not addresses & {"viewer@example.com", "contributor@example.com"}
    assert bulletins_for(team.controller, team.program).get() == bulletin
    viewer = team.client("viewer")
    assert viewer.get(bulletin.get_absolute_url()).status_code == 404
    for url in (bulletin.approval.get_absolute_url(), "/programs/SP/audit/", "/programs/SP/bulletins/"):
        page = viewer.get(url)
        assert page.status_code == 200
        assert bulletin.subject not in page.text
        assert "12 of 40" not in page.text


def test_drafts_and_other_peoples_invitations_are_not_for_every_member(press, team):
    press.draft()
    press.send(kind="survey")
    invited, update = press.send(kind="survey", members=True), press.send()
    assert list(bulletins_for(team.viewer, team.program)) == [update, invited]
    assert bulletins_for(team.hse, team.program).count() == 4


def test_a_lead_works_only_on_their_own(press, team):
    with pytest.raises(Forbidden):
        press.draft(by="contributor")
    with pytest.raises(Forbidden, match="Only its author"):
        edit_bulletin(press.draft(by="hse"), actor=team.assets, body="Mine.")


@pytest.mark.parametrize(
    "values", [{"subject": " "}, {"body": "\n"}, {"body": "x" * 20_001}, {"kind": "nudge"}, {"body": "a\0"}]
)
def test_bad_input_leaves_nothing(press, values):
    with pytest.raises(Refused):
        press.draft(**values)
    assert not Bulletin.objects.exists()


def test_another_programs_group_is_refused(press):
    other = Team(small_project(code="OT")).program
    with pytest.raises(Refused, match="this program's"):
        press.draft(groups=[other.stakeholder_groups.create(name="Crew", audience="operational")])


@pytest.mark.parametrize(
    "text", ["$5", "US$ 1,200", "USD 4.2M", "4.2 million USD", "€3", "300 €", "MM$ 20", "two million dollars"]
)
def test_money_is_recognised(text):
    assert names_money(f"It costs {text}.")


@pytest.mark.parametrize("text", ["12 OPEN items", "3 PENDING", "CPI 0.94", "300-PU-001", "40 CAD drawings"])
def test_other_figures_are_not_money(text):
    assert not names_money(text)
