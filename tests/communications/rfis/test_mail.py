"""An RFI whose letter does not simply arrive."""

import pytest

from communications.actions.deliveries import send_again
from communications.actions.rfi_ending import ask_again
from communications.actions.rfi_issuing import faults
from communications.queries.rfis import waiting_on
from orprogram.errors import Refused
from orprogram.work.queries.inbox import received
from tests.communications.rfis.support import VENDOR, answer, drafted, issued
from tests.mailbox import parsed


@pytest.fixture(autouse=True)
def _site(settings):
    settings.SITE_URL = "https://or.example.com"


def test_a_reply_by_mail_reaches_whoever_asked(team, mailbox):
    issued(team)
    assert parsed(mailbox.to(VENDOR)[0])["Reply-To"] == "hse@example.com"


def test_a_kept_request_needs_its_link_to_go_and_does_not_go_once_it_is_answered(team, request, settings):
    rfi, letter = issued(team), team.program.deliveries.get(kind="rfi")
    request.getfixturevalue("mailbox")
    settings.SITE_URL = ""
    with pytest.raises(Refused, match="ORPROGRAM_URL"):
        send_again(letter, actor=team.manager)
    answer(rfi)
    with pytest.raises(Refused, match="has been cancelled"):
        send_again(letter, actor=team.manager)


def test_its_drafter_hears_of_a_refused_address_and_asking_again_ends_that(team, mailbox):
    mailbox.answers[VENDOR] = "550 No such user"
    rfi = issued(team)
    assert received(team.member("hse")).filter(escalation__kind="delivery").exists()
    assert waiting_on(team.member("hse"))[0].next_step == "It has not reached Ana Rojas"
    ask_again(rfi, actor=team.hse, reason="Wrong address")
    assert not team.program.escalations.filter(resolved_at=None).exists()


def test_a_confidential_one_does_not_go_to_a_viewers_address_under_another_name(team):
    rfi = drafted(team, to="Ana", email="Viewer@example.com", confidential=True)
    assert [each.message for each in faults(rfi)] == [
        "It is confidential, and the role of Viewer does not see that."
    ]
