from datetime import date

import pytest

from governance.actions.replanning import refresh_proposal, withdraw_proposal
from orprogram.errors import Forbidden, Outdated, Refused
from orprogram.work.actions.approvals import reject
from orprogram.work.actions.planning import add_task
from tests.cast import edited, sierra_with
from tests.replanning.support import approval_of, every_row, rescope, work

LATER = date(2027, 4, 30)


def proposed(team, by="operations"):
    return approval_of(team, team.move_gate("G1", LATER, by=by, propose=True))


def test_a_leads_proposal_changes_nothing_until_it_is_approved(team, days):
    approval = proposed(team)
    assert (team.gate("G1").target_date, team.program.baselines.count()) == (date(2027, 3, 31), 1)
    with pytest.raises(Refused, match="already waiting, as PC-001"):
        proposed(team, by="hse")
    with pytest.raises(Forbidden):
        team.approve(approval, "operations")

    # Neither the days that pass nor work that gets finished make it do more.
    days.pass_by(3)
    team.write("report", by="execution")
    team.approve(approval, "manager")
    baseline = team.program.baselines.last()
    assert (baseline.taken_by, baseline.proposal.proposed_by) == (team.manager, team.operations)
    assert (team.task("plan").due_date, team.task("report").due_date) == (LATER, date(2027, 3, 31))


def test_a_signature_is_refused_where_the_change_would_now_do_more(team):
    approval = proposed(team)
    add_task(team.program, actor=team.manager, title="Audit", workstream="hse", gate=team.gate("G1"))
    before = every_row()
    with pytest.raises(Outdated, match=r"Moved: T-005 Audit \(G1, 2027-04-30\)"):
        team.approve(approval, "manager")
    assert every_row() == before

    newer = refresh_proposal(approval.plan_change, actor=team.manager)
    assert (newer.number, newer.proposed_by) == ("PC-002", team.operations)
    with pytest.raises(Refused, match="already been withdrawn"):
        team.approve(approval, "manager")
    team.approve(newer.approval, "manager")
    assert team.gate("G1").target_date == LATER


def test_a_new_task_may_get_another_number_than_in_the_preview(team):
    approval = approval_of(team, rescope(team, by="hse", add_tasks=[work()], propose=True))
    add_task(team.program, actor=team.manager, title="Audit", workstream="hse", gate=team.gate("G0"))
    team.approve(approval, "manager")
    assert team.program.tasks.get(title="Noise study").number == "T-006"


def test_the_author_hears_of_a_rejection_even_after_a_refresh(team):
    approval = refresh_proposal(proposed(team).plan_change, actor=team.manager).approval
    reject(approval, actor=team.director, subject_hash=approval.subject_hash, comment="Not yet.")
    assert (
        team.program.messages.filter(recipients__address="@operations", body__contains="Not yet.").count()
        == 1
    )
    assert team.gate("G1").target_date == date(2027, 3, 31)


def test_only_its_author_or_the_management_withdraws_a_proposal_and_a_failed_refresh_keeps_it(team):
    proposal = proposed(team).plan_change
    with pytest.raises(Forbidden):
        withdraw_proposal(proposal, actor=team.hse)
    team.move_gate("G1", LATER)
    with pytest.raises(Refused, match="already on"):
        refresh_proposal(proposal, actor=team.operations)
    withdraw_proposal(proposal, actor=team.operations)
    with pytest.raises(Refused, match="no longer waiting"):
        withdraw_proposal(proposal, actor=team.operations)


def test_a_date_that_frees_a_blocker_goes_to_the_director(db, days):
    team = sierra_with("spares")
    team.submit("spares", edited("spares", {37: {"needed_by": "2027-01-02"}}), by="assets")
    result = team.move_gate("G3", "2026-12-28", propose=True)
    assert not result.may_make
    assert any("SP-4035" in each for each in result.impact.freed)
    assert [str(each) for each in approval_of(team, result).signers.all()] == ["Director"]
    team.approve(approval_of(team, result), "director")
    assert team.program.chain.events.get(action="gate.eased").actor == "@director"


def test_what_the_director_proposes_the_manager_may_second(team):
    team.approve(approval_of(team, rescope(team, remove_tasks=["T-002"], propose=True)), "manager")
    assert team.task("charter").status == "cancelled"
    assert team.program.chain.events.get(action="gate.eased").actor == "@director"
