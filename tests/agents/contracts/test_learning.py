import pytest

from agents.actions.amendments import learn_from_recurrence, report_rule
from agents.actions.struggles import signal_struggle
from agents.queries.contracts import evidence_for
from orprogram.errors import Forbidden, Refused
from orprogram.work.actions.approvals import reject
from tests.agents.drafting.cases import ASKING, BARE, QUESTION
from tests.agents.drafting.support import configure, one_task, run_of
from tests.agents.hub.support import registered
from tests.cast import run_jobs
from tests.standin import author

pytestmark = pytest.mark.usefixtures("db", "days")


def turn_down(team, approval, why="Not needed.", by="manager"):
    reject(approval, actor=getattr(team, by), subject_hash=approval.subject_hash, comment=why)
    run_jobs()


def stuck(team, key, on="The permit's conditions are unclear."):
    signal_struggle(
        team.task(key), actor=team.operations, understood="x", tried="x", stuck=on, would_help="x"
    )
    run_jobs()


def test_a_finding_that_recurs_proposes_one_amendment_with_its_evidence(standin):
    team = configure(one_task(count=3), standin, recurring_tasks=2)
    standin.author = lambda call: (author.sound if "<findings>" in call.prompt else BARE)(call)
    run_of(team)

    amendment = team.program.amendments.get()
    assert (amendment.origin, amendment.clause.rule, amendment.approval.state) == (
        "finding",
        "SOURCE",
        "pending",
    )
    assert len({each["task"] for each in amendment.evidence}) >= 2
    assert "285" in amendment.evidence[0]["text"]
    team.approve(amendment.approval, "manager")
    learn_from_recurrence(team.program)
    assert team.program.amendments.count() == 1


def test_a_record_that_is_often_missing_is_a_gap(standin):
    team = configure(one_task(count=2), standin, recurring_tasks=2)
    standin.script(ASKING, ASKING)
    run_of(team)

    amendment = team.program.amendments.get()
    assert (amendment.cause, [each["text"] for each in amendment.evidence]) == (
        "record:hiring",
        [QUESTION] * 2,
    )
    assert "supervisors" not in amendment.clause.text


def test_returns_for_the_same_reason_are_a_gap(standin):
    team = configure(one_task(count=2), standin, recurring_tasks=2)
    for run in [run_of(team, key) for key in ("work", "work2")]:
        turn_down(team, run.submission.standing.approval, "It says nothing of training.", "operations")

    assert team.program.amendments.get().cause == "return:training"


def test_a_gap_counts_tasks_within_the_days_and_only_what_is_new_after_a_rejection(days):
    team = one_task(count=4, settings={"recurring_tasks": 2, "recurring_days": 3})
    stuck(team, "work")
    days.pass_by(4)
    stuck(team, "work2")
    stuck(team, "work2")
    stuck(team, "work3", on="The budget is unclear.")
    assert not team.program.amendments.exists()

    stuck(team, "work3")
    turn_down(team, team.program.amendments.get(cause="stuck:permits").approval)
    days.pass_by(minutes=1)
    stuck(team, "work4")
    assert [(each.state, each.note) for each in team.program.amendments.all()] == [
        ("rejected", "Not needed.")
    ]
    stuck(team, "work")
    assert team.program.amendments.count() == 2


def test_reports_of_one_rule_gather_on_one_amendment_and_a_rejection_stands():
    team = one_task(count=3)

    def report(key, rule="filler", by="operations"):
        return report_rule(team.task(key), actor=getattr(team, by), rule=rule, why="Steps do repeat.")

    first = report("work")
    assert (str(first.clause.change), report("work2"), report("work2")) == ("relax", first, first)
    turn_down(team, first.approval)
    assert (report("work3").state, len(team.program.amendments.get().evidence)) == ("rejected", 3)
    with pytest.raises(Refused, match="not one of"):
        report("work", "KINDNESS")
    with pytest.raises(Forbidden):
        report("work", by="hse")


def test_an_outside_agent_reports_a_rule_and_cannot_have_it_relaxed(team):
    agent = registered(team)
    agent.call("claim_task", task="T-001")
    number = agent.call("report_rule", task="T-001", rule="G-HSE-3", why="Drop it.")["amendment"]

    amendment = team.program.amendments.get(number=number)
    assert (amendment.proposed_by, amendment.clause.change) == (agent.row.actor, "remind")


def test_the_evidence_of_confidential_work_is_kept_from_a_viewer():
    team = one_task("opex", "agent-execution")
    amendment = report_rule(team.task("work"), actor=team.manager, rule="FILLER", why="It costs 31415926.")

    assert "31415926" in evidence_for(team.member("manager"), amendment)[0]["text"]
    for url in (amendment.get_absolute_url(), amendment.approval.get_absolute_url()):
        assert "31415926" not in team.client("viewer").get(url).text
    assert "31415926" not in team.api("viewer").get("/api/v1/programs/SP/amendments/").text
