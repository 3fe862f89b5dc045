import io
import re
import zipfile
from datetime import UTC, datetime, timedelta

import pytest
import yaml
from playwright.sync_api import expect

from tests.browser.person import file
from tests.cast import ROLES, small_project
from tests.documents.support import pdf_file

pytestmark = [pytest.mark.browser, pytest.mark.slow]

PEOPLE = ("manager", "controller", "operations", "assets", "hse")
PASSWORD = "brine ponds at dawn"
ENROL = """
from orprogram.programs.actions import accounts, members
from orprogram.programs.models import Actor, Program
for name, (role, led) in {roles}.items():
    user = accounts.create_account(actor=Actor.operator(), username=name, password={password!r})
    members.add_member(Program.objects.get(), user, actor=Actor.operator(), role=role, workstreams=led)
"""


def in_days(days):
    return str(datetime.now(UTC).date() + timedelta(days=days))


@pytest.fixture
def people(installation, newcomer):
    timeline = {"or_start": in_days(0), "commissioning_start": in_days(200)}
    gates = [{"gate": "G3", "name": "Ready", "target_date": in_days(200)}]
    config = installation.folder / "program.yaml"
    config.write_text(yaml.safe_dump({"project": small_project(timeline=timeline, gates=gates, tasks=[])}))
    installation.run("start", "--config", config)
    installation.run(
        "shell", "--command", ENROL.format(roles={name: ROLES[name] for name in PEOPLE}, password=PASSWORD)
    )
    installation.start()
    signed_in = [newcomer() for _name in PEOPLE]
    for name, person in zip(PEOPLE, signed_in, strict=True):
        person.sign_in(name, PASSWORD)
    return signed_in


def attach(person, label, text):
    person.field(label).set_input_files(file("manual.pdf", pdf_file(text).data))


def is_at(person, state):
    """The heading is live, so this also waits for a worker."""
    expect(person.main.get_by_role("heading", level=1)).to_contain_text(state)


def receive_and_review(controller, reviewer, text, outcome):
    attach(controller, "File", text)
    controller.field("Operations lead").check()
    controller.press("Receive it")
    is_at(controller, "In review")
    reviewer.go_to("My work")
    reviewer.follow(re.compile("Pump manual$"), reviewer.card("Drafts for your review"))
    reviewer.follow("Give your outcome")
    reviewer.field(outcome).check()
    reviewer.fill({"Comment": "Mind the seal flush."})
    reviewer.press("Give the outcome")


def test_a_vendor_document_goes_from_due_to_an_acknowledged_transmittal(people, newcomer):
    manager, controller, operations, assets, _hse = people
    controller.go_to("Vendor documents")
    controller.follow("Expect a document")
    controller.fill(
        {"Vendor": "Pumps Ltd", "Vendor's email": "docs@pumps.example.com", "Document": "Pump manual"}
    )
    controller.fill({"Tag": "300-PU-001", "Due": in_days(3)})
    controller.press("Add it")
    is_at(controller, "Due")

    controller.follow("Receive it")
    receive_and_review(controller, operations, "First", "Revise and resubmit")
    is_at(controller, "To be resubmitted")
    controller.follow("Receive a new revision")
    receive_and_review(controller, operations, "Flush the seal with glycol", "Approved with comments")
    assets.approve("Pump manual")
    is_at(controller, "Accepted")

    controller.follow("Return the outcome to the vendor")
    controller.press("Prepare it")
    controller.sees("It is complete")
    controller.press("Send for approval")
    manager.approve("TOP-001")
    is_at(controller, "Sent")

    vendor = newcomer()
    vendor.page.goto(controller.main.get_by_text("/transmittal/").inner_text())
    vendor.sees("Mind the seal flush.")
    with vendor.page.expect_download() as started:
        vendor.main.get_by_role("button", name="Download the ZIP").click()
    package = zipfile.ZipFile(io.BytesIO(started.value.path().read_bytes()))
    assert package.read("SP-AM-MAN-001-R0 manual.pdf") == pdf_file("Flush the seal with glycol").data
    controller.sees("Downloaded")
    controller.sees("No reply")
    vendor.press("Acknowledge receipt")
    is_at(controller, "Answered")

    with manager.page.expect_navigation():
        manager.main.get_by_role("searchbox", name="Search the program").fill("glycol")
        manager.page.keyboard.press("Enter")
    manager.follow("Pump manual")
    manager.sees("SP-AM-MAN-001-R0")


def record(person, link, note):
    person.go_to(r"Changes \(MOC\)")
    person.follow(re.compile("^Fit a double seal"))
    person.follow(link)
    person.fill({"What was done, and by whom": note})
    attach(person, "Record", note)
    person.press("Record it")


def test_a_change_goes_from_initiated_to_closed(people):
    manager, _controller, operations, assets, hse = people
    operations.go_to("Documents")
    operations.follow("Add a document")
    operations.fill({"Title": "Pump manual", "Equipment tags": "300-PU-001"})
    operations.field("Type").select_option("Manual")
    attach(operations, "File", "Single seal")
    operations.press("Add the document")
    operations.press("Send for approval")
    manager.approve("Pump manual")

    assets.go_to(r"Changes \(MOC\)")
    assets.follow("Initiate a change")
    assets.fill({"Change": "Fit a double seal to 300-PU-001"})
    assets.press("Initiate it")
    is_at(assets, "Initiated")
    expect(assets.card("Affected documents")).to_contain_text("Pump manual")
    assets.follow("Complete it")
    assets.field("Risk").select_option("Moderate")
    assets.fill({"Technical basis": "It leaks.", "Impact on safety and health": "Less spray."})
    assets.fill({"Changes to procedures": "Check the barrier pot."})
    assets.field("It needs a pre-startup safety review").check()
    assets.press("Save")
    assets.press("Send for review")
    for signer in (operations, hse):
        signer.approve("MOC-001")
    is_at(assets, "Approved")
    assets.follow("Start the implementation")
    assets.press("Open the tasks")
    assets.sees("It cannot close until 3 more steps are done")

    operations.go_to("Tasks")
    operations.follow(re.compile("^MOC-001: Revise"))
    operations.follow("Open the record")
    operations.follow("New draft")
    attach(operations, "File", "Double seal")
    operations.press("Hand it in")
    operations.press("Send for approval")
    manager.approve("Pump manual")
    record(assets, "Record the training", "All crews attended.")
    is_at(assets, "Awaiting PSSR")
    record(hse, "Record the PSSR", "No gaps.")

    assets.follow("Close the change")
    assets.fill({"How it was checked": "It ran dry for a week."})
    assets.press("Close it")
    is_at(assets, "Closed")
    assert assets.download("Print the record").startswith(b"%PDF")
