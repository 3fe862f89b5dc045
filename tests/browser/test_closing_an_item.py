"""The contributor closes the A item that holds Reagents, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.agents.items.support import PHOTO
from tests.browser.person import file

pytestmark = [pytest.mark.browser, pytest.mark.slow]

ITEM = "Spray shield is missing from the acid unloading pump's discharge flange"
PHONE = {"width": 375, "height": 667}


def fits_the_screen(person):
    return person.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_a_contributor_closes_an_item_with_a_photo_and_the_hse_lead_verifies_it(demo):
    contributor, hse = demo["contributor"], demo["hse"]
    contributor.go_to("My work")
    contributor.page.set_viewport_size(PHONE)
    contributor.follow("All your items", contributor.card("Punch list: your open items"))
    assert fits_the_screen(contributor)
    contributor.follow(ITEM)

    camera = contributor.field("Take a photo")
    expect(camera).to_have_attribute("capture", "environment")
    camera.set_input_files(file(PHOTO.filename, PHOTO.data))
    contributor.fill({"Note": "The shield is fitted."})
    assert fits_the_screen(contributor)
    contributor.press("Close the item")
    contributor.sees("To be verified by")
    expect(contributor.main.get_by_role("button", name="Verify the item")).to_have_count(0)

    hse.go_to("My work")
    hse.follow("All that you can verify", hse.card("Punch list: for you to verify"))
    hse.main.get_by_role("listitem").filter(has_text=ITEM).get_by_role("checkbox").check()
    hse.press("Verify 1")
    photo = hse.main.get_by_role("img", name=PHOTO.filename)
    expect(photo).to_have_js_property("naturalWidth", 64)
    hse.press("Verify the item")
    hse.sees("1 item is verified.")

    hse.go_to("Start-up")
    hse.follow("Reagents")
    hse.sees("Nothing mandatory stands in its way.")
