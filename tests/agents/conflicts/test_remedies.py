"""Conflicts over what to do: from alarms, and from people."""

from decimal import Decimal

import pytest

from agents.actions.conflict_outcomes import decide_conflict, finish_conflict_task
from agents.actions.conflicts import dismiss_conflict
from agents.actions.positions import answer_conflict
from orprogram.errors import Forbidden, Outdated, Refused
from orprogram.facts.actions import propose_change
from orprogram.programs.actions.programs import change_settings
from orprogram.work.actions.approvals import reject
from orprogram.work.actions.inbox import send_message
from orprogram.work.queries.inbox import needing_action
from tests.agents.conflicts.support import (
    CONTINGENCY,
    answer,
    decide,
    example_2,
    follow_ups,
    late_spares,
    latest,
    raised,
    say,
    spares,
    words_of,
)
from tests.cast import run_jobs


def change_fact(team, key, value):
    change = propose_change(team.program, actor=team.execution, values={key: value}, reason="Agreed.")
    team.approve(change.approval, "director")


def test_late_rows_are_one_conflict_which_a_persons_report_joins(site):
    conflict = late_spares(site, 540, 365, 400)
    assert [(each.label, each.days_late) for each in conflict.lines] == [
        ("SP-1 / 300-PU-001", 175),
        ("SP-3 / 300-PU-001", 35),
    ]
    assert conflict.workstreams == ["asset_management", "contracts_compliance", "execution"]
    assert list(conflict.tasks.all()) == [site.task("spares")]
    joined = raised(site, title="Spares are late", description="The supplier rang.")
    assert (joined, "The supplier rang." in joined.issue) == (conflict, True)


def test_a_question_about_many_rows_names_ten(site):
    question = late_spares(site, *[540] * 25).positions.first().message
    assert (question.body.count("- SP-"), "lists 15 more" in question.body) == (10, True)


def test_a_rejected_file_convenes_nobody(site):
    assert site.submit("spares", spares(540, "soon"), "assets").standing.state == "rejected"
    assert (site.program.escalations.count(), latest(site)) == (1, None)


def test_a_decision_covers_its_rows_and_a_later_row_gets_its_own_conflict(site, days):
    example_2(site)
    decide(site, "director")
    days.pass_by(1)
    assert (
        site.program.conflicts.count() == site.register("spares").alarms.filter(cleared_at=None).count() == 1
    )
    assert [each.label for each in late_spares(site, 540, 400).lines] == ["SP-2 / 300-PU-001"]


def test_it_lapses_with_its_cause_and_leaves_nothing_waiting(site):
    example_2(site)
    change_fact(site, "schedule.commissioning_start", "2027-12-01")
    conflict = latest(site)
    assert (conflict.state, conflict.approval.state) == ("lapsed", "withdrawn")
    assert not site.program.escalations.filter(resolved_at=None).exists()


def test_an_unclear_reply_is_kept_and_asked_about_and_a_correction_is_read(site):
    late_spares(site)
    assert say(site, "contracts_compliance", "Perhaps. I will ring them.").due_at
    assert not say(site, "contracts_compliance", "Yes, for $45K.").due_at
    say(site, "contracts_compliance", "Sorry, $450K.")
    assert "nothing new" in say(site, "contracts_compliance", "Thanks.").body
    assert "not recorded" in say(site, "contracts_compliance", "Yes, for $1.", by="director").body
    position = latest(site).positions.get(workstream="contracts_compliance")
    assert (position.can, position.cost) == (True, 450_000)


def test_a_changed_figure_revises_the_report_and_the_old_one_cannot_be_signed(site):
    first = example_2(site)
    answer_conflict(first, actor=site.contracts, can=True, cost=Decimal(900_000), text="It has doubled.")
    with pytest.raises(Outdated):
        decide(site, "director", conflict=first)
    old_hash = first.report.file_id
    change_fact(site, CONTINGENCY, 1_000_000)
    conflict = latest(site)
    with pytest.raises(Outdated):
        decide_conflict(conflict, actor=site.director, option=1, report_hash=old_hash)
    assert "900,000 is within the remaining contingency of 1,000,000" in words_of(conflict)
    assert conflict.report.document == first.report.document
    assert site.program.escalations.filter(kind="conflict").count() == 1
    assert site.program.approvals.filter(kind="conflict", state="pending").count() == 1


