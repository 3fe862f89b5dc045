"""An RFI from its draft, through approval and a vendor's answer on a phone, to the unblocked task."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.person import file
from tests.cast import PDF
from tests.communications.rfis.support import pdf_text

pytestmark = [pytest.mark.browser, pytest.mark.slow]

SUBJECT, ANSWER = "Calibration of the gas detectors", "1. Every six months.\n2. The certificate is attached."
TASK = re.compile("Handover dossier: HSE")
PHONE = {"width": 375, "height": 667}


def test_an_rfi_blocks_a_task_until_an_outsider_answers_it(demo, newcomer):
    hse, manager, vendor = demo["hse"], demo["manager"], newcomer()
    hse.go_to("My work")
    hse.follow(TASK)
    hse.follow("Draft an RFI")
    expect(hse.field("Block the task until it is answered")).to_be_checked()
    hse.fill({"Subject": SUBJECT, "To": "Kenji Morales", "Context": "The dossier needs their records."})
    hse.press("Save the draft")
    hse.sees("Ask at least one question.")
    hse.follow("Edit")
    hse.fill({"Questions": "How often are they calibrated?\nWhen was it last done?"})
    hse.press("Save the draft")
    hse.press("Send for approval")
    hse.sees("Blocked until this is answered")

    manager.review(SUBJECT)
    manager.sees("k.morales@controls.example.com")
    manager.sees("and has not had it")
    manager.press("Approve")

    # The page is live. There is no mail server, so the link is passed on by hand.
    link = hse.main.locator("code.copyable").inner_text()
    vendor.page.set_viewport_size(PHONE)
    vendor.page.goto(link)
    assert "2. When was it last done?" in pdf_text(vendor.download("Download the PDF"))
    vendor.fill({"Response": ANSWER})
    vendor.field("Attachments").set_input_files(file("scan.pdf", b"Not a PDF."))
    vendor.press("Send the response")
    vendor.sees("scan.pdf is not a PDF file")
    expect(vendor.field("Response")).to_have_value(ANSWER)
    assert vendor.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    vendor.field("Attachments").set_input_files(file(PDF.name, PDF.data))
    vendor.press("Send the response")
    vendor.sees("Your response is recorded.")

    hse.follow("Close")
    hse.fill({"Resolution": "The certificate is in the dossier."})
    hse.press("Close the RFI")
    hse.follow(TASK, hse.card("Record"))
    expect(hse.main.locator("#state")).to_have_text("In progress")
    hse.sees("Every six months.")
    assert hse.download(PDF.name) == PDF.data
