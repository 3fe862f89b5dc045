from datetime import date

import pytest

from communications.actions.rfis import draft_rfi
from governance.actions.criteria import add_criterion
from governance.actions.cycle import run_step
from governance.actions.watches import watch_item
from governance.queries.tracking import tracker_of
from orprogram.errors import Forbidden, NotFound, Outdated, Refused
from orprogram.work.actions.progress import block_task, record_progress
from tests.governance.cycle.support import decide, finish_g0, requests
from tests.governance.pages import links_of, text_of
from tests.shell import data, orprogram

PAGE, API = "/programs/SP/gates/G0/deliverables/", "/api/v1/programs/SP/gates/G0/"


def charter(team):
    return tracker_of(team.gate("G0")).deliverables[0]


def test_a_deliverables_colour_and_risks_follow_its_work(team):
    def expect(finish):
        record_progress(team.task("charter"), actor=team.operations, progress=50, expected_finish=finish)
        return charter(team).colour, charter(team).risk

    assert (charter(team).colour, charter(team).at_risk) == ("pending", False)
    team.write("survey", by="manager")
    assert expect(date(2027, 1, 22)) == ("amber", "")
    assert expect(date(2027, 1, 25)) == ("amber", "It is expected on 2027-01-25, after 2027-01-22.")
    assert expect(date(2027, 2, 1))[0] == "red"
    team.write("charter", by="manager", facts={"workforce.total_fte": None})
    assert (charter(team).status, charter(team).colour) == ("review", "pending")
    team.approve_deliverables()
    assert (charter(team).colour, charter(team).at_risk) == ("green", False)


def test_too_much_work_for_the_days_that_are_left_is_a_risk(team, days):
    team.write("survey", by="manager")
    days.pass_by(31)
    assert charter(team).risk == "The work that is left has a float of -3 working days."


def test_a_blocked_input_puts_what_waits_at_risk_and_only_those_at_risk_are_asked_urgently(team):
    run_step(team.gate("G0"), actor=team.manager, step="readiness")
    assert {each.priority for each in requests(team).values()} == {"high"}
    assert requests(team).keys() == {"agent-hse", "agent-operations"}

    block_task(team.task("survey"), actor=team.hse, reason="No access to the site")
    draft_rfi(
        team.program, actor=team.hse, subject="Site access", task=team.task("survey"), confidential=True
    )
    waits, blocked = tracker_of(team.gate("G0")).at_risk
    assert waits.why == "It waits for work that is late or blocked: T-001 Survey."
    assert (blocked.why, blocked.owner) == ("Blocked: No access to the site.", "Hse")
    assert waits.mitigation == blocked.mitigation == "RFI-001 (draft)"


def test_the_manager_and_the_tasks_lead_keep_its_watch_note(team):
    gate, number, seen = team.gate("G0"), team.task("charter").number, team.program.chain.events.count()
    with pytest.raises(Forbidden):
        watch_item(gate, number, actor=team.hse, note="Not mine.")
    with pytest.raises(NotFound):
        watch_item(gate, team.task("plan").number, actor=team.manager, note="It is for G1.")
    with pytest.raises(Refused):
        watch_item(gate, number, actor=team.manager, note="x" * 1001)
    with pytest.raises(Refused, match="money"):
        watch_item(gate, number, actor=team.manager, note="We offered $450,000.")

    team.client("operations").post(f"{PAGE}{number}/watch/", {"note": "Ask <b>weekly</b>."})
    with pytest.raises(Outdated):
        watch_item(gate, number, actor=team.manager, note="Mine.", seen=seen)
    assert "Ask &lt;b&gt;weekly" in team.client("viewer").get(PAGE).content.decode()
    assert "Ask <b>weekly</b>." in team.client("viewer").get(f"{PAGE}?export=csv").getvalue().decode()
    shown = team.api("viewer").get(f"{API}deliverables/").json()
    assert shown == data("track-deliverables --gate G0")
    assert (shown["deliverables"][0]["at_risk"], shown["at_risk"][0]["why"]) == (True, "It is a watch item.")

    assert team.api("manager").post(f"{API}watch/", {"item": number, "note": ""}).json()["at_risk"] == []
    assert "watched" in orprogram(f"track-deliverables --watch {number} --note Again").out
    assert orprogram(f"track-deliverables --watch {number}").status == 2


def test_a_criterion_that_is_not_met_is_at_risk_and_takes_a_note(team):
    gate = team.gate("G0")
    add_criterion(gate, actor=team.manager, name="Land title / deed", mandatory=True)
    page = team.client("manager").get(PAGE)
    address = next(each for each in links_of(page) if "land-title" in each)
    team.client("manager").post(address, {"note": "The notary signs on Friday."})
    (item,) = tracker_of(gate).at_risk
    assert (item.label, item.owner) == ("Mandatory criterion: Land title / deed", "Manager")
    assert item.mitigation == "The notary signs on Friday."
    watch_item(gate, "land title / DEED", actor=team.manager, note="")
    assert tracker_of(gate).at_risk[0].mitigation == ""


def test_a_passed_gates_tracker_is_as_it_stood(team):
    finish_g0(team)
    decide(team, "pass")
    team.program.tasks.filter(key="charter").update(stale_reason="The headcount changed.")
    assert "Deliverables: 1 green" in text_of(team.client("viewer").get(PAGE))
    with pytest.raises(Refused, match="passed"):
        watch_item(team.gate("G0"), team.task("charter").number, actor=team.manager, note="Too late.")
