import pytest

from agents.conflicts.crossings import crossing_in
from agents.conflicts.replies import read_cost, read_offer, read_value
from orprogram.errors import Unreadable


@pytest.mark.parametrize(
    ("text", "can", "cost", "days"),
    [
        ("No, commissioning date is fixed by EPC contract", False, None, None),
        ("Expediting possible for $450K premium", True, 450_000, None),
        ("Yes: 12 months instead of 18, for USD 450,000.", True, 450_000, None),
        ("Sí, por US$ 450.000", True, 450_000, None),
        ("Yes, for $1.2 million, with a delay of 3 weeks.", True, 1_200_000, 21),
        ("Yes, for 450000.", True, 450_000, None),
        ("Yes, 450,000", True, 450_000, None),
        ("Yes, for 12 pumps in area 300.", True, None, None),
        ("Yes, for 1.2 million.", True, 1_200_000, None),
        ("Yes, SP-4035 can come by 2027-01-20, early in 2027.", True, None, None),
        ("Yes, but 450000 is what they want.", None, None, None),
        ("Yes, at no extra cost.", True, 0, None),
        ("No problem, it can be done.", None, None, None),
        ("It is not possible.", False, None, None),
        ("We can't.", False, None, None),
        ("I will check whether it is possible.", None, None, None),
        ("I will answer as soon as possible.", None, None, None),
        ("> Yes, for $5,000\nWho said that?", None, None, None),
        ("Yes, for $400K or $500K.", None, None, None),
        ("Yes, for $400-500K.", None, None, None),
        ("Yes, at $2,000 per day.", None, None, None),
        ("Yes, for $1.250M.", None, None, None),
    ],
)
def test_an_offer_is_read_only_where_it_means_one_thing(text, can, cost, days):
    answer = read_offer(text)
    assert (answer.text, answer.can, answer.cost, answer.days) == (text, can, cost, days)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("300", "300"),
        ("Use 1,250.", "1250"),
        ("It is 310 since the roster study.", "310"),
        ("Our figure stands.", "285"),
        ("Not 285.", ""),
        ("Either 285 or 300.", ""),
        ("See the 2026 study.", ""),
        ("Is it 300?", ""),
    ],
)
def test_a_value_is_read_only_where_it_is_plainly_held(text, value):
    assert read_value(text, "count", ["285", "300"], "285").value == value


@pytest.mark.parametrize(
    ("text", "cost"), [("450000", 450_000), ("1 250 000", 1_250_000), ("1250,50", 1250.5)]
)
def test_a_cost_by_itself(text, cost):
    assert read_cost(text) == cost


@pytest.mark.parametrize("text", ["450,000", "450.000", "-5", "NaN", "1e9", "lots"])
def test_a_cost_that_is_doubtful_is_refused(text):
    with pytest.raises(Unreadable, match="plain digits"):
        read_cost(text)


@pytest.mark.parametrize(
    ("text", "register"),
    [
        ("Spare Parts Lead Time Conflict", "spares"),
        ("The water permit is delayed", "permits"),
        ("The permit-to-work training is late", None),
        ("Who stores the spares?", None),
        ("The spares and the permits are late", None),
    ],
)
def test_words_are_about_one_known_crossing_or_none(text, register):
    assert getattr(crossing_in(text), "register", None) == register
