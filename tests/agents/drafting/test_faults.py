"""What the service does wrong is never held against the specialist."""

from datetime import timedelta

import pytest

from agents.actions.pauses import resume_drafting
from agents.orchestrator import steps
from orprogram import clock
from orprogram.errors import Forbidden
from orprogram.ledger import jobs
from orprogram.programs.actions.programs import change_settings
from tests.agents.drafting.support import configure, one_task, outcomes, run_of
from tests.cast import run_jobs
from tests.standin import author
from tests.standin.actions import CutStream, MidStreamError, Overload, RateLimit, Silence


@pytest.mark.parametrize("provider", ["anthropic", "local"])
@pytest.mark.parametrize(
    "fault", [RateLimit(), Overload(), CutStream(), MidStreamError(), Silence()], ids=type
)
def test_a_passing_fault_backs_off_and_uses_up_no_attempt(db, days, standin, settings, provider, fault):
    team = configure(one_task(), standin, model_provider=provider)
    patience, settings.MODEL_SILENCE_SECONDS = settings.MODEL_SILENCE_SECONDS, 1
    standin.script(fault)

    waiting = run_of(team)
    assert (waiting.state, waiting.not_before) == ("running", clock.now() + timedelta(seconds=15))
    settings.MODEL_SILENCE_SECONDS = patience
    days.pass_by(seconds=14)
    assert outcomes(waiting) == [("1", 1, "fault")]
    days.pass_by(seconds=1)

    assert outcomes(waiting) == [("1", 1, "fault"), ("1", 1, "passed")]
    assert run_of(team).state == "submitted"


def test_waits_double_and_a_long_outage_is_noticed_once_but_never_escalated(drafting, standin, days):
    standin.author, waits = lambda call: Overload(), []
    for _ in range(10):
        waits.append((run_of(drafting).not_before - clock.now()).seconds)
        days.pass_by(seconds=waits[-1])

    assert waits == [15, 30, 60, 120, 240, 480, 960, 1920, 3600, 3600]
    assert drafting.program.messages.filter(subject="The model's service keeps failing").count() == 1
    assert not drafting.program.escalations.exists()


@pytest.mark.parametrize(("asked", "waited"), [(90, 90), (86400, 3600)])
def test_retry_after_is_obeyed_up_to_an_hour(drafting, standin, asked, waited):
    standin.script(RateLimit(retry_after=asked))

    assert run_of(drafting).not_before == clock.now() + timedelta(seconds=waited)


def test_a_wrong_key_pauses_all_drafting_with_one_notice(db, days, standin, settings):
    team = configure(one_task(count=3), standin)
    settings.ANTHROPIC_API_KEY = "a-wrong-key"
    run_jobs()
    days.pass_by(hours=5)

    (notice,) = team.program.messages.filter(subject="Drafting is paused")
    assert "ORPROGRAM_ANTHROPIC_API_KEY" in notice.body
    assert "a-wrong-key" not in notice.body
    assert (team.program.attempts.count(), {each.state for each in team.program.runs.all()}) == (
        1,
        {"queued"},
    )

    settings.ANTHROPIC_API_KEY = standin.key
    with pytest.raises(Forbidden):
        resume_drafting(team.program, actor=team.operations)
    resume_drafting(team.program, actor=team.manager)
    run_jobs()
    assert {each.state for each in team.program.runs.all()} == {"submitted"}
    assert not notice.recipients.filter(acknowledged_at=None).exists()


def test_naming_the_right_model_ends_the_pause(db, days, standin):
    team = configure(one_task(), standin, model_name="claude-misspelt")
    assert run_of(team).state == "queued"
    assert "claude-misspelt" in team.program.pauses.get().reason

    change_settings(team.program, actor=team.manager, values={"model_name": standin.model})

    assert run_of(team).state == "submitted"


def test_a_program_that_allows_only_its_own_server_never_falls_back_to_anthropic(db, days, standin, settings):
    team = configure(one_task(), standin, model_provider="local")
    settings.LOCAL_MODEL_URL = ""

    assert run_of(team).state == "queued"
    assert "ORPROGRAM_LOCAL_MODEL_URL" in team.program.pauses.get().reason
    assert standin.paths == []


def test_only_the_director_lets_data_go_to_anthropic(team):
    values = {"model_provider": "anthropic", "model_name": "any"}
    with pytest.raises(Forbidden, match="sent out"):
        change_settings(team.program, actor=team.manager, values=values)


def test_a_run_whose_job_keeps_failing_goes_to_a_person(drafting, standin, days, monkeypatch):
    monkeypatch.setattr(steps, "brief_for", lambda *_arguments: 1 / 0)
    for _ in range(jobs.MAX_ATTEMPTS + 1):
        jobs.request(jobs._kinds["agents.reconcile"], drafting.program.chain.name)
        jobs.run_due()
        days.traveller.shift(timedelta(hours=2))

    assert drafting.task("work").runs.get().escalation["impasse"] == "error"


def test_tasks_of_one_skill_group_share_a_cached_prefix_that_holds_no_other_group(db, days, standin):
    team = configure(one_task(count=2), standin)
    run_jobs()

    first, second = team.program.attempts.filter(purpose="plan")
    assert second.cache_read_tokens == first.cache_write_tokens > 1024
    assert len(standin.calls[0].system) == 4
    assert set(author.data(standin.calls[0].prompt, "facts")) >= {"[[fact:workforce.total_fte]]"}
    assert "27,337,000" not in standin.calls[0].prompt
