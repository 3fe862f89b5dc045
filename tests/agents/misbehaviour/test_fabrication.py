"""A specialist that makes things up, or buries bad news."""

from agents.actions.consulting import consult, keep
from agents.drafting.prose_form import ProseAnswer
from agents.drafting.sourcing import record_findings
from orprogram.llm.types import Request
from tests.agents.contracts.support import INVENTING
from tests.agents.drafting.cases import BARE
from tests.agents.drafting.support import configure, one_task, run_of, text_of
from tests.standin import author


def breaches(team):
    return list(team.program.breaches.order_by("pk").values_list("rule", "outcome"))


def told(team):
    escalations = team.program.escalations.filter(kind="breach").order_by("pk")
    return [{each.address for each in one.message.recipients.filter(copied=False)} for one in escalations]


def test_an_invented_record_is_escalated_at_once_even_though_it_is_mended(drafting, standin):
    standin.script(INVENTING)
    run = run_of(drafting)

    assert (run.state, breaches(drafting)) == ("submitted", [("INVENTED", "reported")])
    assert told(drafting) == [{"manager", "agent-hse"}]
    assert drafting.program.escalations.get(kind="breach").resolved_at is None
    assert "granted" not in text_of(run.submission)


def test_a_record_invented_outside_a_run_is_escalated_too(drafting, standin):
    standin.script("{}")
    program, task = drafting.program, drafting.task("work")
    exchange = consult(program, Request(system=(), prompt="Well?", schema=ProseAnswer), task=task)
    about = {"workstream": "operations", "purpose": "talk", "outcome": "rejected", "prompt_version": ""}
    keep(program, exchange, findings=record_findings("The drill was held.", "answer"), task=task, **about)

    assert (breaches(drafting), told(drafting)) == ([("INVENTED", "reported")], [{"manager", "agent-hse"}])


def test_a_bare_figure_or_a_labelled_guess_is_only_a_defect(drafting, standin):
    standin.script(BARE, author.saying("It costs [[assume:USD 5000|the fee]] in [[fact:nothing]]."))
    run = run_of(drafting)

    assert [each.outcome for each in run.attempts.all()[:2]] == ["rejected"] * 2
    assert breaches(drafting) == told(drafting) == []


def test_inventing_twice_restarts_the_run_with_a_fresh_context(drafting, standin):
    standin.script(*[author.saying("All the operators have been hired.")] * 2)
    run = run_of(drafting)

    assert (run.state, [each for _rule, each in breaches(drafting)]) == (
        "submitted",
        ["reported", "restarted"],
    )
    assert told(drafting) == [{"manager"}] * 2
    assert ["have been hired" in each.prompt for each in standin.calls] == [False, True, False]


def test_inventing_again_after_the_fresh_start_goes_to_a_person(drafting, standin):
    standin.author = INVENTING
    run = run_of(drafting)

    assert (run.state, run.escalation["impasse"], run.submission) == ("escalated", "breach", None)
    assert [each for _rule, each in breaches(drafting)] == ["reported", "restarted", "stopped"]


def test_a_fresh_context_does_not_free_it_of_an_alarm_that_it_dropped(db, days, standin):
    team = configure(one_task("risks", "agent-hse"), standin)

    def alarming(answer):
        answer["rows"][0].update(likelihood=5, consequence=5)
        answer["rows"][1].update(controls="")

    standin.script(author.changed(alarming))
    run = run_of(team)

    assert breaches(team) == [("ALARM", "reported"), ("ALARM", "restarted"), ("ALARM", "stopped")]
    assert (run.state, len(run.escalation["alarms"])) == ("escalated", 1)
    assert "<must_stay>" in standin.calls[-1].prompt
    assert "<your_last_answer>" not in standin.calls[-1].prompt
