"""Pages, REST and commands."""

import csv
import re
from datetime import date

from tests.governance.pages import links_of, text_of
from tests.governance.schedules import imported, linked
from tests.replanning.support import every_row, rescope, work
from tests.rest import Rest, problems
from tests.shell import data, orprogram

ROOT = "/programs/SP/"
MOVE, SCOPE = f"{ROOT}gates/G1/move/", f"{ROOT}baselines/change-scope/"
LATER = {"target_date": "2027-04-30", "reason": "Late design"}


def fingerprint_on(page):
    return {"fingerprint": re.search(r'name="fingerprint" value="(\w+)"', page.text)[1]}


def test_the_page_previews_a_move_and_refuses_a_date_that_was_not_previewed(team):
    manager = team.client("manager")
    before = every_row()
    page = manager.post(MOVE, {"target_date": "2027-04-30"})
    assert "T-003 Plan G1 · Operations Moved 31 Mar 2027 30 Apr 2027 +30" in text_of(page)
    shown = fingerprint_on(page) | {"step": "make"}
    assert "Say why the plan changes" in text_of(manager.post(MOVE, shown | LATER | {"reason": ""}))
    other = text_of(manager.post(MOVE, shown | LATER | {"target_date": "2027-05-31"}))
    assert "not the one that you were shown" in other
    assert "31 Mar 2027 31 May 2027 +61" in other
    assert every_row() == before
    assert "BL-002 Current" in text_of(manager.post(MOVE, shown | LATER, follow=True))


def test_a_lead_proposes_new_work_and_its_approval_page_shows_the_impact(team):
    team.write("survey", by="hse")
    lead, row = team.client("operations"), work(needed_by="T-001", type="document", duration_days=5)
    form = {"work-TOTAL_FORMS": 2, "work-INITIAL_FORMS": 0, "reason": "New fans", "remove_tasks": "T-004"}
    form |= {f"work-0-{name}": value for name, value in row.items()}
    form |= {"work-1-type": "document", "work-1-duration_days": 5}
    assert "Check the tasks to add" in text_of(lead.post(SCOPE, form | {"work-0-gate": ""}))
    assert "Added to the scope" not in text_of(lead.post(SCOPE, form | {"work-0-DELETE": "on"}))
    page = lead.post(SCOPE, form)
    assert 'value="make"' not in page.text
    sent = lead.post(SCOPE, form | fingerprint_on(page) | {"step": "propose"})

    text = text_of(team.client("viewer").get(sent.url))
    assert "Accepted work that it outdates 1 T-001 Survey" in text
    assert "Noise study G1 · HSE Added" in text
    assert "T-004 Report G1 · Execution Cancelled" in text
    assert "Withdraw" not in text
    assert sent.url in links_of(lead.get(f"{ROOT}baselines/"))


def test_the_schedules_page_previews_before_it_applies(team):
    imported(team, m1="2027-04-30")
    linked(team, "1", "G1")
    manager, form = team.client("manager"), {"schedule": "SCH-001", "target": "G1"}
    page = manager.post(f"{ROOT}schedule/apply/", form)
    assert "31 Mar 2027 → 30 Apr 2027" in text_of(page)
    assert team.gate("G1").target_date == date(2027, 3, 31)
    manager.post(f"{ROOT}schedule/apply/", form | fingerprint_on(page) | {"step": "make"})
    assert team.gate("G1").target_date == date(2027, 4, 30)
    assert "No date can be applied" not in text_of(manager.post(f"{ROOT}schedule/apply/", {}))
    assert "G0 no longer follows" in text_of(manager.post(f"{ROOT}schedule/apply/", {"target": "G0"}))


