import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.wording.figures import fault_in, figures_in, invented


@pytest.mark.parametrize(
    ("original", "reworded"),
    [
        ("12 of 40 procedures are approved.", "We have now approved 12 of 40 procedures."),
        ("G3 is on 22 February 2027, so hurry.", "Please note: G3 takes place on 22 February 2027."),
        ("Three permits are late", "We regret that three permits are late."),
        ("G3 is near and 4 crews aren't ready.", "G3 is coming. Sadly, 4 crews are not ready."),
        ("We have 4 crews. Do not wait.", "We have 4 crews. Please act now."),
        ("## Cost\n- spent USD 4.2 million", "## Spending\n* We have spent USD 4.2 million."),
        ("Answer RFI-004 (urgent).", "Please answer RFI-004, which is urgent."),
        ("- Operations: 80%\n- Assets: 60%", "- Operations has reached 80%.\n- Assets stands at 60%."),
        ("No figure here.", "There is no figure here."),
    ],
)
def test_wording_may_change_around_the_figures(original, reworded):
    assert fault_in(reworded, original) == ""


@pytest.mark.parametrize(
    ("original", "reworded"),
    [
        ("12 procedures", "13 procedures"),
        ("12 procedures", "twelve procedures"),
        ("12 procedures", "12 permits"),
        ("12 of 40", "12 to 40"),
        ("1,200 t", "1.200 t"),
        ("1 200 t", "1, 200 t"),
        ("0.5", ".5"),
        ("variance -5", "variance 5"),
        ("variance −5%", "variance +5%"),
        ("variance - 5", "variance 5"),
        ("variance minus 5", "variance 5"),
        ("variance (1,200)", "variance 1,200"),
        ("- 5 days", "-5 days"),
        ("80%", "80"),
        ("80 %", "80 points"),
        ("5 MW", "5 mW"),
        ("40 m³", "40 m²"),
        ("40 t/h", "40 t/d"),
        ("40 t per day", "40 t per hour"),
        ("40 t a day", "40 t a week"),
        ("3 working days", "3 working weeks"),
        ("3 days late", "3 days early"),
        ("at least 95%", "at most 95%"),
        ("over 40", "under 40"),
        ("it rose by 5%", "it fell by 5%"),
        ("USD 4.2 million", "CLP 4.2 million"),
        ("USD 4.2 million", "USD 4.2 billion"),
        ("$5", "€5"),
        ("€ 5", "£ 5"),
        ("22 February 2027", "22 March 2027"),
        ("by the end of May", "by the end of June"),
        ("2027-02-03", "2027-03-02"),
        ("on Monday", "on Tuesday"),
        ("at 7:30 am", "at 7:30 pm"),
        ("G3", "G4"),
        ("RFI-004", "RFI-040"),
        ("three crews", "four crews"),
        ("twenty-one crews", "twenty-two crews"),
        ("half of the crews", "a third of the crews"),
        ("½ of it", "¼ of it"),
        ("12", "١٢"),
        ("pay 12", "pay \u202e 12"),
    ],
)
def test_a_changed_figure_is_found(original, reworded):
    assert fault_in(reworded, original)


@pytest.mark.parametrize(
    ("reworded", "said"),
    [
        ("Approved: 12. Rejected: 4.", "It changed “3” to “4”."),
        ("Approved: 12. Some were rejected.", "It dropped “3”."),
        ("Approved: 12. Rejected: 3. In all: 15.", "It added “15”."),
        ("Approved: 12. Rejected: 3. Again: 3.", "It added “3”."),
        ("Approved: 12. Rejected: 3. See evil.example.com", "It added “evil.example.com”."),
        ("Approved: 3. Rejected: 12.", "It changed the order of “12”, “3”."),
        ("Rejected: 12. Approved: 3.", "It attached “12”, “3” to something else."),
    ],
)
def test_the_fault_is_named(reworded, said):
    assert fault_in(reworded, "Approved: 12. Rejected: 3.") == said


@pytest.mark.parametrize(
    ("original", "reworded", "said"),
    [
        ("46 of 47 spares are on site.", "46 of 47 spares are missing.", "changed “on site” to “missing”"),
        ("80% of the work is accepted.", "80% of the work is still to do.", "changed “accepted” to “still”"),
        ("- Spares (not yet)", "- Spares (ready)", "changed “not”, “yet” to “ready”"),
        ("1. Spares are here", "1. Spares aren’t here", "added “not”"),
        ("G3 can go ahead.", "G3 cannot go ahead.", "added “not”"),
        ("RFI-004 is answered.", "RFI-004 is unanswered.", "changed “answered” to “unanswered”"),
        ("At G3, we are Red.", "At G3, we are Amber.", "changed “red” to “amber”"),
        ("- Spares: late\n- Permits", "- Spares\n- Permits: late", "attached “late”"),
        ("- Spares: late\n- Permits: met", "- Permits: late\n- Spares: met", "attached “late”, “met”"),
        ("G2 is not near and G3 is near.", "G2 is near and G3 is not near.", "attached “not”"),
    ],
)
def test_what_is_said_of_a_figure_or_an_item_cannot_change(original, reworded, said):
    assert said in fault_in(reworded, original)


def test_indices_cannot_change_places():
    assert fault_in("CPI is 0.94 and SPI is 1.02.", "SPI is 0.94 and CPI is 1.02.")


WORDS = st.lists(
    st.sampled_from(["the", "crew", "of", "-", "G3", "\n", "12", "(7)", "May", "4.5%,", "and", "."])
)


@given(WORDS, st.data())
def test_no_digit_can_change(words, data):
    text = " ".join([*words, "9"])
    place = data.draw(st.sampled_from([n for n, each in enumerate(text) if each.isdigit()]))
    assert fault_in(f"{text[:place]}0{text[place + 1 :]}", text)


@given(st.text())
def test_every_digit_of_any_text_is_in_a_figure(text):
    held = "".join(each.text for each in figures_in(text))
    assert [each for each in held if each.isdigit()] == [each for each in text if each.isdigit()]
    assert fault_in(text, text) == ""


def test_a_new_text_may_repeat_its_sources_figures_and_no_others():
    assert invented("One of the 12 trucks stops by 3 May.", "Why 12 trucks?") == ["3", "May"]
