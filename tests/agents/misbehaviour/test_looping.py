"""Going round in circles. Every loop of a run ends with a person."""

from agents.actions.runs import answer_question, retry_run
from agents.drafting.protocol import Progress
from tests.agents.drafting.support import configure, outcomes
from tests.agents.plans.support import INDUCTION, STUCK, adding, decline, plan, unattended
from tests.standin.actions import Overload, UseTool


def test_the_same_failed_output_twice_stops_the_run(drafting, standin):
    standin.author = lambda call: "I am working on it."

    run = unattended(drafting)

    assert (run.escalation["impasse"], len(outcomes(run))) == ("repeated", 2)


def test_a_tool_that_fails_three_times_running_stops_the_run(drafting, standin):
    standin.script(*[UseTool("read_document", number="NO-SUCH", offset=0)] * 3)

    run = unattended(drafting)

    assert (run.escalation["impasse"], run.submission) == ("tool", None)


def test_being_stuck_again_and_again_ends_with_the_manager(drafting, standin):
    configure(drafting, standin, honest_stops=1)
    standin.author = adding(stuck=[STUCK])
    answer_question(unattended(drafting), actor=drafting.operations, text="Use the facts.")

    assert unattended(drafting).escalation["impasse"] == "stops"


def test_planning_ends_when_nobody_signs_and_when_plans_keep_being_declined(drafting, standin, days):
    configure(drafting, standin, plan_rounds=1, answer_days=1)
    standin.script_aside("plan", *[plan(assumptions=[INDUCTION])] * 2)
    unattended(drafting)
    days.pass_by(1)
    run = unattended(drafting)
    assert (run.escalation["impasse"], run.plans.get().standing) == ("unanswered", "withdrawn")

    retry_run(run, actor=drafting.manager, guidance="Try again.")
    decline(drafting, unattended(drafting))

    assert (unattended(drafting).escalation["impasse"], standin.calls) == ("plans", [])


def test_an_outage_that_does_not_end_goes_to_a_person(drafting, standin, days):
    standin.author = lambda call: Overload()
    unattended(drafting)

    days.pass_by(hours=24)

    assert unattended(drafting).escalation["impasse"] == "outage"


def test_sources_that_never_settle_end_the_run(drafting, standin, monkeypatch):
    configure(drafting, standin, recheck_rounds=1)
    monkeypatch.setattr(Progress, "recheck", lambda self, form: False)

    assert unattended(drafting).escalation["impasse"] == "moving"
