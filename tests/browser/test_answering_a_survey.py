"""A crew answers on one shared phone, with no account, and the manager acts on the result."""

import re

import pytest
from playwright.sync_api import expect

from communications.adkar.scores import SCALE, STATEMENTS
from tests.browser.person import table_row
from tests.browser.test_closing_an_item import PHONE, fits_the_screen

pytestmark = [pytest.mark.browser, pytest.mark.slow]

CREWS = "Maintenance crews"


def score(person, word):
    for statement, digit in zip(STATEMENTS.values(), word, strict=False):
        choices = person.main.get_by_role("group", name=str(statement))
        choices.get_by_role("radio", name=str(SCALE[int(digit)]), exact=True).check()


def test_five_people_answer_on_one_phone_and_the_heat_map_shows_their_barrier(demo, newcomer):
    manager, crew = demo["manager"], newcomer()
    manager.page.goto("/programs/SV-001/adoption/")
    manager.follow("Surveys")
    manager.follow("Open a round")
    manager.fill({"Title": "After the first month"})
    manager.press("Open the round")
    link = manager.main.get_by_role("listitem").filter(has_text=CREWS).get_by_role("code").inner_text()

    crew.page.set_viewport_size(PHONE)
    crew.page.goto(link)
    assert fits_the_screen(crew)
    score(crew, "4442")
    crew.fill({"Anything to add?": "One tablet for eight of us."})
    crew.press("Send my answers")
    crew.sees("Choose one.")
    for word in ("44423", "54423", "44333", "45422", "44434"):
        score(crew, word)
        crew.press("Send my answers")
        crew.page.reload()
        crew.sees("has been counted")
        crew.press("Let the next person answer")

    manager.follow("Close the round")
    manager.press("Close the round")
    manager.sees("One tablet for eight of us.")
    manager.follow("See the scores")
    row = table_row(manager.main, CREWS)
    expect(row.get_by_role("rowheader")).to_contain_text("5 answers")
    expect(row.get_by_role("cell").filter(has_text="Barrier")).to_contain_text("2.4")
    expect(row).to_contain_text("Moved on from knowledge")
    manager.follow(re.compile(rf"Suggestions ?: {CREWS}"))
    manager.press("Make it a draft bulletin")
    manager.sees("time to practise")
