import pytest

from agents.actions.pauses import cancel_agents, pause_agents, resume_drafting
from agents.actions.runs import request_draft
from agents.queries.submissions import open_alarms
from orprogram.errors import Refused
from orprogram.work.actions.approvals import reject
from orprogram.work.actions.escalations import resolve_escalation
from tests.agents.drafting.support import configure, one_task
from tests.agents.drafting.test_protocol import extreme
from tests.agents.hub.support import assistant_of, registered, sound_work
from tests.cast import as_upload, run_jobs
from tests.rest import Rest, problems


def test_a_claim_is_exclusive_and_claiming_again_gives_the_same_one(team, agent):
    rival = registered(team, "rival")
    assert "not claimed" in agent.refused("submit_deliverable", task="T-001", sections={})
    first = agent.call("claim_task", task="T-001")
    assert agent.call("claim_task", task="t-001")["claim"] == first["claim"]
    assert rival.refused("claim_task", task="T-001") == "surveyor (outside agent) has claimed T-001."
    assert rival.call("list_tasks")["tasks"] == []
    assert agent.call("list_tasks", show="mine")["total"] == 1
    assert agent.call("heartbeat", task="T-001", give_up="Beyond me.")["state"] == "ended"
    rival.call("claim_task", task="T-001")


def test_a_claim_and_a_specialists_run_shut_each_other_out(db, days, standin):
    team = one_task(count=2)
    agent = registered(team, workstreams=["operations"])
    agent.call("claim_task", task="T-001")
    configure(team, standin)
    request_draft(team.task("work2"), actor=team.operations)
    assert "Its specialist is at work" in agent.refused("claim_task", task="T-002")
    with pytest.raises(Refused, match="has claimed T-001"):
        request_draft(team.task("work"), actor=team.operations)
    run_jobs()
    assert not team.task("work").runs.exists()


def test_only_released_work_within_its_capabilities_can_be_claimed(team, agent):
    assert "outside your workstreams" in agent.refused("claim_task", 403, task="T-004")
    assert "outside your" in registered(team, "narrow", types=["risks"]).refused(
        "claim_task", 403, task="T-001"
    )
    assert "not been released" in registered(team, "ops", ["operations"]).refused("claim_task", task="T-002")
    assistant_of(team, "viewer").call("claim_task", 403, task="T-001")


def test_a_pause_holds_work_back_and_a_cancellation_ends_the_claim(team, agent, days):
    work, task = sound_work(agent.call("claim_task", task="T-001")), team.task("survey")
    pause_agents(team.program, actor=team.manager, reason="Audit week.")
    assert "Audit week." in agent.call("heartbeat", task="T-001")["stopped"]
    assert "Audit week." in agent.refused("submit_deliverable", **work)
    resume_drafting(team.program, actor=team.manager, reason="Go on.")
    cancel_agents(team.program, actor=team.manager, reason="Wrong task.", task=task)
    days.traveller.shift(60)
    resume_drafting(team.program, actor=team.manager, reason="Go on.", task=task)
    assert "Wrong task." in agent.refused("submit_deliverable", **work)
    assert not team.program.submissions.exists()


def test_a_person_can_always_hand_in_or_take_the_task_back(team, agent):
    agent.call("claim_task", task="T-001")
    assert "Claimed by surveyor" in team.client("hse").get("/programs/SP/tasks/T-001/").text
    Rest.of(team, "operations").post("hub/claims/CLM-001/release/", 403, reason="Mine.")
    Rest.of(team, "hse").post("hub/claims/CLM-001/release/", reason="Mine.")
    assert "Mine." in agent.refused("heartbeat", task="T-001")
    work = sound_work(agent.call("claim_task", task="T-001"))
    team.write("survey", "hse")
    assert "T-001 is completed" in agent.refused("submit_deliverable", **work)


def test_rejections_have_a_limit_that_a_new_claim_does_not_reset(team, agent):
    def faulty():
        agent.call("claim_task", task="T-001")
        return agent.call("submit_deliverable", task="T-001", sections={})["tries_left"]

    assert faulty() == 2
    agent.call("heartbeat", task="T-001", give_up="To start afresh.")
    assert faulty() == 0
    assert "gone to a person" in agent.refused("claim_task", task="T-001")
    resolve_escalation(team.program.escalations.get(), actor=team.manager, resolution="It was mended.")
    assert agent.call("claim_task", task="T-001")["tries_left"] == 3


