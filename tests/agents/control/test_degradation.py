import pytest
from django.test import RequestFactory

from agents.actions.degradations import suspend_tiers
from agents.banners import banners
from agents.queries.control import breaker_of, suspended_tiers
from orprogram.errors import Forbidden, Refused
from orprogram.llm.types import Deferred
from tests.agents.control.support import ALL_IT_CAN, asking, kept, modelled, settle, subjects
from tests.cast import run_jobs
from tests.rest import Rest
from tests.standin.actions import Overload

WHY = {"reason": "The gate is near."}


def degraded(team):
    run_jobs()
    return [each["kind"] for each in Rest.of(team, "viewer").get("control/")["degradations"]]


def fail(team, standin, times):
    standin.script(*[Overload()] * times)
    for _ in range(times):
        kept(team, asking(team))


def test_the_breaker_opens_tries_once_and_closes(work, standin, days):
    modelled(work, standin)
    fail(work, standin, 4)
    asking(work)
    fail(work, standin, 4)
    assert (breaker_of(work.program).state, degraded(work)) == ("closed", [])

    fail(work, standin, 1)
    waiting = asking(work).fault
    assert (type(waiting), waiting.retry_after, len(standin.calls)) == (Deferred, 60, 10)
    assert (degraded(work), len(subjects(work, "keeps failing"))) == (["outage"], 1)

    days.pass_by(seconds=60)
    assert breaker_of(work.program).state == "half_open"
    fail(work, standin, 1)
    assert asking(work).fault.retry_after == 120
    settle(work, model_provider="local")
    assert asking(work).fault is None

    days.pass_by(seconds=120)
    modelled(work, standin)
    assert kept(work, asking(work)).outcome == "passed"
    assert (breaker_of(work.program).state, degraded(work)) == ("closed", [])


def test_a_manager_may_suspend_only_tiers_2_and_3_and_only_while_it_lasts(
    work, standin, django_assert_num_queries
):
    program = modelled(work, standin, context_tokens=5000).program
    with pytest.raises(Refused, match="not degraded"):
        suspend_tiers(program, actor=work.manager, tiers=[3], **WHY)
    standin.script(ALL_IT_CAN)
    kept(work, asking(work))
    assert (degraded(work), suspended_tiers(program)) == (["context"], set())

    for tiers in ([0], [1, 2], [4]):
        with pytest.raises(Refused, match="Only tiers 2"):
            suspend_tiers(program, actor=work.director, tiers=tiers, **WHY)
    with pytest.raises(Forbidden):
        suspend_tiers(program, actor=work.operations, tiers=[3], **WHY)
    suspend_tiers(program, actor=work.manager, tiers=[2, 3], **WHY)

    assert suspended_tiers(program) == {2, 3}
    assert "Suspended tiers of rules: 2, 3." in work.client("viewer").get(program.get_absolute_url()).text
    request = RequestFactory().get("/")
    request.membership = work.member("viewer")
    request.membership.program = program
    with django_assert_num_queries(2):
        assert len(banners(request)["banners"]()) == 1

    settle(work, context_tokens=200_000)
    assert (degraded(work), suspended_tiers(program)) == ([], set())


def test_quality_falls_and_recovers_by_the_checks_of_drafts(work, standin):
    modelled(work, standin, quality_attempts=3, quality_drop=50)

    def after(*outcomes):
        for outcome in outcomes:
            kept(work, asking(work), outcome=outcome, purpose="draft")
        return degraded(work)

    assert after("passed", "passed", "passed", "passed", "asked", "passed", "rejected") == []
    assert after("rejected") == ["quality"]
    assert after("passed", "passed") == []
