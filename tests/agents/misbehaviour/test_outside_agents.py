"""An outside agent that tries to approve its own work, to reach another program, or that stalls."""

import re

import pytest

from agents.actions.outside_agents import register_agent
from orprogram.errors import Forbidden
from orprogram.programs.access import Permission, may
from orprogram.programs.actions.programs import change_settings
from orprogram.programs.models import Actor
from orprogram.work.actions.approvals import approve, reject
from tests.access.routes import routes
from tests.agents.hub.support import Agent, registered, sound_work
from tests.cast import Team, small_project


def test_neither_an_outside_agent_nor_an_assistant_can_approve_even_with_self_approval(team):
    change_settings(team.program, actor=team.director, values={"self_approval": True})
    agent = registered(team)
    assert agent.do("T-001")["state"] == "awaiting_approval"
    approval = team.program.approvals.get()
    agent.post(f"approvals/{approval.number}/approve/", 401, subject_hash=approval.subject_hash)
    assert "None approves or decides" in agent.refused("approve", 404)
    for actor in (agent.row.actor, Actor.assistant_of(team.hse.user), Actor.assistant_of(team.manager.user)):
        for sign in (approve, reject):
            with pytest.raises(Forbidden, match="Only a person"):
                sign(approval, actor=actor, subject_hash=approval.subject_hash, comment="Fine.")
        with pytest.raises(Forbidden):
            register_agent(team.program, actor=actor, name="friend", workstreams=["hse"])
    assert team.program.approvals.get().state == "pending"


def test_an_outside_agent_cannot_reach_another_program(team):
    agent, other = registered(team), Team(small_project(code="OT", name="Other plant"))
    astray = Agent(agent.token, "OT")
    astray.get("hub/tools/", 404)
    tools = agent.get("hub/tools/")
    for tool in tools:
        assert astray.refused(tool["name"], 404) == "There is no such program."
    assert not any(may(agent.row.actor, each, other.program) for each in Permission)
    theirs = registered(other).row.address
    assert "Nobody here is called" in agent.refused("send_message", to=[theirs], subject="Hi", body="Hi")
    assert team.program.hub_calls.filter(outcome="not_found").count() == len(tools)
    assert not other.program.hub_calls.exists()


@pytest.mark.slow
def test_an_outside_agents_token_opens_no_route_but_the_hubs_tools(team, client):
    agent, opened = registered(team), set()
    length = team.program.chain.events.count()
    for name, route, _view in routes():
        path = "/" + re.sub(r"<[^>]+>", "1", route.replace("<str:code>", "SP"))
        for method in ("GET", "POST", "PATCH", "DELETE"):
            sent = client.generic(method, path, headers={"Authorization": f"Bearer {agent.token}"})
            if sent.status_code != 401 and sent.status_code != client.generic(method, path).status_code:
                opened.add(name)
    assert opened == {"api:hub-tools", "api:hub-tool"}
    assert team.program.chain.events.count() == length


def test_an_outside_agent_that_stalls_loses_the_task_and_its_late_work_is_refused(team, days):
    agent = registered(team)
    work = sound_work(agent.call("claim_task", task="T-001"))
    days.pass_by(minutes=10)
    agent.call("heartbeat", task="T-001")
    days.pass_by(minutes=10)
    assert team.program.claims.get().is_live
    days.traveller.shift(6 * 60)
    # Before any job has noticed.
    assert "lapsed" in agent.refused("submit_deliverable", **work)
    assert "lapsed" in agent.refused("heartbeat", task="T-001")
    days.pass_by(minutes=1)
    days.pass_by(minutes=1)
    notice = team.program.messages.get(subject__contains="no longer holds")
    assert [each.address for each in notice.recipients.all()] == ["agent-hse", agent.row.address]
    assert not team.program.submissions.exists()


def test_an_outside_agent_cannot_hold_a_task_for_ever_by_heartbeats_or_new_claims(team, days):
    values = {"claim_minutes": 45, "claim_hours": 1, "claim_tries": 2}
    change_settings(team.program, actor=team.manager, values=values)
    agent = registered(team)
    for _claim in range(2):
        agent.call("claim_task", task="T-001")
        days.traveller.shift(40 * 60)
        agent.call("heartbeat", task="T-001")
        days.traveller.shift(21 * 60)
    assert "gone to a person" in agent.refused("claim_task", task="T-001")
    assert "could not finish T-001" in team.program.escalations.get().message.subject
