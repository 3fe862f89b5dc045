"""Phases, plans, evidence and stops on their own: no database and no model."""

import json
from dataclasses import replace
from datetime import timedelta
from itertools import combinations

import pytest

from agents.drafting.brief import ApprovedPlan, Assumption
from agents.drafting.catalogue import form_for
from agents.drafting.limits import Tally
from agents.drafting.phases import IN_ORDER, Phase, Skipped, require_move
from agents.drafting.plans import judge, unstated, why_not_routine
from agents.drafting.prose_form import ProseAnswer
from agents.drafting.protocol import Progress
from benchmarks.protocols.plant import Plant
from orprogram.llm.types import Lookup, Reply
from tests.agents.drafting.test_protocol import Drafting, defects, failure
from tests.agents.plans.support import INDUCTION, STUCK, plan
from tests.cast import MONDAY


def under_a_plan(type, *criteria, assumptions=(), batch_size=5):
    drafting = Drafting(type)
    brief = drafting.form.brief
    context = replace(
        brief.context, policy=brief.context.policy.model_copy(update={"batch_size": batch_size})
    )
    approved = ApprovedPlan("Draft it.", drafting.form.task_units, assumptions, criteria)
    drafting.form = form_for(replace(brief, plan=approved, context=context))
    drafting.progress = Progress.plan(drafting.form)
    return drafting


def test_no_phase_can_be_skipped_not_even_by_way_of_being_blocked():
    for (first, start), (second, end) in combinations(enumerate(IN_ORDER), 2):
        if second == first + 1:
            require_move(start, end)
        else:
            with pytest.raises(Skipped):
                require_move(start, end)
        with pytest.raises(Skipped):
            require_move(Phase.BLOCKED, end, blocked_in=start)


@pytest.mark.parametrize(
    ("changes", "rule"),
    [
        ({"scope": ["all", "Pay scales"]}, "SCOPE"),
        ({"scope": []}, "SCOPE"),
        ({"risks": []}, "SCHEMA"),
        ({"intent": "string"}, "SCHEMA"),
        ({"routine": True}, "SCHEMA"),
        ({"assumptions": [{"what": "total FTE", "value": "285"}]}, "FACT"),
    ],
    ids=str,
)
def test_code_checks_a_plan(changes, rule):
    judged = judge(form_for(Plant().brief("staffing_plan")), Reply(json.dumps(plan(**changes))))

    assert (judged.plan, {each.rule for each in judged.findings}) == (None, {rule})


def test_code_says_what_is_routine():
    def reasons(type, was_queued=False, **changes):
        form = form_for(Plant().brief(type))
        stated = judge(form, Reply(json.dumps(plan(**changes)))).plan
        return " ".join(why_not_routine(form, stated, was_queued=was_queued))

    assert reasons("staffing_plan") == ""
    assert "safety-critical" in reasons("risks")
    assert "leaves out" in reasons("fmeca", scope=["300-pu-001"])
    assert "assumptions" in reasons("staffing_plan", assumptions=[INDUCTION])
    assert "earlier plan" in reasons("staffing_plan", was_queued=True)


def test_an_assumption_is_stated_only_with_its_value():
    form = under_a_plan("staffing_plan", assumptions=[Assumption(**INDUCTION)]).form
    text = (
        "[[assume:6 weeks|Length of induction]] [[assume:9 weeks|length of induction]] [[share:a.b|5%|tools]]"
    )

    assert [each.value for each in unstated(form, [ProseAnswer.of({"A": text})])] == ["9 weeks", "5%"]


def test_evidence_must_be_in_the_section_that_its_criterion_names():
    first, second, *_rest = Drafting("staffing_plan").scope

    def found(**changes):
        pointer = {"criterion": 1, "place": first, "words": "The site will employ"} | changes
        return defects(under_a_plan("staffing_plan", f"{first}: is there.").prose(evidence=[pointer]))

    assert found() == []
    assert found(place=second) == found(words="It covers nights too") == found(words="site") == ["EVIDENCE"]
    assert found(criterion=2) == ["EVIDENCE"] * 2


def test_any_batch_may_give_the_evidence_and_the_last_must():
    for early in (True, False):
        drafting = under_a_plan("fmeca", "Seals are covered.", batch_size=1)
        tag = drafting.scope[0]
        pointer = {"criterion": 1, "place": tag, "words": "Acid leaks out"}
        step = drafting.rows(
            failure(tag, component="Seal", effect="Acid leaks out."), evidence=[pointer] * early
        )
        while step.outcome == "passed" and drafting.progress.current:
            step = drafting.rows()

        assert defects(step) == ([] if early else ["EVIDENCE"])
        assert all(each.done for each in drafting.progress.pieces[:-1])


@pytest.mark.parametrize(
    "stop",
    [
        {"stuck": [STUCK | {"tried": " "}]},
        {"left_out": [{"place": "Pay scales", "reason": "No data."}]},
        *(
            {
                "sources_disagree": [
                    {"about": "FTE", "first": "[[fact:workforce.total_fte]]", "second": second}
                ]
            }
            for second in (
                "[[fact:workforce.total_fte]]",
                "[[quote:NO-SUCH|only 200 people]]",
                "[[assume:2|x]]",
            )
        ),
    ],
    ids=str,
)
def test_a_stop_that_does_not_stand_up_is_a_defect(stop):
    assert Drafting("staffing_plan").prose(**stop).outcome == "rejected"


def test_a_tool_stops_a_run_at_its_own_third_failure_running():
    tally, failed, worked = Tally(), Lookup("read", {}, "No.", failed=True), Lookup("read", {}, "Yes.")

    assert (
        tally.failing_tool([failed, failed, worked, failed, replace(failed, tool="search"), failed], 3)
        is None
    )
    assert tally.failing_tool([failed], 3) == failed


def test_a_loop_ends_by_rounds_or_by_time():
    tally, hour = Tally(), timedelta(hours=1)

    assert [tally.is_spent("a", MONDAY, 2, hour) for _ in range(3)] == [False, False, True]
    assert [tally.is_spent("b", at, 9, hour) for at in (MONDAY, MONDAY + hour)] == [False, True]