def test_sound_work_needs_true_evidence_for_each_criterion(team, agent):
    work = sound_work(agent.call("claim_task", task="T-001"))
    invented = [each | {"words": "It is all in order"} for each in work["evidence"]]
    assert "criterion1" in problems(agent.call("submit_deliverable", 400, **work | {"evidence": []}))
    refusal = agent.call("submit_deliverable", 400, **work | {"evidence": invented})
    assert problems(refusal)["criterion1"] == "The work does not hold these words."
    assert not team.program.submissions.exists()
    assert agent.call("submit_deliverable", **work)["tries_left"] == 3


def test_returned_work_is_told_and_can_be_claimed_again_with_the_reason(team, agent):
    agent.do("T-001")
    assert "waiting for approval" in agent.refused("claim_task", task="T-001")
    approval = team.program.approvals.get()
    reject(approval, actor=team.hse, subject_hash=approval.subject_hash, comment="Add the port.")
    run_jobs()
    assert agent.subjects() == ["SUB-001 was returned: T-001 Survey"]
    assert "Add the port." in agent.call("claim_task", task="T-001")["to_mend"]


def test_a_register_is_tried_handed_in_whole_and_waits_for_a_person(db, days):
    team = one_task("equipment", "agent-asset-management")
    pump = {"tag": "300-PU-001", "location": "P-1", "criticality": "A"}
    team.submit("equipment", as_upload([pump | {"Our note": "Old"}]), "assets")
    team.program.tasks.update(stale_reason="A pump has moved.", review_comments="A pump has moved.")
    agent = registered(team, workstreams=["asset_management"])
    brief = agent.call("claim_task", task="T-001")
    assert brief["rows"] == [pump | {"Our note": "Old"}]
    assert "tag" in [each["name"] for each in brief["columns"]]
    tried = agent.call("validate_register", type="equipment", rows=[pump, pump | {"criticality": "Z"}])
    assert (tried["verdict"], tried["findings"][0]["row"]) == ("rejected", 3)
    registered(team, "other").call("validate_register", 403, type="equipment", rows=[pump])
    assert team.program.submissions.count() == 1
    rows, evidence = (
        [brief["rows"][0] | {"location": "P-2"}],
        [{"criterion": 1, "words": "300-PU-001 P-2 A"}],
    )
    done = agent.call("submit_deliverable", task="T-001", rows=rows, evidence=evidence)
    assert done["state"] == "awaiting_approval", done["findings"]
    team.approve(team.program.approvals.get(state="pending"), "assets")
    assert team.register("equipment").accepted.drafted_by == "surveyor (outside agent)"


@pytest.mark.parametrize("evidence", [[], [{"criterion": 1, "words": "not in any row"}]])
def test_a_register_that_is_refused_for_its_evidence_still_raises_its_alarms(db, days, evidence):
    team = one_task("risks", "agent-hse")
    agent = registered(team)
    agent.call("claim_task", task="T-001")
    rows = [extreme() | {"risk_id": "R-001", "score": 25}]
    for _again in range(2):
        assert "evidence" in agent.refused("submit_deliverable", task="T-001", rows=rows, evidence=evidence)

    kept = team.program.submissions.get()
    assert (kept.standing.state, kept.standing.approval) == ("rejected", None)
    assert [each.submission for each in open_alarms(team.program)] == [kept]
    assert team.program.escalations.get().kind == "safety"
    assert agent.call("heartbeat", task="T-001")["tries_left"] == 3
    evidence = [{"criterion": 1, "words": "R-001 Acid release"}]
    done = agent.call("submit_deliverable", task="T-001", rows=rows, evidence=evidence)
    assert done["state"] == "awaiting_approval"


def test_an_assistant_hands_in_with_its_persons_rights_and_on_their_behalf(team):
    assert assistant_of(team, "hse").do("T-001")["state"] == "accepted"
    assert str(team.program.submissions.get().author) == "Assistant for Hse"
    assert assistant_of(team, "manager").do("T-002")["state"] == "awaiting_approval"
    assert list(team.program.approvals.get().authors.all()) == [team.manager.user]
