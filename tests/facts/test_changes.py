import pytest

from orprogram.errors import Forbidden, Outdated, Refused, Unreadable
from orprogram.facts.actions import confirm_fact, propose_change
from orprogram.facts.queries import visible_changes, visible_facts
from tests.cast import run_jobs

FTE = "workforce.total_fte"
PAYROLL = "workforce.payroll_annual_estimate"


def propose(team, values, by="operations"):
    return propose_change(team.program, actor=getattr(team, by), values=values, reason="More crews")


def test_a_fact_changes_only_on_approval_and_keeps_its_log(team):
    change = propose(team, {FTE: "320", "workforce.crews": 5})
    assert team.fact(FTE).value == 300
    assert change.approval.title.startswith("Change to Total FTE, ")
    team.approve(change.approval, by="manager")

    fact = team.fact(FTE)
    assert (fact.value, fact.owner, team.fact("workforce.crews").value) == (320, "operations", 5)
    log = [(each.version, each.text, each.source, each.change) for each in fact.versions.all()]
    assert log == [(2, "320", "FC-001", change), (1, "300", "The program's config", None)]


def test_every_bad_value_is_named_and_nothing_is_written(team):
    with pytest.raises(Unreadable) as refusal:
        propose(team, {FTE: "-3", "schedule.commissioning_start": "soon", "Bad key": 1, "workforce.crews": 5})
    assert [each.key for each in refusal.value.problems] == [FTE, "schedule.commissioning_start", "Bad key"]
    assert not team.program.facts.filter(key="workforce.crews").exists()
    with pytest.raises(Refused, match="already the value"):
        propose(team, {FTE: "300.0"})


def test_the_second_of_two_rival_changes_cannot_be_approved(team):
    first, second = propose(team, {FTE: 320}), propose(team, {FTE: 250}, by="execution")
    team.approve(first.approval, by="manager")
    with pytest.raises(Outdated):
        team.approve(second.approval, by="manager")
    assert team.fact(FTE).value == 320


def test_salaries_are_kept_from_viewers_and_contributors(team):
    propose(team, {PAYROLL: 30000000})
    for name, sees in {"viewer": False, "contributor": False, "controller": True}.items():
        assert visible_facts(team.member(name)).filter(key=PAYROLL).exists() is sees
        assert visible_changes(team.member(name)).exists() is sees
    assert not team.program.chain.events.filter(text__regex="27337000|30000000", confidential=False).exists()


def test_only_its_owner_or_the_manager_confirms_a_fact(team, days):
    days.pass_by(3)
    with pytest.raises(Forbidden):
        confirm_fact(team.fact(FTE), actor=team.hse)
    confirm_fact(team.fact(FTE), actor=team.operations)
    run_jobs()
    assert team.fact(FTE).confirmed_at.day == 24
    assert team.fact(FTE).version == 1
