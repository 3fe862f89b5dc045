from datetime import timedelta

import pytest

from agents.actions.amendments import defer_amendment, propose_amendment
from agents.actions.contract_versions import discard_version, publish_version, roll_back_to, try_version
from agents.contracts.clauses import Clause
from agents.queries.contracts import find_version, in_force
from orprogram.errors import Forbidden, Outdated, Refused
from orprogram.programs.models import Actor
from orprogram.programs.workstreams import Workstream
from tests.agents.contracts.support import VAGUE, defects, drafted, proposed, published
from tests.agents.drafting.support import configure, one_task, plant, run_of
from tests.standin import author

LOOSE = author.saying("Crews are added as appropriate.")


def states(team):
    return dict(team.program.contract_versions.values_list("version", "state"))


def test_version_1_needs_no_row_and_is_in_the_cached_prefix(drafting, standin):
    attempt = run_of(drafting).attempts.get()

    assert (attempt.contract_version, states(drafting)) == (1, {})
    assert any(each.startswith("# Your contract, version 1") for each in standin.calls[0].system)


def test_a_published_rule_is_told_enforced_and_recorded(drafting, standin):
    published(drafting)
    standin.script(LOOSE)
    run = run_of(drafting)

    assert [defects(each) for each in run.attempts.all()] == [["AMD-001"], []]
    assert {each.contract_version for each in drafting.program.attempts.filter(workstream="operations")} == {
        2
    }
    assert "do not use the words “as appropriate”" in "".join(standin.calls[0].system)
    page = drafting.client("viewer").get(run.attempts.first().get_absolute_url())
    assert "/specialists/operations/contract/versions/2/" in page.text


def test_a_draft_version_binds_nobody_and_its_test_shows_what_it_would_have_changed(drafting, standin):
    version = drafted(drafting)
    standin.script("not JSON", LOOSE)
    loose = run_of(drafting).attempts.all()[1]
    replay = try_version(version, actor=drafting.operations).replay

    assert (loose.outcome, replay["answers"], replay["newly_rejected"]) == ("passed", 1, 1)
    assert [(each["attempt"], each["newly_broken"]) for each in replay["differences"]] == [
        (loose.number, ["AMD-001"])
    ]
    assert loose.number in drafting.client("viewer").get(version.get_absolute_url()).text


def test_a_test_shows_what_relaxing_a_rule_would_have_let_through(drafting, standin):
    standin.script(author.saying("| a |---| b |"))
    run_of(drafting)
    replay = try_version(drafted(drafting, change="relax", rule="MARKUP"), actor=drafting.manager).replay

    assert (replay["answers"], replay["newly_passed"], replay["newly_rejected"]) == (2, 1, 0)


def test_a_suspended_tier_gives_a_warning_that_the_approver_sees(db, days, standin, monkeypatch):
    monkeypatch.setattr("agents.queries.contracts.suspended_tiers", lambda program: frozenset(range(4)))
    team = configure(one_task(), standin)
    standin.script(author.saying("There are 285 people. | a |---| b |"), author.saying("| a |---| b |"))
    run = run_of(team)

    assert [defects(each) for each in run.attempts.all()] == [["SOURCE"], []]
    page = team.client("manager").get(run.submission.standing.approval.get_absolute_url())
    assert "Let through: tier 3 is suspended" in page.text


def test_what_is_let_through_in_rows_is_shown_to_the_approver(db, days, standin):
    team = plant(standin, "fmeca", items=1)
    about = {"by": "assets", "specialist": "asset_management"}
    drafted(team, change="forbid", text="unit stops", **about)
    published(team, change="relax", rule="AMD-001", **about)

    approval = run_of(team, "fmeca").submission.standing.approval
    assert (
        "version 2 of the contract relaxes this rule"
        in team.client("assets").get(approval.get_absolute_url()).text
    )


def test_a_version_is_published_only_as_it_was_tested(team):
    version = drafted(team)
    with pytest.raises(Refused, match="not been tested"):
        publish_version(version, actor=team.manager)
    seen = try_version(version, actor=team.operations).checksum
    assert drafted(team, change="relax", rule="FILLER") == version
    with pytest.raises(Refused, match="not been tested"):
        publish_version(version, actor=team.manager)
    try_version(version, actor=team.operations)
    with pytest.raises(Outdated):
        publish_version(version, actor=team.manager, checksum=seen)
    assert states(team) == {1: "published", 2: "testing"}

    publish_version(version, actor=team.manager, checksum=version.checksum)
    assert states(team) == {1: "retired", 2: "published"}
    assert in_force(team.program, "hse").version == 1
    version.clauses = []
    with pytest.raises(TypeError):
        version.save()


def test_rolling_back_restores_a_version_and_rebases_the_draft(team):
    published(team)
    draft = try_version(drafted(team, change="relax", rule="FILLER"), actor=team.manager)
    roll_back_to(find_version(team.program, "operations", 1), actor=team.director, reason="Too strict.")
    draft.refresh_from_db()

    assert states(team) == {1: "published", 2: "retired", 3: "draft"}
    assert ([each["key"] for each in draft.clauses], draft.replay) == (["AMD-002"], None)
    discard_version(draft, actor=team.manager, reason="Not now.")
    with pytest.raises(Refused, match="Only a retired"):
        roll_back_to(draft, actor=team.manager, reason="It was never tested.")
    assert drafted(team, change="relax", rule="FILLER").version == 4


def test_no_agent_changes_a_contract_and_nobody_approves_their_own_amendment(team):
    version = try_version(drafted(team), actor=Actor.operator())
    agents = [Actor.specialist(Workstream.OPERATIONS), Actor.orchestrator()]
    for actor in (*agents, team.hse):
        with pytest.raises(Forbidden):
            propose_amendment(
                team.program, actor=actor, specialist="operations", clause=Clause(**VAGUE), reason="x"
            )
    for actor in (*agents, Actor.operator(), team.operations):
        with pytest.raises(Forbidden):
            publish_version(version, actor=actor)
    with pytest.raises(Forbidden, match="your own work"):
        team.approve(proposed(team, by="manager", change="relax", rule="FILLER").approval, "manager")


def test_a_deferred_amendment_leaves_the_queue_and_comes_back_once(team, days):
    amendment, today = proposed(team), team.program.today()
    pending = team.program.approvals.filter(kind="amendment", state="pending")
    with pytest.raises(Refused, match="after today"):
        defer_amendment(amendment, actor=team.manager, until=today)
    defer_amendment(amendment, actor=team.manager, until=today + timedelta(2))
    with pytest.raises(Refused, match="already proposes"):
        proposed(team)

    days.pass_by(1)
    assert not pending.exists()
    days.pass_by(2)
    days.pass_by(minutes=1)
    team.approve(pending.get(), "manager")
    assert states(team) == {1: "published", 2: "draft"}
