"""What is drafted, when, and how the specialist and its people hear from each other."""

import pytest

from agents.actions.runs import answer_question, request_draft, take_over
from agents.drafting.protocol import Progress
from agents.jobs import reconcile
from documents.rendering import stored_report
from orprogram.errors import Forbidden, Refused
from orprogram.facts.actions import propose_change
from orprogram.ledger import jobs
from orprogram.work.actions.inbox import reply
from orprogram.work.actions.planning import cancel_task, edit_task, reassign_task
from tests.agents.drafting.support import configure, one_task, outcomes, run_of, text_of
from tests.cast import run_jobs
from tests.documents.support import added, text_file
from tests.shell import data
from tests.standin import author
from tests.standin.actions import Overload

ASKS = author.changed(lambda answer: answer.update(missing_records=["How many supervisors are in post?"]))
LAW = "Article 12. The employer shall keep a written record of every safety inspection for five years."


def change_fact(team, key, value):
    change = propose_change(team.program, actor=team.operations, values={key: value}, reason="Agreed.")
    team.approve(change.approval, "manager")


def test_with_no_model_nothing_is_drafted(team):
    assert not team.program.runs.exists()


def test_independent_tasks_run_together_up_to_the_limit_and_by_priority(db, days, standin):
    team = configure(one_task(count=4), standin, parallel_drafts=2)
    edit_task(team.task("work4"), actor=team.manager, priority="critical")

    reconcile.function(chain=team.program.chain.name)

    states = dict(team.program.runs.values_list("task__key", "state"))
    assert states == {"work": "running", "work2": "queued", "work3": "queued", "work4": "running"}
    assert jobs.due().filter(queue="model").count() == 2
    run_jobs()
    assert {run.state for run in team.program.runs.all()} == {"submitted"}


def test_a_command_that_only_reads_calls_no_model(drafting, standin):
    data("status")
    assert standin.calls == []


def test_a_task_that_is_assigned_to_a_person_is_drafted_only_on_request(drafting):
    reassign_task(
        drafting.task("work"),
        actor=drafting.manager,
        workstream="operations",
        assignee=drafting.contributor.user,
    )
    assert run_of(drafting) is None
    with pytest.raises(Forbidden):
        request_draft(drafting.task("work"), actor=drafting.hse)

    request_draft(drafting.task("work"), actor=drafting.contributor)

    with pytest.raises(Refused, match="still open"):
        request_draft(drafting.task("work"), actor=drafting.contributor)
    assert run_of(drafting).state == "submitted"


def test_a_cancelled_task_ends_its_run(drafting, standin, days):
    standin.script(Overload())
    run_of(drafting)

    cancel_task(drafting.task("work"), actor=drafting.manager, reason="Not needed.")
    days.pass_by(minutes=1)

    assert (run_of(drafting).reason, len(standin.calls)) == ("The task was cancelled.", 1)


def while_the_model_works(monkeypatch, something):
    take = Progress.take

    def take_later(*arguments):
        monkeypatch.undo()
        something()
        return take(*arguments)

    monkeypatch.setattr(Progress, "take", take_later)


def test_an_answer_that_comes_after_a_take_over_is_kept_but_not_used(drafting):
    with pytest.MonkeyPatch.context() as patch:
        while_the_model_works(
            patch, lambda: take_over(drafting.program.runs.get(), actor=drafting.operations)
        )
        run = run_of(drafting)

    assert (run.state, outcomes(run), run.submission) == ("ended", [("1", 1, "discarded")], None)


def test_a_fact_that_changes_meanwhile_is_printed_at_its_new_value(drafting, standin):
    standin.script(author.saying("The headcount is [[fact:workforce.total_fte]] in all."))
    with pytest.MonkeyPatch.context() as patch:
        while_the_model_works(patch, lambda: change_fact(drafting, "workforce.total_fte", 310))
        submission = run_of(drafting).submission

    assert "The headcount is 310 in all." in text_of(submission)
    assert submission.basis["fact"]["workforce.total_fte"] == "2"


def test_an_accepted_draft_that_turns_stale_is_reworked_once(drafting, standin, days):
    drafting.approve(run_of(drafting).submission.standing.approval, "operations")

    change_fact(drafting, "workforce.total_fte", 310)
    days.pass_by(minutes=5)

    assert drafting.program.runs.count() == 2
    assert "FTE changed from 300 to 310" in author.data(standin.calls[1].prompt, "from_your_lead")[0]["text"]
    drafting.approve(run_of(drafting).submission.standing.approval, "operations")
    assert drafting.task("work").is_done


def test_a_specialist_that_lacks_a_record_asks_its_lead_and_quotes_the_reply(drafting, standin):
    standin.script(ASKS, author.saying("Today [[quote:NOTE-1|4 supervisors are in post]]."))
    question = run_of(drafting).question

    assert (question.sender.handle, question.requires_action) == ("agent-operations", True)
    assert [each.address for each in question.recipients.all()] == ["agent-operations"]
    assert "How many supervisors are in post?" in question.body
    reply(question, actor=drafting.operations, body="So far 4 supervisors are in post.")

    run = run_of(drafting)
    assert outcomes(run) == [("1", 1, "asked"), ("1", 1, "passed")]
    citation = stored_report(run.submission.content_id).sections[0].blocks[0].citations[-1]
    assert (citation.kind, citation.link) == ("quotation", run.get_absolute_url())


def test_questions_end_after_three_rounds_and_the_approver_is_told(drafting, standin):
    standin.author = ASKS
    for _ in range(3):
        answer_question(run_of(drafting), actor=drafting.operations, text="Nobody knows yet.")

    (warning,) = run_of(drafting).submission.findings
    assert (warning["kind"], warning["found"]) == ("warning", "How many supervisors are in post?")


def test_mapping_regulations_waits_for_one_and_then_cites_it(db, days, standin):
    team = configure(one_task("compliance_gap_analysis", "agent-contracts-compliance"), standin)
    waiting = run_of(team)
    assert (waiting.state, waiting.awaits_regulations, standin.calls) == ("waiting", True, [])

    law = added(
        team,
        "Safety act",
        "contracts",
        workstream="contracts_compliance",
        type_code="LAW",
        upload=text_file(LAW),
    )
    days.pass_by(minutes=1)

    submission = run_of(team).submission
    assert "“Article 12. The employer shall keep a written”" in text_of(submission)
    assert submission.basis["document"] == {law.number: "0.1"}
    assert not waiting.question.recipients.filter(acknowledged_at=None).exists()
