"""The official client, in this process."""

import asyncio

from django.db import connections

from agents.actions.outside_agents import revoke_agent
from agents.hub.waiting import Lookout
from orprogram.work.actions.inbox import send_message
from tests.agents.hub.support import answer, error, over_mcp, registered, sound_work

TOOLS = (
    "program_status list_tasks claim_task heartbeat get_facts search_documents validate_register "
    "submit_deliverable send_message receive_messages open_negotiation signal_struggle request_review "
    "report_rule"
)


async def meanwhile(act):
    def and_close():
        try:
            return act()
        finally:
            connections.close_all()

    return await asyncio.to_thread(and_close)


def test_the_official_client_claims_a_task_is_rejected_mends_its_work_and_is_accepted(committed):
    team = committed

    async def play(client):
        assert [each.name for each in (await client.list_tools()).tools] == TOOLS.split()
        status = await answer(client, "program_status")
        assert (status["you"], status["status"]["project"]) == ("surveyor (outside agent)", "Small plant")
        [task] = (await answer(client, "list_tasks"))["tasks"]
        assert (await error(client, "claim_task", tsk="T-001")).startswith("invalid: Some of the values")
        brief = await answer(client, "claim_task", task=task["task"])
        work = sound_work(brief)
        faulty = work | {"sections": {}, "facts": {"workforce.total_fte": 250}}
        rejected = await answer(client, "submit_deliverable", **faulty)
        assert (rejected["state"], rejected["tries_left"]) == ("rejected", 2)
        assert {each["rule"] for each in rejected["findings"]} == {"SCHEMA", "FACT"}
        assert (await answer(client, "heartbeat", task=task["task"]))["state"] == "held"
        [fact] = (await answer(client, "get_facts", keys=["workforce"]))["facts"]
        mended = await answer(client, "submit_deliverable", **work, facts={fact["key"]: fact["value"]})
        assert mended["state"] == "awaiting_approval"
        await meanwhile(lambda: team.approve(team.program.approvals.get(), "hse"))
        [verdict] = (await answer(client, "receive_messages", wait_seconds=60))["messages"]
        assert verdict["subject"] == f"{mended['submission']} was accepted: T-001 Survey"
        found = await answer(client, "search_documents", query="tailings")
        read = await answer(client, "search_documents", read=found["documents"][0]["number"])
        assert "tailings dam" in read["documents"][0]["text"]

    over_mcp(registered(team).token, play)
    accepted = team.program.submissions.get(number=team.task("survey").result)
    assert (accepted.producer, accepted.drafting_mark) == ("outside", "Drafted by surveyor (outside agent)")


def test_a_wait_ends_with_a_message_with_its_time_or_with_its_token(committed, monkeypatch):
    team, agent, waits, wait = committed, registered(committed), asyncio.Queue(), Lookout.wait

    async def announced(*arguments):
        waits.put_nowait(None)
        await wait(*arguments)

    monkeypatch.setattr(Lookout, "wait", announced)

    def write(to):
        send_message(team.program, actor=team.manager, to=[to], subject=to, body="Hello.")

    async def play(client):
        idle = await answer(client, "receive_messages", wait_seconds=0.5)
        assert idle["messages"] == []
        while not waits.empty():
            waits.get_nowait()
        waiting = asyncio.create_task(answer(client, "receive_messages", wait_seconds=300))
        for to in ("manager", agent.row.address):
            await waits.get()
            await meanwhile(lambda to=to: write(to))
        got = await waiting
        assert [each["subject"] for each in got["messages"]] == [agent.row.address]
        while not waits.empty():
            waits.get_nowait()
        again = asyncio.create_task(error(client, "receive_messages", wait_seconds=300, cursor=got["cursor"]))
        await waits.get()
        await meanwhile(lambda: revoke_agent(agent.row, actor=team.manager, reason="Done."))
        assert await again == "forbidden: This token is unknown, or has been revoked."

    over_mcp(agent.token, play)
    assert [each.outcome for each in team.program.hub_calls.order_by("pk")] == ["idle", "done"]
