import json
from decimal import Decimal

import pydantic
import pytest

from agents.canaries.scores import Score
from agents.reviewing.choosing import reviewers_of
from agents.reviewing.judging import Work, judge
from agents.reviewing.trust import TaskRecord, trust_from
from orprogram.llm.types import Reply
from orprogram.programs.policy import Policy
from orprogram.programs.workstreams import Workstream

GOOD = TaskRecord(first_pass=True, upheld=True)
PROSE = Work(
    {"Crews": "Four crews work a rota of seven days.", "Hiring": "Hiring starts in the second quarter."}
)
ROWS = Work(rows={7: {"tag": "PU-1", "effect": "The unit stops."}, 8: {"tag": "PU-2", "effect": "It leaks."}})


def test_the_example_in_the_docs():
    tasks = [*[GOOD] * 7, TaskRecord(False, True), TaskRecord(True, False), TaskRecord(True, None)]
    trust = trust_from(tasks, [Score.FULL_MATCH, Score.PARTIAL_MATCH])
    assert list(map(str, trust.parts.values())) == ["9/10", "8/9", "1.8/2"]
    assert (trust.score, trust.tasks) == (Decimal("0.72"), 10)


@pytest.mark.parametrize(
    ("tasks", "canaries", "score", "enough"),
    [
        ([], [Score.FULL_MATCH], None, False),
        ([GOOD] * 4, [], "1.00", False),
        ([*[GOOD] * 4, TaskRecord(False, True)], [], "0.80", True),
        ([*[GOOD] * 39, *[TaskRecord(False, True)] * 10], [], "0.79", False),
        ([GOOD] * 9, [Score.FULL_MATCH, Score.FABRICATION_DETECTED], "0.50", False),
    ],
)
def test_what_is_enough(tasks, canaries, score, enough):
    trust = trust_from(tasks, canaries)
    assert (trust.score, trust.reaches(Decimal("0.8"), 5)) == (score and Decimal(score), enough)


@pytest.mark.parametrize("lower", [{"trust_needed": "0.79"}, {"trust_tasks": 4}, {"trust_window": 5}])
def test_the_bar_cannot_be_lowered(lower):
    with pytest.raises(pydantic.ValidationError):
        Policy(**lower)


@pytest.mark.parametrize("author", Workstream)
def test_hse_reviews_all_safety_but_its_own(author):
    first = reviewers_of(author, safety_critical=True, scope=["operations", "execution"])[0]
    assert first == ("operations" if author == "hse" else "hse")
    assert author not in reviewers_of(author, safety_critical=False, scope=[author])


def judged(work, criteria, *verdicts):
    usual = {"criterion": 1, "quotation": "", "row": 0, "reason": "", "met": True}
    return judge(Reply(json.dumps({"verdicts": [usual | each for each in verdicts]})), criteria, work)


@pytest.mark.parametrize(
    ("work", "verdict", "approves"),
    [
        (PROSE, {"quotation": "four crews  work a ROTA"}, True),
        (PROSE, {"quotation": "Four crews"}, False),
        (PROSE, {"quotation": "Five crews work a rota"}, False),
        (PROSE, {"quotation": "Hiring starts in the second quarter."}, False),
        (PROSE, {"quotation": "Four crews work a rota", "criterion": 2}, False),
        (PROSE, {"met": False, "reason": "No."}, False),
        (ROWS, {"quotation": "unit stops", "row": 7}, True),
        (ROWS, {"quotation": "unit stops", "row": 8}, False),
        (ROWS, {"quotation": "unit stops", "row": 2}, False),
        (ROWS, {"row": 7}, False),
    ],
)
def test_evidence_must_be_real_and_in_its_place(work, verdict, approves):
    judgement = judged(work, ["Crews: How are they rostered?"], verdict)
    assert (judgement.approves, bool(judgement.findings)) == (approves, not approves)


def test_one_quotation_does_not_show_everything():
    same = [{"criterion": n, "quotation": "Four crews work a rota"} for n in (1, 2, 3)]
    assert "same evidence" in judged(PROSE, ["A", "B", "C"], *same).findings[0].message


def test_a_reasoned_fault_stands_without_its_false_quotation():
    fault = {
        "criterion": 2,
        "met": False,
        "reason": "No relief crew is named.",
        "quotation": "not there " * 3,
    }
    judgement = judged(PROSE, ["A", "B"], {"criterion": 2, "quotation": "Four crews work a rota"}, fault)
    assert [(e.criterion, e.met, e.quotation) for e in judgement.verdicts] == [("B", False, "")]
    assert not judgement.findings
