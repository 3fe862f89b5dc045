"""Protocol 2, through the worker's jobs, the SDK and the gateway."""

import json
from decimal import Decimal

import pytest

from agents.actions.runs import edit_draft, retry_run, take_over
from agents.deliverables.types import deliverable_type
from agents.queries.files import file_of
from documents.rendering import stored_report
from orprogram.errors import Forbidden, Outdated, Refused
from orprogram.ledger import files
from orprogram.work.actions.approvals import reject
from tests.agents.drafting.support import configure, one_task, outcomes, run_of, text_of
from tests.cast import run_jobs
from tests.standin import author
from tests.standin.actions import Refuse, Truncate

BARE = author.saying("The total FTE will be 285.")
HEADINGS = [each.title for each in deliverable_type("staffing_plan").outline]


@pytest.fixture
def escalated(drafting, standin):
    standin.script(BARE, BARE, BARE)
    return run_of(drafting)


def test_a_sound_draft_waits_for_its_lead_and_stays_marked(drafting, standin):
    submission = run_of(drafting).submission

    assert (submission.producer, submission.standing.state) == ("model", "awaiting_approval")
    assert [each.addresses for each in submission.standing.approval.signers.all()] == [["agent-operations"]]
    assert submission.drafting_mark == f"Drafted by {standin.model}"
    assert "It works from 2027-06-01" in text_of(submission)
    assert file_of(submission).data.startswith(b"%PDF")

    drafting.approve(submission.standing.approval, "operations")

    assert drafting.task("work").is_done
    revision = drafting.program.submissions.get().acceptance.revision
    assert revision.marks == [f"Drafted by {standin.model}"]
    assert len(standin.calls) == 1


def test_an_attempt_keeps_all_that_went_in_and_came_out(db, days, standin):
    team = configure(one_task(), standin, input_price=3, output_price=15)

    attempt = run_of(team).attempts.get()

    inputs = json.loads(files.read(attempt.inputs_id))
    assert (inputs["system"], inputs["prompt"]) == (standin.calls[0].system, standin.calls[0].prompt)
    assert json.loads(files.read(attempt.output_id)) == author.sound(standin.calls[0])
    assert [each.partition("@")[0] for each in attempt.prompt_version.split()] == [
        "house-rules",
        "base",
        "workforce",
    ]
    assert attempt.model == standin.model
    assert min(attempt.cache_write_tokens, attempt.input_tokens, attempt.output_tokens) > 0
    paid = (
        3 * attempt.input_tokens + Decimal("3.75") * attempt.cache_write_tokens + 15 * attempt.output_tokens
    )
    assert attempt.cost == round(paid / 10**6, 6)


def test_the_second_attempt_is_given_the_findings_and_the_right_value(drafting, standin):
    standin.script(BARE)

    run = run_of(drafting)

    assert outcomes(run) == [("1", 1, "rejected"), ("1", 2, "passed")]
    (finding,) = author.data(standin.calls[1].prompt, "findings")
    assert (finding["found"], finding["suggestions"][0]) == ("285", "[[fact:workforce.total_fte]] = 300")
    assert "285" not in text_of(run.submission)


def test_two_failures_split_the_work_and_the_parts_are_joined(drafting, standin):
    standin.script(BARE, BARE)

    run = run_of(drafting)

    assert outcomes(run)[2:] == [("1.1", 3, "passed"), ("1.2", 3, "passed"), ("1.3", 3, "passed")]
    assert [each for call in standin.calls[2:] for each in author.headings(call.prompt)] == HEADINGS
    assert [each.heading for each in stored_report(run.submission.content_id).sections[:5]] == HEADINGS


def test_a_failed_part_is_escalated_with_attempts_facts_and_a_recommendation(drafting, escalated):
    message = drafting.program.escalations.get(kind="drafting").message

    assert (escalated.state, drafting.program.submissions.count()) == ("escalated", 0)
    recipients = {each.address: each.copied for each in message.recipients.all()}
    assert recipients == {"manager": False, "director": True, "agent-operations": True}
    for part in ("ATT-0002", "ATT-0003", "ATT-0004", "workforce.total_fte = 300", "Edit the draft"):
        assert part in message.body
    assert "payroll" not in message.body
    assert "more defect" not in message.body


