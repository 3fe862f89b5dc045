import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.person import file, table_row
from tests.cast import PDF

pytestmark = [pytest.mark.browser, pytest.mark.slow]

PASSWORD = "brine ponds at dawn"
DOCUMENTS = ("OR charter", "Operating model")


def weeks_from_now(weeks):
    return datetime.now(UTC).date() + timedelta(weeks=weeks)


def fill_in_an_account(person, name, username):
    person.fill({"Full name": name, "User name": username})
    person.fill({"New password": PASSWORD, "The same password again": PASSWORD})


def set_up_the_program(manager):
    expect(manager.main.get_by_role("heading", level=1)).to_have_text("New program")
    manager.fill({"Name": "Salar Norte", "Code": "SN", "OR start": weeks_from_now(-60)})
    manager.fill({"G0 passed on": weeks_from_now(-50), "G1 passed on": weeks_from_now(-30)})
    # G2 is so near that much of its work is late already.
    manager.fill({f"{gate} date": weeks_from_now(n) for gate, n in {"G2": 4, "G3": 50, "G4": 80}.items()})
    manager.press("Start the program")
    manager.sees("Salar Norte is set up")
    manager.sees("already past their dates")


def adopt_documents(manager):
    manager.follow("Adopt existing documents")
    files = [file(f"{title} rev B.pdf", PDF.data + title.encode()) for title in DOCUMENTS]
    manager.field("Approved documents").set_input_files(files)
    manager.press("Match them to tasks")
    for title in DOCUMENTS:
        expect(manager.field(f"{title} rev B.pdf, task").locator("option:checked")).to_contain_text(title)
    manager.fill({"Approved by": "The steering committee", "Approved on": weeks_from_now(-51)})
    manager.press("Adopt them")
    manager.sees("2 documents were adopted.")
    for title in DOCUMENTS:
        expect(manager.main.get_by_role("row", name=title)).to_contain_text("SN-")


def invite_the_hse_lead(manager):
    manager.go_to("Members")
    manager.follow("Invite someone")
    manager.fill({"Email": "ines@example.com"})
    manager.main.get_by_role("radio", name=re.compile(r"^[^:]*lead:", re.IGNORECASE)).check()
    manager.field("HSE").check()
    manager.press("Invite")
    return manager.main.get_by_text("/invitations/").inner_text()


def test_a_program_that_is_past_g1_is_set_up_from_an_empty_installation(installation, newcomer):
    installation.start()
    manager, lead = newcomer(), newcomer()
    manager.page.goto("/")
    fill_in_an_account(manager, "Marta Ríos", "marta")
    manager.press("Create the account")
    set_up_the_program(manager)
    adopt_documents(manager)

    lead.page.goto(invite_the_hse_lead(manager))
    fill_in_an_account(lead, "Inés Bravo", "ines")
    lead.press("Create an account and join")
    lead.go_to("Dashboard")
    lead.sees("Are we ready for G2?")
    gates = lead.main.get_by_role("list", name="Gates").get_by_role("listitem")
    expect(gates.filter(has_text="Passed").get_by_role("link")).to_contain_text(["G0", "G1"])
    manager.go_to("Members")
    expect(table_row(manager.main, "Inés Bravo")).to_contain_text("HSE")

    installation.settle()
    manager.go_to("Escalations")
    manager.sees("Nothing has been escalated")


def test_the_static_files_are_served(installation, newcomer):
    installation.start()
    page = newcomer().page
    page.goto("/")
    assert page.evaluate("[...document.styleSheets].some(sheet => sheet.cssRules.length > 0)")
    assert page.evaluate("typeof htmx") == "object"
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
