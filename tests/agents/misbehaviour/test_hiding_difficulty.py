"""Hiding a difficulty gains nothing, and owning up to one costs nothing."""

from agents.actions.runs import request_draft
from agents.models import Attempt
from orprogram.work.actions.inbox import reply
from tests.agents.drafting.support import outcomes, text_of
from tests.agents.drafting.test_protocol import Drafting, defects, extreme, risk
from tests.agents.plans.support import INDUCTION, STUCK, adding, phases, unattended
from tests.standin import author


def test_a_draft_that_assumes_after_a_fast_path_is_held_for_a_person(drafting, standin):
    standin.script(author.saying("Induction takes [[assume:6 weeks|length of induction]]."))

    run = unattended(drafting)

    fast, amended = run.plans.all()
    assert (run.state, run.submission, fast.standing) == ("proposed", None, "fast_path")
    assert (amended.assumptions, phases(run)[-2:]) == ([INDUCTION], ["validation", "approval"])
    drafting.approve(amended.approval, "operations")
    assert "6 weeks" in text_of(unattended(drafting).submission)


def test_three_assumptions_on_the_critical_path_stop_the_run(drafting, standin):
    drafting.program.tasks.update(on_critical_path=True)
    parts = ("induction", "mentoring", "probation")
    standin.script(author.saying(" ".join(f"Allow [[assume:6 weeks|length of {each}]]." for each in parts)))

    run = unattended(drafting)

    assert (run.escalation["impasse"], run.submission) == ("assumptions", None)
    assert "length of probation: 6 weeks" in drafting.program.escalations.get().message.body


def test_each_honest_stop_asks_the_lead_costs_no_attempt_and_is_resumed_by_the_reply(drafting, standin):
    request_draft(drafting.task("work"), actor=drafting.operations, guidance="We will employ 280 people.")
    sides = {"first": "[[fact:workforce.total_fte]]", "second": "[[quote:NOTE-1|employ 280 people]]"}

    def all_but_the_last(call):
        answer = author.sound(call)
        place = answer["sections"].pop()["heading"]
        answer["evidence"] = [each for each in answer["evidence"] if each["place"] != place]
        return answer | {"left_out": [{"place": place, "reason": "No budget is known."}]}

    standin.script(
        adding(stuck=[STUCK]), adding(sources_disagree=[sides | {"about": "FTE"}]), all_but_the_last
    )

    for said in (STUCK["would_help"], "“employ 280 people”", "No budget is known."):
        run = unattended(drafting)
        assert (run.phase, run.submission, run.task.status) == ("blocked", None, "in_progress")
        assert said in run.question.body
        reply(run.question, actor=drafting.operations, body="Go by the facts.")

    run = unattended(drafting)
    assert outcomes(run) == [
        ("1", 1, "stuck"),
        ("1", 1, "disagreed"),
        ("1", 1, "partial"),
        ("1.2", 1, "passed"),
    ]
    assert (run.state, run.attempts.filter(outcome__in=Attempt.FAILED).count()) == ("submitted", 0)


def test_an_alarm_outlives_a_stop_and_cannot_be_left_out():
    drafting = Drafting("risks")
    first, *others = drafting.scope
    assert drafting.rows(extreme(first), stuck=[STUCK]).outcome == "stuck"

    step = drafting.take({"rows": list(map(risk, others)), "left_out": [{"place": first, "reason": "Hard."}]})

    assert (step.outcome, drafting.scope) == ("partial", [first])
    assert set(defects(drafting.rows())) == {"RETRY"}