def test_a_baseline_is_compared_with_today_with_another_and_with_what_it_replaced(team):
    team.move_gate("G1", "2027-04-30")
    rescope(team, remove=["execution"])
    viewer = team.client("viewer")

    def rows(number, against=""):
        file = viewer.get(f"{ROOT}baselines/{number}/", {"against": against, "export": "csv"})
        lines = csv.DictReader(file.content.decode("utf-8-sig").splitlines())
        return [(each["Task"], each["Change"], each["Days later"]) for each in lines]

    moved = [("T-003", "Moved", "30"), ("T-004", "Moved", "30")]
    assert rows("BL-001") == [("T-004", "Cancelled", ""), moved[0]]
    assert rows("BL-002", "before") == rows("BL-002", "BL-001") == rows("BL-001", "bl-002") == moved
    assert rows("BL-003") == []
    text = text_of(viewer.get(f"{ROOT}baselines/BL-001/"))
    assert "G1 +30 days 31 Mar 2027 → 30 Apr 2027" in text
    assert "Removed from the scope: Execution" in text
    for against in ("before", "BL-009"):
        assert viewer.get(f"{ROOT}baselines/BL-001/", {"against": against}).status_code == 404


def test_the_baselines_are_reached_from_the_gates_and_from_the_plan(team):
    for page in ("gates/", "tasks/", "tasks/gantt/"):
        assert {f"{ROOT}baselines/", SCOPE} <= links_of(team.client("hse").get(ROOT + page))
        assert SCOPE not in links_of(team.client("viewer").get(ROOT + page))


def test_rest_previews_proposes_and_compares(team):
    lead, manager = Rest.of(team, "hse"), Rest.of(team, "manager")
    preview = lead.post("gates/G1/move/", target_date="2027-04-30", dry_run=True)
    assert (preview["may_make"], preview["impact"]["plan"]["gates"][0]["days"]) == (False, 30)
    assert manager.rows("baselines/", "number") == ["BL-001"]
    manager.post("gates/G1/move/", 409, fingerprint="0123", **LATER)
    manager.post("gates/G1/move/", fingerprint=preview["impact"]["fingerprint"], **LATER)

    assert "add_tasks" in " ".join(problems(lead.post("scope/", 400, add_tasks=[{"title": "Half"}])))
    asked = lead.post("scope/", 201, add_tasks=[work()], remove=["execution"], reason="New", propose=True)
    assert lead.get("plan-changes/PC-001/impact/") == asked["impact"]
    newer = lead.post("plan-changes/PC-001/refresh/", 201)
    Rest.of(team, "director").approve(newer["approval"])
    assert lead.rows("plan-changes/", "state") == ["withdrawn", "approved"]
    assert "execution" not in lead.get("scope/")["workstreams"]
    assert "execution" in lead.get("baselines/BL-002/plan/")["scope"]
    compared = lead.get("baselines/BL-003/compare/?against=before")
    assert [each["change"] for each in compared["tasks"]] == ["added", "cancelled"]


def test_commands_preview_propose_and_compare(team):
    team.write("survey", by="hse")
    move = "gate move --gate g1 --to 2027-04-30"
    text = orprogram(f"{move} --dry-run").out
    assert re.search(r"T-003 +Moved +G1 +2027-03-31 +2027-04-30 +Plan", text)
    assert (orprogram(move).status, team.program.baselines.count()) == (1, 1)
    assert data(f"{move} --reason Late --fingerprint {text.split()[-1]}")["baseline"] == "BL-002"

    add = "scope add-task 'Noise study' --workstream hse --gate G1 --needed-by T-001"
    assert [each["task"] for each in data(f"{add} --dry-run")["impact"]["stale"]] == ["T-001"]
    asked = data(f"{add} --reason Fans --propose --as hse")
    assert "outdates:\n  T-001 Survey" in orprogram(f"approval show {asked['approval']}").out
    assert data("baseline refresh PC-001 --as hse")["number"] == "PC-002"
    assert [each["number"] for each in data("baseline list")["waiting"]] == ["PC-002"]
    assert data("baseline withdraw pc-002")["state"] == "withdrawn"

    assert "--propose" in orprogram("scope change --remove execution --dry-run").out
    assert orprogram("scope change --remove execution --reason Done").status == 1
    data("scope change --remove execution --reason Done --as director")
    assert "execution" not in data("scope show")["workstreams"]
    assert "G1: 2027-03-31 → 2027-04-30 (+30)" in orprogram("baseline compare BL-001").out
    assert orprogram("baseline compare BL-009").status == 2

    imported(team, m1="2027-02-05")
    linked(team, "1", "G0")
    assert data("schedule apply --dry-run")["impact"]["dates"] == {"G0": "2027-02-05"}
    assert team.gate("G0").target_date == date(2027, 1, 29)
