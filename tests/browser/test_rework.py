"""The demo's headcount changes, and is carried through rework. One test, since each step needs the last."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.person import table_row

pytestmark = [pytest.mark.browser, pytest.mark.slow]

CHANGE = "Change to Support FTE, Total FTE"


def readiness(person):
    return person.main.get_by_role("link", name=re.compile(r"^Readiness"))


def propose(lead):
    lead.go_to("Facts")
    lead.follow("Total FTE")
    lead.follow("Propose a change")
    lead.fill({"Total FTE": 301})
    lead.press("Show the impact")
    lead.sees("These facts do not add up")
    lead.fill({"Support FTE": 31, "Reason": "A second warehouse clerk on days."})
    lead.press("Propose")


def approve(manager):
    manager.review(CHANGE)
    impact = manager.card("What it would outdate")
    expect(table_row(impact, "Staffing plan")).to_contain_text("Directly")
    expect(table_row(impact, "Team hired & trained: staffing status")).to_contain_text("Through Recruitment")
    expect(impact).not_to_contain_text(re.compile("Permits|Permit register"))
    manager.press("Approve")


def hand_in_the_new_roster(lead):
    rows = lead.download_rows("Staffing")
    clerks = next(row for row in rows.values() if row["position"] == "Warehouse clerk")
    clerks.update(fte=10, hired=10)
    lead.upload_rows("Staffing", rows)
    expect(lead.main.get_by_role("heading", level=1)).to_contain_text("Accepted")


def revise_the_staffing_plan(lead):
    lead.go_to("Rework")
    lead.follow("Staffing plan")
    expect(lead.card("Lineage")).to_contain_text("Now 301")
    lead.follow("Write a new revision")
    lead.sees("Total FTE changed from 300 to 301.")
    first = lead.main.get_by_role("textbox").first
    first.fill(f"{first.input_value()}\n\nThe warehouse has ten clerks.")
    lead.press("Hand it in")


def confirm(person, *titles):
    person.go_to("Rework")
    for title in titles:
        person.main.get_by_role("checkbox", name=f"{title} still holds", exact=True).check()
    person.fill({"Why the ticked deliverables still hold": "One more clerk alters nothing in it."})
    person.press("Confirm that they still hold")


def test_a_change_of_headcount_is_carried_through_rework_to_restored_readiness(demo):
    lead, manager, hse, watcher = demo["operations"], demo["manager"], demo["hse"], demo["director"]
    watcher.go_to("Dashboard")
    expect(readiness(watcher)).to_contain_text("100%")

    propose(lead)
    approve(manager)
    expect(readiness(watcher)).not_to_contain_text("100%")
    lead.go_to("Inbox")
    expect(lead.main.get_by_role("link", name="Support FTE, Total FTE changed under")).to_have_count(1)

    hand_in_the_new_roster(lead)
    confirm(lead, "Operating model")
    manager.approve("staffing status")
    manager.approve("training status")
    revise_the_staffing_plan(lead)
    manager.approve("Staffing plan")
    confirm(lead, "Training plan")
    manager.approve("Training plan still holds")
    confirm(lead, "Change management plan", "OR plan 360: operations")
    for title in ("HSE plan", "Emergency response plan"):
        confirm(hse, title)
        manager.approve(f"{title} still holds")
    manager.go_to("Rework")
    manager.sees("Nothing is stale")
    expect(readiness(watcher)).to_contain_text("100%")
