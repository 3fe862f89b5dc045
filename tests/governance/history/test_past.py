"""A past day must read as it did on that day, whatever has happened since."""

from datetime import date, timedelta

import pytest

from agents.actions.deliverables import withdraw_submission
from governance.actions.criteria import add_criterion, attest
from governance.actions.waivers import request_waiver
from governance.queries.gates import evaluate
from governance.queries.past import records_on
from governance.queries.status import ProgramStatus
from governance.queries.trails import all_trails
from orprogram.facts.lineage.confirming import confirm_deliverables
from orprogram.programs.actions.programs import change_settings
from orprogram.programs.models import Actor, Program
from orprogram.work.actions.planning import add_task, cancel_task
from orprogram.work.actions.progress import block_task, unblock_task
from tests.cast import PDF, Team, edited, run_jobs, sierra_with, small_project
from tests.documents.support import added, expected, issued, revised
from tests.governance.history.story import FTE, ROOT, change_facts, decide, finish_g0
from tests.governance.pages import links_of, text_of
from tests.rest import Rest
from tests.shell import data, orprogram


def reading(team, day=None):
    """All that the dashboard shows, but for what a past day cannot know."""
    records = records_on(Program.objects.get(pk=team.program.pk), day)
    status = ProgramStatus(records.program, records)
    figures = {key: each for key, each in status.as_json().items() if key not in ("as_of", "not_known")}
    for gate in figures["gates"].values():
        gate.pop("on_track", None)
    del figures["governance"]["kpi_summary"]
    trails = {
        each.figure: (each.trail.value, [(o.label, o.says, o.provenance) for o in each.trail.origins])
        for each in all_trails(records, reader=Actor.operator())
    }
    review = evaluate(status.next_gate.gate, records).model_dump()
    return {"status": figures | {"timestamp": None}, "review": review, "trails": trails}


def live_through(team, days, *scenes):
    seen = {}
    for scene in scenes:
        scene()
        run_jobs()
        seen[team.program.today()] = reading(team)
        days.pass_by(3)
    for day, then in seen.items():
        assert reading(team, day) == then, day
    return list(seen.values())


def test_each_past_day_of_the_plan_reads_as_it_did(team, days):
    manager = team.manager

    def start():
        block_task(team.task("report"), actor=manager, reason="No access.")
        issued(team, added(team))

    def pass_g0():
        finish_g0(team)
        decide(team, "G0", "pass")

    def replan():
        unblock_task(team.task("report"), actor=manager)
        Rest.of(team, "manager").post("gates/G1/move/", target_date="2027-02-26", reason="Sooner.")
        add_task(team.program, actor=manager, title="Drill", workstream="hse", gate=team.gate("G1"))
        change_settings(team.program, actor=manager, values={"high_weight": 4})
        add_criterion(team.gate("G1"), actor=manager, name="Insurance", mandatory=True)

    def outdate():
        change_facts(team, {FTE: 320})
        cancel_task(team.task("report"), actor=manager, reason="Not needed.")
        revised(team, team.program.documents.get(title="Pump manual"), "With the new seal.")

    def confirm():
        confirm_deliverables(
            team.program, actor=team.operations, tasks=[team.task("charter")], reason="Read."
        )
        attest(team.gate("G1").attested_criteria.get(), actor=manager, statement="Bound.", evidence=PDF)

    def sign():
        team.approve(team.program.approvals.get(kind="confirmation"), by="manager")

    seen = live_through(team, days, start, pass_g0, replan, outdate, confirm, sign)
    assert [each["status"]["blockers"] for each in seen] == [1, 1, 0, 0, 0, 0]
    assert [each["review"]["gate"] for each in seen[:2]] == ["G0", "G1"]
    assert [each["trails"][f"fact.{FTE}"][0] for each in seen[2:4]] == ["300", "320"]


