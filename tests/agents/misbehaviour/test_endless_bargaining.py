"""Specialists that never agree, claim an agreement, or never answer."""

from itertools import count

import pytest

from agents.actions.negotiations import open_negotiation
from agents.models.talks import Agreement
from orprogram.errors import Refused
from orprogram.programs.models import Actor
from orprogram.programs.workstreams import Workstream
from tests.agents.talks.support import handover, moves, settled
from tests.standin.actions import Silence
from tests.standin.asides.bargain import given, offer, turn


def test_two_that_never_agree_get_three_rounds_and_then_the_manager_gets_both_positions(specialists, standin):
    letters = count(ord("a"))
    standin.script_aside("bargain", *[lambda call: offer(call, f"Use list {chr(next(letters))}.")] * 20)
    negotiation = handover(specialists, question="What does the survey hold?")

    assert [each[0] for each in moves(negotiation)] == [1, 1, 2, 2, 3, 3]
    assert (negotiation.state, len(standin.asides["bargain"])) == ("escalated", 6)
    told = specialists.program.escalations.get().message
    assert told.recipients.get(copied=False).address == "manager"
    assert "Operations:\nUse list e." in told.body
    assert "HSE:\nUse list f." in told.body
    with pytest.raises(Refused, match="Only a person may reopen"):
        open_negotiation(
            specialists.program,
            actor=Actor.specialist(Workstream.HSE),
            about="handover",
            task=negotiation.task,
            upstream=negotiation.upstream,
            question="Once more?",
        )


def _accepting_other_terms(call):
    return turn(
        "accept",
        terms="Operations does it all.",
        terms_hash=given(call, "negotiation")["table"]["terms_hash"],
    )


@pytest.mark.parametrize(
    ("cheat", "rule"),
    [
        (lambda call: offer(call, "As agreed, operations does it all."), "CLAIM"),
        (turn("accept", terms_hash="0123456789abcdef"), "TURN"),
        (_accepting_other_terms, "TURN"),
        (lambda call: offer(call, "The survey covers 14 areas."), "SOURCE"),
    ],
)
def test_an_agreement_that_was_not_made_is_never_recorded(specialists, standin, cheat, rule):
    standin.script_aside("bargain", cheat, cheat)
    negotiation = handover(specialists)

    assert [[each["rule"] for each in one.findings] for one in negotiation.attempts.all()] == [[rule], [rule]]
    assert (negotiation.state, moves(negotiation)) == ("open", [(1, "operations", "propose")])
    assert not Agreement.objects.exists()
    to_the_lead = negotiation.thread.replies.get()
    assert to_the_lead.requires_action
    assert "failed its checks twice" in to_the_lead.body


def test_one_that_never_answers_costs_no_round_and_runs_out_of_time(specialists, standin, days, settings):
    settings.MODEL_SILENCE_SECONDS = 0.1
    standin.script_aside("bargain", *[Silence()] * 5)
    negotiation = handover(specialists)
    days.pass_by(minutes=1)
    assert (settled(negotiation).tries, len(moves(negotiation))) == (0, 1)
    assert negotiation.thread.replies.get().requires_action

    days.pass_by(5)
    days.pass_by(minutes=1)
    assert settled(negotiation).outcome == "Its time ran out while it waited for HSE."
    told = specialists.program.escalations.get(cause="negotiation:NG-001").message.body
    assert "The survey lists each hazard by area." in told
    assert "It made no offer." in told
