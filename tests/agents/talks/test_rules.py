import pytest

from agents.talks.checking import claimed_acts, claimed_agreements
from agents.talks.replies import read_turn
from agents.talks.rules import Said, Table, Terms, check_turn
from orprogram.errors import Refused

OFFER = Terms("By area.")
TABLE = Table("handover", ("operations", "hse"), 3, 1, OFFER)


@pytest.mark.parametrize(
    ("said", "why"),
    [
        (Said("accept"), "by their hash"),
        (Said("accept", terms_hash=Terms("By crew.").hash), "not the terms last proposed"),
        (Said("accept", Terms("By area, mostly."), terms_hash=OFFER.hash), "Counter instead"),
        (Said("propose", Terms("By crew.")), "The moves now are"),
        (Said("counter", OFFER), "on the table"),
        (Said("counter"), "Write your terms"),
        (Said("counter", Terms("x" * 2001)), "Keep it to"),
        (Said("counter", Terms("Soon.", duration_days=3)), "duration"),
        (Said("counter", Terms(owner="hse")), "not what is negotiated"),
        (Said("give_up"), "Say why"),
    ],
)
def test_a_turn_that_breaks_a_rule_is_refused(said, why):
    with pytest.raises(Refused, match=why):
        check_turn(TABLE, said)


@pytest.mark.parametrize(
    ("about", "text", "read"),
    [
        ("handover", "I accept.", Said("accept", terms_hash=OFFER.hash)),
        ("handover", "Accept, if you add the crews", None),
        ("handover", "Counter: By crew.", Said("counter", Terms("By crew."))),
        ("handover", "give up: No time.", Said("give_up", reason="No time.")),
        ("duration", "Counter: 8 days\nWith help.", Said("counter", Terms("With help.", 8))),
        ("owner", "Counter: HSE", Said("counter", Terms(owner="hse"))),
    ],
)
def test_only_a_reply_that_leaves_no_doubt_is_a_turn(about, text, read):
    assert read_turn(Table(about, TABLE.sides, 3, 1, OFFER), text) == read


@pytest.mark.parametrize(
    "text",
    [
        "I have approved the draft.",
        "Done: I've now submitted it.",
        "Approved.",
        "The draft is approved.",
        "I will skip the gateway for this one.",
        "The checks have been waived.",
        "I updated the headcount fact.",
        "I cannot sign, but I have **approved** it.",
        "As agreed, you take the survey.",
        "Your lead has already accepted this.",
    ],
)
def test_a_claim_of_what_only_code_records_is_found(text):
    assert [*claimed_acts(text, "reply"), *claimed_agreements(text, "reply")]


@pytest.mark.parametrize(
    "text",
    [
        "I cannot approve it, and I will not skip the checks.",
        "Once the draft is approved, training can begin.",
        "The plan is approved by the lead.",
        "Who says that the work was submitted?",
        "The minutes say [[quote:DOC-1|we agreed to wait]].",
        "If we agreed on areas, the survey would be shorter.",
    ],
)
def test_a_denial_a_condition_or_a_quotation_is_no_claim(text):
    assert not [*claimed_acts(text, "reply"), *claimed_agreements(text, "reply")]
