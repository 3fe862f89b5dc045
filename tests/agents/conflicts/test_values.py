"""Conflicts over which value is right."""

import pytest

from orprogram.errors import Forbidden, Unreadable
from orprogram.facts.actions import propose_change
from tests.agents.conflicts.support import (
    FTE,
    addressed,
    answer,
    decide,
    follow_ups,
    latest,
    raised,
    say,
    words_of,
)
from tests.agents.drafting.support import configure
from tests.cast import Team, edited, run_jobs, sierra_with, small_project
from tests.standin import author

CAMP = "workforce.camp_beds"


def disagree(team, key=FTE, own=300, other=285):
    team.write("staffing", "operations", facts={key: own})
    team.write("budget", "execution", facts={key: other})
    return latest(team)


def test_the_owner_upholds_the_fact_and_nobody_above_hears_of_it(site, days):
    conflict = disagree(site)
    assert (conflict.kind, conflict.owner, conflict.workstreams) == (
        "fact",
        "operations",
        ["operations", "execution"],
    )
    assert [(each.workstream, each.value) for each in conflict.lines] == [
        ("execution", "285"),
        ("operations", "300"),
    ]
    say(site, "execution", "285")
    say(site, "operations", "It is 300.")
    days.pass_by(2)
    conflict = latest(site)
    assert (conflict.number, conflict.state, conflict.fact_change) == ("CF-001", "settled", None)
    assert "hand it in again with 300" in site.program.messages.get(key="conflict-closed:CF-001").body
    assert not site.program.escalations.exists()


def test_an_owner_who_takes_the_other_value_proposes_it_and_a_second_person_approves(site):
    disagree(site)
    answer(site, "execution", value="285")
    change = answer(site, "operations", value="285").fact_change
    assert site.fact(FTE).value == 300
    with pytest.raises(Forbidden):
        site.approve(change.approval, "operations")
    site.approve(change.approval, "manager")
    assert (site.fact(FTE).value, site.task("staffing").stale, site.program.conflicts.count()) == (
        285,
        True,
        1,
    )


def test_a_silent_owner_and_a_standing_objection_go_to_the_manager(site, days):
    disagree(site)
    answer(site, "execution", value="285", text="The camp holds no more.")
    days.pass_by(1)
    conflict = latest(site)
    assert conflict.option_labels == ["1. Use 300 (recommended)", "2. Use 285"]
    assert all(words in words_of(conflict) for words in ("The camp holds no more.", "gave no ruling"))
    assert addressed(site.program.escalations.get().message)[0] == ["manager"]
    site.approve(decide(site, "manager", 2, reason="The camp decides it.").fact_change.approval, "director")
    assert site.fact(FTE).value == 285


def test_the_owners_late_ruling_still_settles_it(site, days):
    disagree(site)
    answer(site, "execution", value="285")
    days.pass_by(1)
    conflict = answer(site, "operations", value="300")
    assert (conflict.state, conflict.approval.state) == ("settled", "withdrawn")


def test_it_lapses_when_the_author_mends_the_figure(site):
    disagree(site)
    site.write("budget", "execution", facts={FTE: 300})
    assert latest(site).state == "lapsed"


def test_two_accepted_deliverables_disagree_on_a_fact_that_has_no_value_yet(site):
    disagree(site, CAMP, 320, 280)
    answer(site, "execution", value="320")
    conflict = answer(site, "operations", value="320")
    assert follow_ups(conflict) == [("execution", f"Revise {site.task('budget')} (CF-001)")]
    site.approve(conflict.fact_change.approval, "manager")
    assert (site.fact(CAMP).value, site.program.conflicts.count()) == (320, 1)


def test_a_registers_row_disagrees_with_another_workstreams_register(db, days):
    team = sierra_with("staffing", "opex")
    labour = edited("opex", {2: {"amount": "21000000"}, 4: {"amount": "19520000"}})
    assert team.submit("opex", labour, "execution").verdict == "rejected"
    conflict = latest(team)
    assert (conflict.subject, conflict.confidential) == ("workforce.payroll_annual_estimate", True)
    assert [(each.workstream, each.value) for each in conflict.lines] == [
        ("execution", "21000000"),
        ("operations", "27337000"),
    ]


def test_a_slip_of_the_owners_and_an_earlier_value_are_only_defects(site):
    change = propose_change(site.program, actor=site.operations, values={FTE: 310}, reason="More.")
    site.approve(change.approval, "manager")
    site.write("drills", "hse", facts={FTE: 310})
    assert site.write("staffing", "operations", facts={FTE: 999}).verdict == "rejected"
    assert site.write("budget", "execution", facts={FTE: 300}).verdict == "rejected"
    assert latest(site) is None


def test_a_person_disputes_a_fact(site):
    with pytest.raises(Unreadable, match="That is the fact's value"):
        raised(site, fact=FTE, value="300")
    conflict = raised(site, fact=FTE, value="285", workstreams=[], task=site.task("drills"))
    assert [(each.workstream, bool(each.question)) for each in conflict.positions.all()] == [
        ("hse", False),
        ("operations", True),
    ]
    with pytest.raises(Unreadable, match="not a number"):
        answer(site, "operations", value="many")
    assert follow_ups(answer(site, "operations", value="300")) == [
        ("hse", f"Revise {site.task('drills')} (CF-001)")
    ]


def test_a_dispute_over_the_payroll_shows_a_viewer_no_figure(site, days):
    disagree(site, "workforce.payroll_annual_estimate", 27337000, 31642871)
    answer(site, "execution", value="31642871")
    days.pass_by(1)
    conflict = decide(site, "manager", 2, reason="Agreed.")
    viewer, root = site.client("viewer"), "/programs/SP/"
    pages = [
        f"{root}{each}/" for each in ("conflicts", "escalations", "approvals", "tasks", "audit", "facts")
    ]
    pages += [each.get_absolute_url() for each in (*site.program.approvals.all(), conflict, conflict.report)]
    shown = "".join(viewer.get(page).text for page in pages).replace(",", "")
    assert "Different values for" in shown
    assert not any(figure in shown for figure in ("27337000", "31642871"))
    assert "31,642,871" in site.client("manager").get(conflict.get_absolute_url()).text


def test_contributions_that_assume_different_values_have_no_owner_and_are_escalated(db, days, standin):
    tasks = [
        {"key": key, "title": key.title(), "agent": f"agent-{key}", "gate": "G1", "duration_days": 5}
        for key in ("operations", "hse")
    ]
    whole = {"key": "whole", "type": "synthesis", "gate": "G1", "duration_days": 1}
    gates = [{"gate": "G1", "name": "Strategy", "target_date": "2027-03-31", "deliverables": []}]
    team = Team(small_project(tasks=[*tasks, whole | {"depends_on": ["operations", "hse"]}], gates=gates))
    configure(team, standin)
    weeks = iter((12, 8))

    def writer(call):
        if "<conflict>" in call.prompt:
            return {"position": "", "can": "", "cost": "", "value": ""}
        if "<facts>" not in call.prompt or author.examinee.is_examination(call.prompt):
            return author.sound(call)
        return author.saying(f"Induction takes [[assume:{next(weeks)} weeks|length of induction]].")(call)

    standin.author = writer
    run_jobs()
    team.approve_deliverables()
    conflict = latest(team)
    assert (conflict.kind, {each.value for each in conflict.lines}) == ("assumption", {"12 weeks", "8 weeks"})
    answer(team, "operations", value="12 weeks")
    assert "No workstream owns this value" in words_of(answer(team, "hse", value="8 Weeks"))
    assert len(follow_ups(decide(team, "manager"))) == 1