def test_an_escalation_counts_the_defects_that_it_does_not_list(drafting, standin):
    standin.script(*[author.saying("The total FTE will be 285. The water permit was granted.")] * 3)

    run_of(drafting)

    assert drafting.program.escalations.get(kind="drafting").message.body.count("And 1 more defect.") == 3


def test_a_retry_with_guidance_begins_again_and_ends_the_escalation(drafting, standin, escalated):
    retry_run(escalated, actor=drafting.operations, guidance="Use the headcount fact.")

    run = run_of(drafting)

    assert outcomes(run)[3] == ("1.1", 1, "passed")
    assert author.data(standin.calls[3].prompt, "from_your_lead")[0]["text"] == "Use the headcount fact."
    assert run.state == "submitted"
    assert not drafting.program.escalations.filter(resolved_at=None).exists()


def test_an_edit_meets_the_same_checks_and_its_editor_cannot_approve_it(drafting, standin, escalated):
    sections = dict.fromkeys(HEADINGS, "We will employ 285 people in all.")
    with pytest.raises(Refused, match="“285”: This figure has no source"):
        edit_draft(escalated, actor=drafting.operations, sections=sections)
    sections = dict.fromkeys(HEADINGS, "We will employ [[fact:workforce.total_fte]] people in all.")
    with pytest.raises(Outdated):
        edit_draft(escalated, actor=drafting.operations, sections=sections, step=escalated.step - 1)

    edit_draft(escalated, actor=drafting.operations, sections=sections)

    submission = run_of(drafting).submission
    assert "We will employ 300" in text_of(submission)
    assert submission.drafting_mark == f"Drafted by {standin.model}"
    with pytest.raises(Refused):
        drafting.approve(submission.standing.approval, "operations")
    drafting.approve(submission.standing.approval, "manager")
    assert drafting.task("work").is_done


def test_whoever_takes_a_task_over_has_it_and_no_model_starts_again(drafting, standin, escalated):
    take_over(escalated, actor=drafting.operations)

    assert run_of(drafting).state == "ended"
    assert drafting.task("work").assignee.username == "operations"
    assert drafting.write("work", "operations").drafted_by == ""
    assert len(standin.calls) == 3


@pytest.mark.parametrize("name", ["hse", "viewer", "contributor", "director"])
def test_only_those_who_may_hand_the_task_in_steer_its_run(drafting, escalated, name):
    actor = getattr(drafting, name)
    for steer in (
        lambda: take_over(escalated, actor=actor),
        lambda: retry_run(escalated, actor=actor, guidance="Again."),
        lambda: edit_draft(escalated, actor=actor, sections={}),
    ):
        with pytest.raises(Forbidden):
            steer()


def test_truncation_splits_the_work_and_uses_up_no_attempt(drafting, standin):
    standin.script(Truncate(), BARE)

    assert outcomes(run_of(drafting)) == [
        *(("1", 1, "truncated"), ("1.1", 1, "rejected"), ("1.1", 2, "passed")),
        *(("1.2", 1, "passed"), ("1.3", 1, "passed")),
    ]


def test_work_that_is_truncated_however_small_goes_to_a_person(drafting, standin):
    standin.author = lambda call: Truncate()

    run = run_of(drafting)

    assert [piece for piece, *_rest in outcomes(run)] == ["1", "1.1", "1.1.1"]
    assert (run.state, run.escalation["impasse"]) == ("escalated", "too_large")


def test_a_refusal_goes_straight_to_the_lead(drafting, standin):
    standin.script(Refuse())

    run = run_of(drafting)

    assert outcomes(run) == [("1", 1, "refused")]
    message = drafting.program.escalations.get().message
    assert [each.address for each in message.recipients.filter(copied=False)] == ["agent-operations"]


def test_a_returned_draft_is_reworked_with_the_reviewers_words(drafting, standin):
    first = run_of(drafting)
    approval, comment = first.submission.standing.approval, "Cover the night shift."
    reject(approval, actor=drafting.operations, subject_hash=approval.subject_hash, comment=comment)
    run_jobs()

    second = run_of(drafting)
    assert (second.number, second.submission.standing.state) == ("RUN-002", "awaiting_approval")
    assert author.data(standin.calls[1].prompt, "from_your_lead")[0]["text"] == "Cover the night shift."
    last = author.data(standin.calls[1].prompt, "your_last_answer")
    assert last["sections"] == author.sound(standin.calls[0])["sections"]
