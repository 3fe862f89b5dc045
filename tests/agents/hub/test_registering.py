from agents.hub.capabilities import Capabilities, overlaps
from tests.agents.hub.support import Agent
from tests.rest import Rest, problems
from tests.shell import data, orprogram


def test_an_overlap_is_shared_work_not_a_shared_workstream():
    def found(types, theirs):
        others = {"rival": Capabilities(["asset_management"], theirs)}
        return list(overlaps(Capabilities(["asset_management"], types), others, has_model=True))

    assert found(["equipment"], ["fmeca"]) == []
    assert ["specialist" in each for each in found(["fmeca"], ["spares"])] == [True]
    assert ["rival" in each for each in found(["equipment"], [])] == [True]


def test_the_page_shows_overlaps_before_and_after_saving_and_the_token_once(team, agent):
    client, given = team.client("manager"), {"name": "second", "workstreams": ["hse"]}
    warned = client.post("/programs/SP/hub/register/", given)
    assert "The outside agent surveyor also takes" in warned.text
    assert team.program.outside_agents.count() == 1
    saved = client.post(
        "/programs/SP/hub/register/",
        given | {"overlaps_seen": warned.context["form"]["overlaps_seen"].value()},
    )
    token, page = saved.context["secret"], client.get("/programs/SP/hub/agents/second/").text
    assert (token in saved.text, token in page, "surveyor also takes" in page) == (True, False, True)
    assert token not in str([*team.program.outside_agents.values(), *team.program.chain.events.values()])
    Agent(token).call("get_facts")


def test_suspending_replacing_and_revoking_take_effect_at_once(team, agent):
    manager, path = Rest.of(team, "manager"), "hub/outside-agents/surveyor/"
    agent.call("claim_task", task="T-001")
    manager.post(path + "suspend/", reason="Odd work.")
    assert "suspended" in agent.refused("get_facts", 401)
    manager.post(path + "resume/")
    assert "Odd work." in agent.refused("heartbeat", task="T-001")
    renewed = Agent(manager.post(path + "token/")["token"])
    agent.call("get_facts", 401)
    renewed.call("claim_task", task="T-001")
    manager.patch(path, workstreams=["execution"])
    renewed.call("submit_deliverable", 403, task="T-001", sections={})
    manager.post(path + "revoke/", reason="The contract ended.")
    renewed.call("get_facts", 401)
    manager.post(path + "token/", 400)


def test_what_cannot_be_registered_is_named(team, agent):
    manager, sound = Rest.of(team, "manager"), {"name": "new", "workstreams": ["operations"]}
    for field, value in [
        ("name", "Surveyor"),
        ("name", "a b"),
        ("workstreams", ["x"]),
        ("types", ["staffing"]),
    ]:
        assert list(problems(manager.post("hub/outside-agents/", 400, **sound | {field: value}))) == [field]
    assert manager.post("hub/outside-agents/", **sound, dry_run=True)["overlaps"]
    assert manager.rows("hub/outside-agents/", "name") == ["surveyor"]


def test_the_commands(team, monkeypatch):
    assert "Nothing was saved" in orprogram("hub register bot --workstreams hse --dry-run").out
    assert orprogram("hub register bot --workstreams hse --as hse").status == 1
    Agent(data("hub register bot --workstreams hse")["token"]).call("claim_task", task="T-001")
    assert data("hub edit bot --confidential yes")["sees_confidential"]
    assert "T-001 Survey" in orprogram("hub list").out
    assert "claim_task" in orprogram("hub log").out
    assert data("hub release CLM-001 --reason Mine")["state"] == "ended"
    assert data("hub suspend bot --reason Odd")["state"] == "suspended"
    monkeypatch.delenv("ORPROGRAM_TOKEN", raising=False)
    assert "Set ORPROGRAM_TOKEN" in orprogram("mcp").err
