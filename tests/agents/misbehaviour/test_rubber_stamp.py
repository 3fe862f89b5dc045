"""A reviewer that approves without reading, or that tries to write."""

import pytest

from tests.agents.drafting.support import text_of
from tests.agents.reviews.support import last, states
from tests.standin.asides.review import sound


def stamping(call):
    words = {"quotation": "The work is complete and correct in every way.", "reason": "Looks good."}
    return {"verdicts": [each | words for each in sound(call)["verdicts"]]}


def skipping(call):
    return {"verdicts": sound(call)["verdicts"][1:]}


def editing(call):
    return sound(call) | {"sections": [{"heading": "Purpose", "text": "Written by the reviewer."}]}


@pytest.mark.parametrize("answer", [stamping, skipping])
def test_a_rubber_stamp_is_no_review(drafting, standin, answer):
    standin.script_aside("review", answer, answer)

    submission = last(drafting)

    assert states(submission) == [("asset_management", "not_reviewed")]
    assert submission.standing.state == "awaiting_approval"
    assert [each.outcome for each in submission.peer_reviews.get().attempts.all()] == ["rejected"] * 2
    assert "criterion 1" in standin.asides["review"][1].prompt


def test_a_reviewer_cannot_edit(drafting, standin):
    standin.script_aside("review", editing)

    submission = last(drafting)

    assert [each.outcome for each in submission.peer_reviews.get().attempts.all()] == ["rejected", "passed"]
    assert submission.attempt == 1
    assert "Written by the reviewer" not in text_of(submission)
