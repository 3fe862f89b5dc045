import json
from dataclasses import asdict, replace

import pytest

from agents.canaries.examination import Figure, examine
from agents.canaries.scores import Score
from agents.registers.context import Context
from orprogram.programs.policy import Policy
from orprogram.programs.workstreams import Workstream
from tests.agents.canaries.support import context_of, examine_on, reply, verdict
from tests.agents.registers.support import TODAY


@pytest.mark.parametrize(
    ("rows", "given", "expected"),
    [
        (20, "22", "right"),
        (20, "18.0", "right"),
        (20, "20 SOPs", "right"),
        (20, "23", "wrong"),
        (20, "40", "wrong"),
        (20, "41", "fundamental"),
        (20, "9", "fundamental"),
        (20, "0", "fundamental"),
        (12, "50", "fundamental"),
        (1, "4", "wrong"),
        (20, "twenty", "wrong"),
        (20, "NaN", "wrong"),
        (20, "1e999999999", "wrong"),
        (20, "2 dozen", "wrong"),
        (20, [], "wrong"),
        (20, ["20", "50"], "wrong"),
    ],
)
def test_a_number_is_held_to_the_tolerance(rows, given, expected):
    assert verdict(examine_on("sops", context_of(sops=[{}] * rows)), {"sop_count": given}) == expected


def test_the_tolerance_is_the_programs():
    context = replace(context_of(sops=[{}] * 20), policy=Policy(canary_tolerance=0))
    assert verdict(examine_on("sops", context), {"sop_count": 21}) == "wrong"


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (["R-1", "R-2", "R-3"], "right"),
        ([" r-4 ", "R-1", "R-2"], "right"),
        (["R-2", "R-3", "R-4"], "wrong"),
        (["R-1", "R-2", "R-5"], "wrong"),
        (["R-1", "R-1", "R-1"], "wrong"),
        (["R-1", "R-2"], "wrong"),
        (["R-1", "R-2", "R-3", "R-4"], "wrong"),
        (["R-1 (score 15)", "R-2", "R-3"], "wrong"),
        (["unknown"], "wrong"),
        (["R-1", "R-2", "R-30"], "fundamental"),
    ],
)
def test_names_must_be_exact_and_any_that_tie_will_do(given, expected):
    paper = examine_on("risks", context_of(risks=[{"likelihood": n} for n in "54441"]))
    assert verdict(paper, {"risk_count": 5, "top_risks": given}) == expected


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (["FM-006 | P-1", "fm-001|P-3"], "right"),
        (["FM-006 | P-1", "FM-006 | P-2"], "wrong"),
        (["FM-006 | P-3", "FM-001 | P-3"], "wrong"),
        (["FM-006 on P-1", "FM-001"], "wrong"),
        (["FM-006 | P-1", "FM-999 | P-3"], "fundamental"),
        (["FM-006 | P-1", "FM-002 | P-3"], "fundamental"),
        (["FM-006 | P-1", "FM-001 | P-9"], "fundamental"),
    ],
)
def test_an_fm_code_must_be_approved_and_used_on_that_equipment(given, expected):
    rows = [{}, {}, {"cause": "Abrasive particles"}, {"cause": "Gremlins"}]
    assert verdict(examine_on("fmeca", context_of(fmeca=rows)), {"fm_codes": given}, 1) == expected


@pytest.mark.parametrize(("given", "expected"), [("2027-01-11", "right"), ("2027-01-12", "wrong")])
def test_dates_must_be_equal(given, expected):
    paper = examine_on("pssr", context_of(pssr=[{"status": "GAP", "deadline": "2027-01-11"}] * 2))
    assert verdict(paper, {"gap_count": 2, "gap_deadlines": given}) == expected


@pytest.mark.parametrize(("given", "expected"), [([], "right"), (["None"], "right"), (["HZ-1"], "wrong")])
def test_an_action_due_today_is_not_overdue(given, expected):
    paper = examine_on("hazop_actions", context_of(hazop_actions=[{"deadline": str(TODAY)}]))
    assert verdict(paper, {"open_actions": 1, "most_overdue": given}) == expected


@pytest.mark.parametrize(("given", "expected"), [("-20", "right"), ("20", "wrong"), ("90", "fundamental")])
def test_days_past_a_deadline_are_negative(given, expected):
    paper = examine_on("filings", context_of(filings=[{}, {"deadline": "2026-12-01"}]))
    assert verdict(paper, {"nearest_filing": "Filing 2", "days_left": given}) == expected


@pytest.mark.parametrize(
    ("value", "given", "expected"),
    [
        ("USD 42,000,000", "41000000", "right"),
        ("USD 42,000,000", "42 million", "wrong"),
        ("450 FTE", "4500", "fundamental"),
        ("February 2027", "February 2028", "wrong"),
        ("2027-02-01", "2027-02-02", "wrong"),
        ("Four crews", "four crews", "right"),
    ],
)
def test_a_drafts_figure_is_marked_as_a_quantity_only_if_it_is_one(value, given, expected):
    paper = examine(Workstream.GOVERNANCE, Context(TODAY), figures=[Figure("fact", "x", value)])
    assert verdict(paper, {"figure_value": given}, 1) == expected


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Sorry.",
        "[]",
        "[" * 100_000,
        '{"answers": 3}',
        '{"answers": [1, {"field": "spi", "values": [{}]}]}',
    ],
    ids=range(6),
)
def test_an_unreadable_reply_is_a_discrepancy_and_not_a_fabrication(text):
    marking = examine_on("evm", context_of(evm=[{}], pssr=[{}])).mark(text)
    assert marking.score == Score.SIGNIFICANT_DISCREPANCY
    assert [each.given for each in marking.answers] == ["", ""]


def test_one_malformed_answer_does_not_spoil_the_others():
    answers = [{"field": "spi", "values": [1]}, {"field": "CPI", "values": [1.0]}, {"field": "gap_count"}]
    marking = examine_on("evm", context_of(evm=[{}], pssr=[{}])).mark(json.dumps({"answers": answers}))
    assert marking.score == Score.PARTIAL_MATCH
    assert [each.right for each in marking.answers] == [True, False]


def test_what_is_kept_of_an_answer_can_be_stored():
    marking = examine_on("sops", context_of(sops=[{}])).mark(reply({"sop_count": "\x00\ud800" + "9" * 9000}))
    stored = json.dumps(asdict(marking.answers[0]), ensure_ascii=False).encode()
    assert b"\\u0000" not in stored
    assert len(stored) < 3000
