import json
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.agents.drafting.cases import BARE
from tests.cast import small_project
from tests.standin import author

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def set_up(installation, standin):
    """Gives the passwords of a program whose one task a specialist will draft."""
    today = datetime.now(UTC).date()
    task = {"key": "staffing", "title": "Staffing plan", "type": "staffing_plan", "gate": "G1"}
    project = small_project(
        timeline={"or_start": str(today - timedelta(days=7))},
        gates=[{"gate": "G1", "name": "Strategy", "target_date": str(today + timedelta(days=90))}],
        tasks=[task | {"duration_days": 20}],
    )
    (installation.folder / "program.yaml").write_text(json.dumps({"project": project}))
    installation.env |= standin.env
    installation.run("start", "--config", "program.yaml")
    passwords = {}
    for name, role in {"lead": ["lead", "--workstream", "operations"], "manager": ["manager"]}.items():
        passwords[name] = installation.json("user", "create", name)["password"]
        installation.run("member", "add", name, "--role", *role)
    return passwords


def test_an_escalated_draft_is_edited_and_approved_and_its_figure_leads_to_its_fact(
    standin, installation, newcomer
):
    standin.author = author.sound
    standin.script(BARE, BARE, BARE)
    passwords = set_up(installation, standin)
    installation.start()
    lead, manager = newcomer(), newcomer()
    lead.sign_in("lead", passwords["lead"])
    manager.sign_in("manager", passwords["manager"])
    lead.go_to("Specialists")
    lead.sees("No model is configured")

    manager.go_to("Specialists")
    manager.follow("Drafting settings")
    manager.field("Who serves the model").select_option(label="Our own server")
    manager.fill({"The one model that is allowed": standin.model})
    manager.press("Save")

    # The page is live, so the escalation arrives by itself.
    lead.follow("Decide")
    lead.sees("It still has defects after a second attempt and a split.")
    lead.follow("Edit")
    lead.sees("“285”: This figure has no source.")
    first = lead.main.get_by_role("textbox").first
    typed = first.input_value().replace("285", "about 300")
    first.fill(typed)
    lead.press("Hand it in")
    lead.sees("The draft still has defects.")
    expect(first).to_have_value(typed)
    first.fill(typed.replace("about 300", "[[fact:workforce.total_fte]]"))
    lead.press("Hand it in")
    lead.sees("It passed, and waits for approval")

    manager.review("Staffing plan")
    manager.sees(f"Drafted by {standin.model}")
    manager.sees("The total FTE will be 300")
    sentence = manager.main.locator("p", has_text="The total FTE will be 300")
    sentence.locator("sup a").last.click()
    footnote = manager.main.locator(".footnotes > :target")
    expect(footnote).to_contain_text("Shared fact workforce.total_fte")
    footnote.get_by_role("link").last.click()
    expect(manager.main.get_by_role("heading", level=1)).to_contain_text("FTE")
    manager.sees("300")
    manager.approve("Staffing plan")

    lead.sees("It is registered as")
    lead.sees(f"Drafted by {standin.model}")
