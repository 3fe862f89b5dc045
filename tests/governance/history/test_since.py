"""A decided gate stays as it was, and says what has moved under it."""

from orprogram.facts.lineage.confirming import confirm_deliverables
from orprogram.work.actions.planning import add_task, cancel_task
from tests.governance.history.story import FTE, PAYROLL, ROOT, change_facts, decide, finish_g0
from tests.governance.pages import links_of, text_of
from tests.rest import Rest
from tests.shell import data, orprogram


def changes(answer, *kinds):
    return {
        (each["key"], each["change"]): (each["before"], each["after"])
        for each in answer["changes"]
        if not kinds or each["kind"] in kinds
    }


def test_a_passed_gate_keeps_its_figures_and_package_when_its_deliverable_turns_stale(team, days):
    finish_g0(team)
    decide(team, "G0", "pass")
    api, client = Rest.of(team, "manager"), team.client("manager")

    def kept():
        paths = ("gates/G0/review/", "gates/G0/package/", "trails/G0.readiness/", f"trails/G0.fact.{FTE}/")
        return [api.get(path) for path in paths]

    before = kept()
    assert api.get("gates/G0/since/")["changes"] == []
    assert "old numbers" not in text_of(client.get(ROOT))
    days.pass_by(1)
    change_facts(team, {FTE: 320})

    assert team.task("charter").stale
    assert kept() == before
    assert "G0 Mandate 2027-01-29 100.0% Passed" in " ".join(orprogram("status").out.split())
    assert data("status")["governance"]["gates_on_old_numbers"] == ["G0"]
    assert "100.0%" in text_of(client.get(ROOT + "gates/"))
    for page in ("", "gates/G0/"):
        response = client.get(ROOT + page)
        assert "Total FTE went from 300 to 320. 1 of its deliverables is stale." in text_of(response)
        assert ROOT + "gates/G0/since/" in links_of(response)


def test_what_has_changed_follows_the_rework_and_names_who_approved_it(outdated):
    team, charter = outdated, outdated.task("charter").number
    since = data("gate-since --gate G0")
    first = changes(since)[charter, "stale"][1]
    assert changes(since) == {
        (FTE, "changed"): ("300", "320"),
        (PAYROLL, "changed"): ("27,337,000", "29,500,000"),
        (charter, "stale"): ("", first),
    }
    assert since == Rest.of(team, "manager").get("gates/G0/since/")
    [signature] = since["changes"][0]["provenance"]["signatures"]
    assert (signature["by"].split()[0], signature["at"]) == ("Manager", "2026-12-22T12:00:00-03:00")

    confirm_deliverables(team.program, actor=team.operations, tasks=[team.task("charter")], reason="Read.")
    assert (charter, "stale") in changes(data("gate-since --gate G0"))
    team.approve(team.program.approvals.get(kind="confirmation"), by="manager")
    confirmed = data("gate-since --gate G0")
    assert changes(confirmed, "deliverable") == {(charter, "confirmed"): ("", first)}
    assert confirmed["changes"][-1]["provenance"]["record"] == "CNF-001"
    dashboard = text_of(team.client("viewer").get(ROOT))
    for news in ("Charter Said to still hold", "Charter No longer stale", "Rests on old numbers"):
        assert news in dashboard

    revised = team.write("charter", by="operations", text="Now for more people.", facts={FTE: None})
    team.approve(revised.standing.approval, by="director")
    since = data("gate-since --gate G0")
    assert changes(since, "deliverable") == {(charter, "re-approved"): (first, first.replace("R0", "R1"))}
    assert since["rests_on_old_numbers"]
    assert "Approval: Director" in orprogram("gate-since --gate G0").out


def test_a_viewer_learns_that_the_payroll_changed_but_not_to_what(outdated):
    viewer, api = outdated.client("viewer"), Rest.of(outdated, "viewer")
    for path in ("gates/G0/since/", "gates/G0/compare/?to=G1"):
        assert changes(api.get(path))[PAYROLL, "changed"] == ("Withheld", "Withheld")
    pages = ["", "gates/G0/", "gates/G0/since/", "gates/G0/since/?export=csv", "gates/compare/?export=csv"]
    for page in (*pages, "trails/", "trails/?gate=G0"):
        shown = [each.get(ROOT + page).content.decode() for each in (viewer, outdated.client("manager"))]
        assert [any(each in text for each in ("27,337", "29,500")) for text in shown] == [False, True], page


def test_a_fact_that_the_gate_does_not_rest_on_leaves_it_alone(team, days):
    team.write("survey", by="hse")
    team.approve(team.write("charter", by="operations", facts={FTE: None}).standing.approval, by="manager")
    decide(team, "G0", "pass")
    change_facts(team, {PAYROLL: 29_500_000})
    since = data("gate-since --gate G0")
    assert (since["changes"], since["rests_on_old_numbers"]) == ([], False)


def test_two_gates_differ_by_what_was_added_removed_moved_and_approved_again(outdated):
    team, manager = outdated, outdated.manager
    revised = team.write("charter", by="operations", text="Now for more people.", facts={FTE: None})
    team.approve(revised.standing.approval, by="manager")
    added = add_task(team.program, actor=manager, title="Drill", workstream="hse", gate=team.gate("G1"))
    cancel_task(team.task("report"), actor=manager, reason="Not needed.")
    Rest.of(team, "manager").post("gates/G1/move/", target_date="2027-04-30", reason="The mill is late.")

    compared = data("gate-compare G0 G1")
    assert set(changes(compared, "deliverable")) == {
        (added.number, "added"),
        (team.task("report").number, "removed"),
        (team.task("plan").number, "moved"),
        (team.task("charter").number, "re-approved"),
    }
    assert changes(compared, "date") == {("G1", "moved"): ("2027-03-31", "2027-04-30")}
    assert [compared[side]["as_of"] for side in ("first", "second")] == ["2026-12-21", "2026-12-22"]
    assert compared == data("gate-compare g1 g0") == Rest.of(team, "manager").get("gates/G0/compare/?to=G1")
    assert list(changes(data("gate-compare G0 G1 --change removed"))) == [
        (team.task("report").number, "removed")
    ]
    page = text_of(team.client("viewer").get(ROOT + "gates/compare/"))
    assert f"{added.number} Drill Added" in page
    assert "The date of G1 Moved 2027-03-31 2027-04-30" in page


def test_a_gate_with_no_evidence_to_compare_says_why(team):
    client, api = team.client("manager"), Rest.of(team, "manager")
    assert "G0 has not been decided yet" in text_of(client.get(ROOT + "gates/G0/since/"))
    assert "Choose two different gates" in text_of(client.get(ROOT + "gates/compare/?first=G0&second=G0"))
    assert "Nothing to compare" in text_of(client.get(ROOT + "gates/compare/?first=G7"))
    api.get("gates/G0/compare/?to=G1&change=bent", 400)
    api.get("gates/G0/compare/?to=G7", 404)
    Rest.of(team, "director").post("gates/G0/earlier-pass/", passed_on="2026-12-21")
    for line in ("gate-since --gate G0", "gate-compare G0 G1"):
        result = orprogram(line)
        assert (result.status, "before this system" in result.err) == (1, True)
