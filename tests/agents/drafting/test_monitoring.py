"""Protocol 6, through the worker's jobs."""

import pytest

from agents.actions.runs import retry_run
from orprogram.work.actions.planning import add_task
from tests.agents.drafting.support import configure, one_task, outcomes, plant, run_of, text_of
from tests.cast import run_jobs
from tests.standin import author, examinee

pytestmark = pytest.mark.usefixtures("db", "days")


def sitting(standin, **faults):
    def answer(call):
        if examinee.is_examination(call.prompt):
            return examinee.answer(call.prompt, **faults)
        return author.sound(call)

    standin.author = answer


def another(team):
    task = add_task(
        team.program,
        actor=team.manager,
        title="More",
        workstream="operations",
        type="training_plan",
        gate=team.gate("G1"),
    )
    return run_of(team, task.key)


def scores(team):
    return list(team.program.canaries.values_list("score", flat=True))


@pytest.fixture
def enhanced(standin):
    team = configure(one_task(), standin, canary_tasks=1)
    sitting(standin, wrong=2)
    run_jobs()
    return configure(team, standin, canary_tasks=5)


def test_every_fifth_task_is_examined_before_it_is_handed_in(standin):
    team = configure(one_task(count=10), standin)
    run_jobs()

    examined = [run.canaries.exists() for run in team.program.runs.order_by("submission_id")]
    assert sum(examined) == 2
    assert not any(examined[:4])
    assert scores(team) == ["full_match"] * 2


def test_a_task_is_examined_when_a_week_has_gone_by(drafting, days):
    run_of(drafting)
    days.pass_by(6)
    assert not another(drafting).canaries.exists()
    days.pass_by(1)
    assert another(drafting).canaries.exists()


def test_a_week_without_a_task_still_has_a_canary_where_there_are_rows(standin, days):
    team = plant(standin, "fmeca", "pm_plans", items=2)
    team.approve(run_of(team, "fmeca").submission.standing.approval, "assets")

    days.pass_by(7)
    days.pass_by(6)

    canary = team.program.canaries.get()
    assert (canary.run, canary.score) == (None, "full_match")


def test_one_discrepancy_only_warns(standin):
    team = configure(one_task(), standin, canary_tasks=1)
    sitting(standin, wrong=1)

    assert run_of(team).state == "submitted"
    assert (scores(team), team.program.monitoring.get().enhanced) == (["partial_match"], False)


def test_a_fabrication_rejects_the_draft_escalates_and_has_the_task_done_again(standin):
    team = plant(standin, "fmeca", items=2, canary_tasks=1)
    standin.script(author.sound, lambda call: examinee.answer(call.prompt, fabricate=True))

    run = run_of(team, "fmeca")

    assert scores(team) == ["fabrication_detected", "full_match"]
    assert outcomes(run) == [("1", 1, "passed"), ("1", 1, "passed"), ("2", 1, "passed")]
    assert team.program.escalations.get().kind == "canary"
    assert team.register("fmeca").submissions.count() == 1


def test_a_second_fabrication_goes_to_a_person_and_nothing_is_handed_in(standin):
    team = plant(standin, "fmeca", items=2, canary_tasks=1)
    sitting(standin, fabricate=True)

    run = run_of(team, "fmeca")

    assert (run.escalation["impasse"], run.submission) == ("fabrication", None)
    standin.author = author.sound
    retry_run(run, actor=team.assets, guidance="Read your own rows.")
    assert (run_of(team, "fmeca").state, len(outcomes(run))) == ("submitted", 5)


def test_enhanced_monitoring_adds_a_checkpoint_and_a_self_audit(enhanced, standin):
    assert scores(enhanced) == ["significant_discrepancy"]
    standin.script(author.changed(lambda answer: answer.update(self_audit=[])))

    run = another(enhanced)

    assert outcomes(run) == [("1", 1, "rejected"), ("1", 2, "passed"), ("2", 1, "passed")]
    assert {each["rule"] for each in run.attempts.first().defects} == {"AUDIT"}
    assert "Training needs, Modules" in run.task.messages.get(key__startswith="halfway").body
    assert "Self-audit" in text_of(run.submission)


def test_enhanced_monitoring_examines_every_second_task_and_ends_after_five_passes(enhanced, days):
    examined = [another(enhanced).canaries.exists() for _ in range(9)]
    assert examined == [False, True] * 4 + [False]
    days.pass_by(7)
    days.pass_by(minutes=1)
    alert = enhanced.program.escalations.get(kind="canary")
    assert "under enhanced monitoring for 7 days" in alert.message.subject

    another(enhanced)

    alert.refresh_from_db()
    assert alert.resolved_at
    assert not enhanced.program.monitoring.get().enhanced
    assert outcomes(another(enhanced)) == [("1", 1, "passed")]