def test_the_manager_decides_within_the_limit_but_cannot_choose_or_raise_their_way_over_it(site):
    example_2(site)
    answer(site, "assets", can=True, cost=Decimal(200_000))
    with pytest.raises(Refused, match="Say why you depart"):
        decide(site, "manager", 2)
    with pytest.raises(Refused, match="450,000 is over the limit of 200,000"):
        decide(site, "manager", 2, reason="It is surer.")
    with pytest.raises(Refused, match="options are 1 to 4"):
        decide(site, "manager", 0)
    with pytest.raises(Forbidden, match="Only the director"):
        change_settings(site.program, actor=site.manager, values={"spending_limit": 500_000})
    assert follow_ups(decide(site, "manager")) == [
        ("asset_management", "Cover the gap from another source (CF-001)")
    ]


def test_the_limit_is_the_programs_own(site):
    example_2(site)
    change_settings(site.program, actor=site.director, values={"spending_limit": 500_000})
    assert decide(site, "manager").state == "decided"


def test_nobody_approves_a_cost_that_they_put_forward(site):
    raised(site)
    answer(site, "manager", workstream="execution", can=True, cost=Decimal(5000))
    with pytest.raises(Forbidden, match="second person"):
        decide(site, "manager")


def test_spending_that_the_fact_does_not_show_yet_is_not_spent_twice(site):
    example_2(site, 300_000)
    first = decide(site, "director").fact_change
    raised(site)
    conflict = answer(site, "execution", can=True, cost=Decimal(100_000))
    assert "100,000 is within the remaining contingency of 120,000" in words_of(conflict)
    site.approve(conflict.approval, "manager")
    first.approval.refresh_from_db()
    assert first.approval.state == "withdrawn"
    site.approve(latest(site).fact_change.approval, "director")
    assert site.fact(CONTINGENCY).value == 20_000


def test_a_rejected_report_goes_back_to_the_manager_and_can_be_raised_again(site, days):
    approval = example_2(site).approval
    reject(approval, actor=site.director, subject_hash=approval.subject_hash, comment="Too dear.")
    days.pass_by(minutes=1)
    assert (latest(site).state, follow_ups(latest(site))) == ("dismissed", [])
    assert needing_action(site.member("manager")).filter(subject__startswith="Another way").exists()
    again = raised(site, "assets", title="Spares are late", description="A loan may do.")
    assert (again.number, [each.label for each in again.lines]) == ("CF-002", ["SP-1 / 300-PU-001"])


def test_the_manager_cannot_dismiss_what_waits_for_the_director(site):
    with pytest.raises(Forbidden):
        dismiss_conflict(example_2(site), actor=site.manager, reason="Awkward.")


def test_a_task_of_the_outcome_is_completed_by_its_owner_once(site):
    example_2(site, 100)
    conflict = decide(site, "manager")
    task = conflict.follow_ups.get()
    with pytest.raises(Forbidden):
        finish_conflict_task(conflict, task, actor=site.hse, note="Ordered.")
    assert finish_conflict_task(conflict, task, actor=site.contracts, note="Ordered.").status == "completed"
    with pytest.raises(Refused, match="already done"):
        finish_conflict_task(conflict, task, actor=site.contracts, note="Ordered.")


@pytest.mark.parametrize(
    ("values", "field"),
    [
        ({"title": " "}, "title"),
        ({"workstreams": []}, "workstreams"),
        ({"workstreams": ["catering"]}, "workstreams"),
        ({"fact": "workforce.total_fte"}, "value"),
        ({"fact": "workforce.cooks", "value": "3"}, "fact"),
    ],
)
def test_a_conflict_that_is_badly_raised_is_refused_by_field(site, values, field):
    with pytest.raises(Refused) as refusal:
        raised(site, **values)
    assert (refusal.value.field, latest(site)) == (field, None)


def test_a_tagged_message_that_names_nobody_else_is_answered_once_with_what_to_do(site, days):
    sent = send_message(
        site.program,
        actor=site.hse,
        to=["orchestrator"],
        subject="Crane",
        body="It clashes.",
        tags=["conflict"],
    )
    run_jobs()
    days.pass_by(minutes=1)
    assert (site.program.messages.get(thread=sent).body[:21], latest(site)) == ("I opened no conflict.", None)
