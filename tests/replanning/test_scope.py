import pytest

from governance.actions.decisions import decide_gate, request_decision
from governance.planning.config import parse_config
from governance.planning.plan import make_plan
from governance.queries.gates import evaluate, review_of
from orprogram.errors import Refused
from orprogram.facts.lineage.reading import Lineage
from orprogram.programs.actions.members import add_member
from orprogram.programs.workstreams import SPECIALISTS
from orprogram.work.actions.planning import cancel_task
from tests.cast import Team, run_jobs, sierra_project, sierra_with, small_project, user_named
from tests.replanning.support import changes, every_row, rescope, told, work

ALL = [each.value for each in SPECIALISTS]


def templated(scope, passed=0):
    project = {key: sierra_project()[key] for key in ("name", "code", "timezone", "timeline", "gates")}
    for gate in project["gates"][passed:]:
        gate.pop("passed_on", None)
    return project | {"scope": scope}


def as_planned(scope):
    tasks = make_plan(parse_config({"project": templated(scope)}, None)).tasks
    return {
        each.key: (each.workstream, each.gate, each.gate_deliverable, each.start, each.due) for each in tasks
    }


def as_it_is(team):
    tasks = team.program.tasks.exclude(status="cancelled").select_related("gate")
    return {
        each.key: (each.workstream, each.gate.code, each.gate_deliverable, each.start_date, each.due_date)
        for each in tasks
    }


def test_a_run_of_changes_always_leaves_the_plan_that_set_up_gives_for_that_scope(db, days):
    team = Team(templated(["operations"]), roles=["director"])
    for add, remove in [
        (["hse"], []),
        (["contracts_compliance", "execution"], ["operations"]),
        (["asset_management"], ["hse"]),
        (["operations", "hse"], []),
        ([], ["execution", "contracts_compliance"]),
    ]:
        rescope(team, add=add, remove=remove)
        assert as_it_is(team) == as_planned(team.program.scope), (add, remove)
    assert team.program.baselines.count() == 6


def test_a_workstream_that_joins_late_brings_the_work_of_passed_gates_to_the_next(db, days):
    team = Team(templated(["operations"], passed=3), roles=["director", "manager"])
    decided = list(team.program.tasks.exclude(gate__passed_on=None).values())
    before = every_row()
    preview = rescope(team, by="manager", add=["agent-hse"], dry_run=True).impact
    assert every_row() == before

    assert rescope(team, by="manager", add=["HSE"]).impact == preview
    assert [each | {"on_critical_path": 0, "updated_at": 0} for each in decided] == [
        each | {"on_critical_path": 0, "updated_at": 0}
        for each in team.program.tasks.exclude(gate__passed_on=None).values()
    ]
    assert (team.task("hse_plan").gate.code, team.task("handover_hse").gate.code) == ("G3", "G4")
    assert not team.program.tasks.filter(key="plan_hse").exists()
    assert team.task("hse_plan") in team.task("package_g3").upstream.all()
    assert {"Permits", "Process safety"} <= set(preview.gates[0].criteria_gained)
    assert "HSE: It has no lead. Appoint one." in map(str, preview.notes)
    assert team.program.registers.filter(type="permits").exists()


def test_removing_a_workstream_is_the_directors_and_keeps_its_accepted_work(team):
    team.write("survey", by="hse")
    waiting = team.write("charter", by="operations")
    with pytest.raises(Refused, match="only the director"):
        rescope(team, by="manager", remove=["operations", "hse"])
    impact = rescope(team, remove=["operations", "hse"]).impact
    assert changes(impact.plan) == {"Charter": "cancelled", "Plan": "cancelled"}
    assert team.task("survey").is_done
    waiting.standing.refresh_from_db()
    assert (waiting.standing.state, waiting.standing.approval.state) == ("withdrawn", "withdrawn")
    assert "T-002 Charter" in evaluate(team.gate("G0")).easings[0].freed
    assert {"@hse", "@operations"} <= set(told(team))


def test_work_comes_back_with_its_workstream_unless_somebody_had_cancelled_it(team):
    cancel_task(team.task("plan"), actor=team.manager, reason="Not needed")
    rescope(team, remove=["operations"])
    assert changes(rescope(team, add=["operations"]).impact.plan)["Charter"] == "reopened"
    assert (team.task("charter").status, team.task("plan").status) == ("pending", "cancelled")


def test_an_alarm_outlives_its_workstream(db, days):
    team = sierra_with("permits")
    impact = rescope(team, remove=["hse"]).impact
    assert any("P-048" in each.subject for each in impact.notes if each.topic == "alarms")
    assert any("P-048" in each.label for each in evaluate(team.gate("G3")).alarms)


def test_a_new_task_outdates_what_needs_it_and_what_rests_on_that_and_nothing_else(team):
    for key, by in [("survey", "hse"), ("charter", "operations"), ("report", "execution")]:
        team.write(key, by=by)
        team.approve_deliverables()
    new = [work(gate="G0", needed_by=["t-001", "T-003"])]
    before = every_row()
    preview = rescope(team, add_tasks=new, dry_run=True).impact
    assert every_row() == before
    assert [(each.task, each.direct) for each in preview.stale] == [("T-001", True), ("T-002", False)]
    assert (preview.gates[0].readiness_before, preview.gates[0].readiness_after) == (100, 0)

    rescope(team, add_tasks=new)
    assert [each.key for each in team.program.tasks.exclude(stale_reason="")] == ["survey", "charter"]
    assert team.task("survey").stale_reason == "T-005 Noise study is now in scope."
    assert team.task("plan").upstream.filter(title="Noise study").exists()
    to_hse = team.program.messages.filter(
        recipients__address__in=["@hse", "agent-hse"], body__contains="stale"
    )
    assert [each.requires_action for each in to_hse] == [True]

    cancel_task(team.program.tasks.get(number="T-005"), actor=team.manager, reason="A mistake")
    run_jobs()
    assert not team.program.tasks.exclude(stale_reason="").exists()