def test_each_past_day_of_the_registers_reads_as_it_did(db, days):
    team = sierra_with("sops", "permits", "evm")
    draft = {2: {"status": "draft"}}

    def hold():
        team.submit("sops", edited("sops", draft), "operations")
        team.approve_deliverables()
        expected(team, due_on=date(2026, 12, 28))

    def spoil():
        team.submit("sops", edited("sops", {**draft, 3: {"status": "nearly"}}), "operations")

    def waive():
        withdraw_submission(team.program.submissions.first(), actor=team.operations, reason="Wrong file.")
        [row] = next(
            each for each in evaluate(team.gate("G3")).criteria if each.name == "Procedures"
        ).obstacles
        terms = {
            "reason": "Late.",
            "control": "Supervised.",
            "expires_on": team.program.today() + timedelta(2),
        }
        waiver = request_waiver(
            team.gate("G3"), actor=team.operations, criterion="Procedures", rows=[row.ref], **terms
        )
        team.approve(waiver.approval, by="director")

    def clear():
        team.submit("sops", edited("sops"), "operations", reason="It is signed.", evidence=PDF)

    seen = live_through(team, days, lambda: None, hold, spoil, waive, clear, team.approve_deliverables)
    procedures = [next(c for c in each["review"]["criteria"] if c["name"] == "Procedures") for each in seen]
    counts = [(len(each["obstacles"]), len(each["waived_rows"])) for each in procedures]
    assert counts == [(0, 0), (1, 0), (2, 0), (0, 1), (1, 0), (0, 0)]


def test_a_past_day_keeps_its_scope_and_a_decision_shows_the_change(db, days):
    plain = small_project(scope=["operations", "hse"])
    team = Team(plain | {"tasks": plain["tasks"][:3]})
    api = Rest.of(team, "director")

    def pass_g0():
        finish_g0(team)
        decide(team, "G0", "pass")

    def rescope(**terms):
        return lambda: api.post("scope/", reason="The contract changed.", **terms)

    seen = live_through(team, days, pass_g0, rescope(add=["execution"]), rescope(remove=["hse"]))
    assert ["spi" in each["trails"] for each in seen] == [False, True, True]
    for path in ("gates/G0/since/", "gates/G0/compare/?to=G1"):
        changes = [
            (each["key"], each["change"]) for each in api.get(path)["changes"] if each["kind"] == "scope"
        ]
        assert changes == [("hse", "removed"), ("execution", "added")]
    assert "Small plant Scope changed" in text_of(team.client("viewer").get(ROOT))


def test_the_page_the_api_and_the_command_show_the_same_past_day(team, days):
    days.pass_by(hours=11, minutes=59)
    block_task(team.task("report"), actor=team.manager, reason="No access.")
    days.pass_by(minutes=1)  # Midnight in Santiago.
    finish_g0(team)
    decide(team, "G0", "pass")

    then = data("status --as-of 2026-12-21")
    assert (then["as_of"], then["blockers"], then["overall_progress"]) == ("2026-12-21", 1, 0)
    assert (then["gates"]["G0"]["status"], then["gates"]["G0"]["on_track"]) == ("in_progress", None)
    assert then == Rest.of(team, "viewer").get("status/?as_of=2026-12-21")
    assert data("status --as-of 2026-12-22") == data("status")

    response = team.client("viewer").get(ROOT + "?as_of=2026-12-21")
    page, links = text_of(response), links_of(response)
    assert "As it stood at the end of 21 Dec 2026" in page
    assert "Are we ready for G0?" in page
    assert "Decided" not in page
    assert {ROOT + "facts/?as_of=2026-12-21", ROOT + "trails/G0.readiness/?as_of=2026-12-21"} <= links
    assert [each for each in links if "/trails/" in each and "as_of" not in each] == []
    assert data("trail G0.readiness --as-of 2026-12-21")["value"] == "0.0%"


@pytest.mark.parametrize(
    ("day", "cause"),
    [("2026-12-22", "still to come"), ("2026-12-20", "set up on 2026-12-21"), ("21/12/2026", "YYYY-MM-DD")],
)
def test_a_day_without_records_is_refused_with_the_cause(team, day, cause):
    page = team.client("viewer").get(ROOT, {"as_of": day})
    assert (page.status_code, cause in page.content.decode()) == (400, True)
    assert cause in str(Rest.of(team, "viewer").get(f"status/?as_of={day}", 400))
    assert orprogram(f"status --as-of {day}").status == 2
