from datetime import date
from decimal import Decimal

import pytest

from governance.ramp_up.curves import Curve, nearest_series, of_series, points_in, range_around
from governance.ramp_up.design import Design, design_in
from governance.ramp_up.outlook import Loss, Margin, Nearest, Reached, work_out
from orprogram.errors import Refused

START, THOUSAND = date(2028, 1, 1), Design(Decimal(1000), "t", "month")
IN_A_YEAR = Curve.through({12: 100})


@pytest.mark.parametrize(
    ("series", "percents"),
    [
        (1, [87, 98, 101, 102, 104, 105]),
        (2, [53, 78, 89, 92, 93, 94]),
        (3, [40, 58, 70, 76, 80, 83]),
        (4, [27, 39, 46, 51, 54, 56]),
    ],
)
def test_a_series_passes_through_its_published_values_and_ends_with_them(series, percents):
    assert list(of_series(series).percents[5::6]) == percents


def test_months_between_are_on_straight_lines_from_nothing():
    assert [of_series(1)[month] for month in (1, 3, 15)] == [
        Decimal("14.5"),
        Decimal("43.5"),
        Decimal("99.5"),
    ]


@pytest.mark.parametrize(("series", "low", "high"), [(1, 76, 100), (2, 56, 100), (3, 37, 80), (4, 37, 60)])
def test_the_range_is_the_neighbouring_series_widened_by_the_reading_error(series, low, high):
    assert [each[12] for each in range_around(series)] == [low, high]


def test_a_level_that_is_never_reached_is_not_extrapolated():
    first, second, fourth = (work_out(each, IN_A_YEAR, THOUSAND, START, {}) for each in (1, 2, 4))
    assert first.to_design == Reached(expected=16, earliest=12, latest=None, plan=12)
    assert (second.to_design.expected, second.to_near_design.expected) == (None, 20)
    assert fourth.to_design == Reached(None, None, None, 12)


def test_the_loss_against_plan_in_output_and_in_money():
    """Six months that rise from a to b add up to 2.5a + 3.5b points.

    So series 1 has 3,319.5, series 2 has 2,759 and series 3 has 2,234.5, and the plan 650 + 2,400 = 3,050.
    The range adds or takes 72. A point is 10 t, and the plan's first two months are 250 t.
    """
    actuals = {START: Decimal(50), date(2028, 2, 1): Decimal(140)}
    outlook = work_out(2, IN_A_YEAR, THOUSAND, START, actuals, Margin(Decimal("2.5"), "USD"))
    assert outlook.lost == Loss(expected=2910, least=-3415, most=8875, so_far=60)
    assert outlook.money_lost == Loss(7275, -8538, 22188, 150)
    assert outlook.months[-1].lost == 2910
    # Series 3 has 6.67 and 13.33 against 5 and 14.
    assert outlook.nearest == Nearest(series=3, points=Decimal("1.2"), months=2)
    assert [each.actual_percent for each in outlook.months[:3]] == [5, 14, None]


def test_a_plan_of_the_same_series_loses_nothing():
    outlook = work_out(3, of_series(3), THOUSAND, START, {})
    assert (str(outlook.lost.expected), outlook.lost.so_far, outlook.money_lost) == ("0", None, None)


@pytest.mark.parametrize(
    ("design", "output"),
    [(Design(Decimal(100), "t", "day"), "841"), (Design(Decimal("2.4"), "Mt", "year"), "0.0580")],
)
def test_a_month_has_its_own_days_and_a_small_figure_its_decimals(design, output):
    """February 2028 has 29 days, at 29% of design."""
    assert str(work_out(1, IN_A_YEAR, design, START, {}).months[1].output) == output


def test_a_tie_between_two_series_goes_to_the_slower():
    assert nearest_series({12: Decimal(68)}) == (3, 10)


def test_an_own_plan_stays_level_after_its_last_point():
    plan = Curve.through(points_in("12: 90%; 6:60"))
    assert [plan[month] for month in (1, 9, 12, 36)] == [10, 75, 90, 90]
    assert points_in(" 18 ") == {18: 100}


@pytest.mark.parametrize(
    "text", ["", "soon", "0", "37", "6:60,6:70", "6:201", "6:-5", "6:60,", "٦", "9" * 5000]
)
def test_a_plan_that_cannot_be_followed_is_refused(text):
    with pytest.raises(Refused):
        points_in(text)


@pytest.mark.parametrize(
    ("text", "design"),
    [
        ("120,000 tpd ore processing", Design(120000, "t", "day")),
        ("2.5 Mtpa", Design(Decimal("2.5"), "Mt", "year")),
        ("25000 t/y LCE", Design(25000, "t", "year")),
        ("120.000 tpd", None),
        ("2,5 Mtpa", None),
        ("Two trains", None),
    ],
)
def test_a_capacity_is_taken_from_its_fact_only_where_it_is_clear(text, design):
    assert design_in(text) == design