def test_a_revision_mends_it_and_the_decided_gate_is_not_rewritten(team):
    team.write("survey", by="hse")
    team.write("charter", by="operations")
    team.approve_deliverables()
    gate = team.gate("G0")
    decide_gate(gate, actor=team.director, outcome="pass", evidence_hash=evaluate(gate).evidence_hash)
    decided = review_of(team.gate("G0"))
    impact = rescope(team, add_tasks=[work(needed_by=["T-002"])]).impact
    assert ([each.task for each in impact.stale], [each.gate for each in impact.gates]) == (["T-002"], ["G1"])
    assert review_of(team.gate("G0")) == decided
    assert team.program.tasks.get(title="Noise study").due_date == team.gate("G1").target_date
    team.write("charter", by="operations", text="Now with the noise.")
    team.approve_deliverables()
    assert team.task("charter").is_done


def test_new_work_makes_the_request_for_a_decision_lapse(team):
    team.write("survey", by="hse")
    team.write("charter", by="operations")
    team.approve_deliverables()
    request = request_decision(team.gate("G0"), actor=team.manager)
    assert rescope(team, add_tasks=[work(gate="G0")]).impact.gates[0].request_lapses == request.number
    request.refresh_from_db()
    assert request.state == "withdrawn"


@pytest.fixture
def joined(db, days):
    """A synthesis of two parts that waits for approval. Its third, from execution, is out of scope."""
    deliverables = ["Water plan (agent-hse, agent-operations, agent-execution)"]
    gates = [{"gate": "G1", "target_date": "2027-06-01", "deliverables": deliverables}]
    own = [{"key": "own", "title": "Own", "agent": "hse", "duration_days": 5}]
    team = Team(small_project(tasks=own, gates=gates, scope=["hse", "operations"]))
    for part in team.program.tasks.filter(type="contribution"):
        team.write(part.key, by=part.workstream)
    team.synthesis = team.program.tasks.get(type="synthesis").key
    return team


def parts_of(team):
    result = team.program.submissions.get(number=team.task(team.synthesis).result)
    return sorted(team.program.tasks.get(number=each).workstream for each in result.basis["deliverable"])


def test_an_accepted_synthesis_is_stale_until_it_is_joined_with_the_new_part(joined):
    joined.approve_deliverables()
    assert [each.title for each in rescope(joined, add=["execution"]).impact.stale] == ["Water plan"]
    assert joined.task(joined.synthesis).stale
    add_member(
        joined.program, user_named("execution"), actor=joined.manager, role="lead", workstreams=["execution"]
    )
    joined.write(joined.program.tasks.get(workstream="execution").key, by="execution")
    joined.approve_deliverables()
    assert (parts_of(joined), Lineage(joined.program).rework) == (["execution", "hse", "operations"], {})


def test_an_accepted_synthesis_is_joined_again_without_a_part_that_leaves_and_with_it_on_its_return(joined):
    joined.approve_deliverables()
    for change, parts in [({"remove": ["hse"]}, ["operations"]), ({"add": ["hse"]}, ["hse", "operations"])]:
        assert [each.title for each in rescope(joined, **change).impact.stale] == ["Water plan"]
        joined.approve_deliverables()
        assert (parts_of(joined), Lineage(joined.program).rework) == (parts, {})


def test_a_synthesis_that_waits_cannot_be_signed_without_the_new_part(joined):
    approval = joined.program.approvals.get(state="pending", title__contains="Water plan")
    assert [
        each.text for each in rescope(joined, add=["execution"]).impact.notes if each.topic == "withdrawn"
    ] == ["Water plan"]
    approval.refresh_from_db()
    assert approval.state == "withdrawn"
    assert not joined.program.approvals.filter(state="pending", kind="submission").exists()


def test_a_change_that_cannot_be_made_says_why_and_leaves_nothing(team):
    team.write("survey", by="hse")
    before = every_row()
    for terms, message in [
        ({}, "Name a workstream or a task"),
        ({"add": ["hse"]}, "HSE is already in scope"),
        ({"remove": ["governance"]}, "cannot be added or removed"),
        ({"remove": ALL}, "Keep at least one"),
        ({"remove_tasks": ["T-099"]}, "There is no task T-099"),
        ({"remove_tasks": ["T-004", "T-001"]}, "T-001: It is finished"),
        ({"remove": ["hse"], "add_tasks": [work()]}, "Noise study” cannot be added. That workstream is not"),
        ({"add_tasks": [work(), work("Other", gate="G9")]}, "Other” cannot be added. There is no gate G9"),
        ({"add_tasks": [work(type="poem")]}, "no deliverable type"),
        ({"add_tasks": [work(" ")]}, "title: This field cannot be blank"),
        ({"add_tasks": [work(duration_days=-1)]}, "duration_days"),
        ({"add_tasks": [work(duration_days=10**12)]}, "duration_days"),
        ({"add_tasks": [work(depends_on=["T-003"], needed_by=["T-002"])]}, "loop"),
        ({"remove_tasks": ["T-004"], "add_tasks": [work(needed_by=["T-004"])]}, "T-004: It is cancelled"),
    ]:
        with pytest.raises(Refused, match=message):
            rescope(team, **terms)
    assert every_row() == before
