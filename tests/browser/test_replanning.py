import re

import pytest

from tests.browser.test_starting_out import fill_in_an_account, weeks_from_now

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def test_a_manager_previews_and_makes_two_changes_and_compares_the_first_baseline(installation, newcomer):
    installation.start()
    manager = newcomer()
    manager.page.goto("/")
    fill_in_an_account(manager, "Marta Ríos", "marta")
    manager.press("Create the account")
    manager.fill({"Name": "Salar Norte", "Code": "SN", "OR start": weeks_from_now(0)})
    manager.fill({f"G{n} date": weeks_from_now(30 * (n + 1)) for n in range(5)})
    manager.press("Start the program")

    manager.go_to("Baselines")
    manager.follow("Move G4")
    manager.fill({"New date": weeks_from_now(152)})
    manager.press("Preview the impact")
    manager.sees("This is a preview. Nothing has changed.")
    manager.fill({"Why does it move?": "The kiln is late."})
    manager.press("Move the gate")
    manager.sees("BL-002")

    manager.go_to("Gates")
    manager.follow("Change the scope")
    manager.main.get_by_text("Add a task", exact=True).click()
    manager.fill({"Title": "Noise study", "Why does the scope change?": "New fans."})
    manager.field("Workstream").select_option("hse")
    manager.field("Gate").select_option("G4")
    manager.main.get_by_text("Remove tasks", exact=True).click()
    manager.main.get_by_role("checkbox", name=re.compile("Communication plan", re.I)).check()
    manager.press("Preview the impact")
    manager.sees("Added to the scope: Noise study; Removed from the scope: T-")
    manager.press("Change the scope")

    manager.go_to("Baselines")
    manager.follow("BL-001")
    for text in ("Superseded", "+14 days", "Noise study", "Cancelled"):
        manager.sees(text)
