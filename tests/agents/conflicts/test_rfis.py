"""The RFI that asks the client to approve a costly way out."""

from decimal import Decimal

from django.urls import reverse

from communications.actions.rfi_ending import cancel_rfi
from communications.actions.rfi_issuing import submit_rfi
from communications.actions.rfis import draft_rfi, edit_rfi
from orprogram.work.queries.inbox import received
from tests.agents.conflicts.support import answer, decide, example_2
from tests.communications.rfis import support


def offer(site, cost):
    answer(site, "contracts", can=True, cost=Decimal(cost))
    return site.program.rfis.get()


def test_within_the_limit_none_is_drafted_unless_someone_asks(site):
    example_2(site, 200_000)
    assert not site.program.rfis.exists()
    rfi = draft_rfi(site.program, actor=site.manager, source=site.program.escalations.first().number)
    assert (rfi.source, "200,000" in rfi.questions[0], "SP-1" in rfi.context) == ("CF-001", True, True)


def test_the_draft_follows_the_cost_until_a_person_rewords_it(site):
    example_2(site)
    rfi = edit_rfi(site.program.rfis.get(), actor=site.manager, email="client@example.com")
    submit_rfi(rfi, actor=site.manager)
    rfi = offer(site, 500_000)
    assert (rfi.state, "500,000" in rfi.questions[0]) == ("draft", True)
    edit_rfi(rfi, actor=site.manager, questions=["May we expedite?"])
    assert offer(site, 600_000).questions == ["May we expedite?"]


def test_it_is_cancelled_when_another_way_is_chosen(site):
    example_2(site)
    decide(site, "director", 3, reason="We can live with it.")
    assert site.program.rfis.get().state == "cancelled"


def test_one_that_a_person_cancelled_is_not_drafted_again(site):
    example_2(site)
    cancel_rfi(site.program.rfis.get(), actor=site.manager, reason="The client has agreed.")
    assert offer(site, 500_000).state == "cancelled"


def test_the_director_hears_the_clients_answer_and_sees_it_where_she_signs(site):
    example_2(site)
    rfi = edit_rfi(site.program.rfis.get(), actor=site.manager, email="client@example.com")
    support.answer(support.issue(site, rfi, "manager"), "We do not approve.")
    approval = site.program.approvals.get(subject=rfi.source, state="pending")

    assert received(site.member("director")).filter(subject__startswith="Answered: RFI-001").exists()
    for url in (
        approval.get_absolute_url(),
        reverse("conflict-decide", args=[site.program.code, rfi.source]),
    ):
        assert "We do not approve." in site.client("director").get(url).text
