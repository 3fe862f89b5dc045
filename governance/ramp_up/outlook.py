"""A ramp-up worked out month by month. Pages, files, REST and the command all show this. No ORM."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from decimal import ROUND_HALF_UP, Decimal

from governance.ramp_up import curves
from governance.ramp_up.curves import DESIGN, EACH_MONTH, Curve
from governance.ramp_up.design import Design, nth_month

# Three of the four series never reach design output, so this level is given too.
NEAR_DESIGN = Decimal(90)


@dataclass(frozen=True)
class Month:
    number: int
    month: date
    # Of design output.
    percent: Decimal
    low_percent: Decimal
    high_percent: Decimal
    plan_percent: Decimal
    actual_percent: Decimal | None
    # In the design's unit.
    output: Decimal
    plan_output: Decimal
    actual_output: Decimal | None
    # Against the plan, from the first month to this one, if the series holds.
    lost: Decimal


@dataclass(frozen=True)
class Reached:
    """Months since start-up. None is not within the curves' 36 months."""

    expected: int | None
    earliest: int | None
    latest: int | None
    plan: int | None


@dataclass(frozen=True)
class Loss:
    """Against the plan. A gain is negative."""

    expected: Decimal
    least: Decimal
    most: Decimal
    # In the months that have their actual output.
    so_far: Decimal | None


@dataclass(frozen=True)
class Margin:
    per_unit: Decimal
    currency: str


@dataclass(frozen=True)
class Nearest:
    series: int
    # The mean distance, in points of design output.
    points: Decimal
    months: int


@dataclass(frozen=True)
class Outlook:
    series: int
    design: Design
    months: list[Month]
    to_design: Reached
    to_near_design: Reached
    lost: Loss
    nearest: Nearest | None
    # Both are None unless money was asked for.
    margin: Margin | None
    money_lost: Loss | None


def _rounded(value: Decimal, places: int) -> Decimal:
    # Adding zero turns "-0" into "0".
    return value.quantize(Decimal(10) ** -places, ROUND_HALF_UP) + 0


def work_out(
    series: int,
    plan: Curve,
    design: Design,
    start: date,
    actuals: Mapping[date, Decimal],
    margin: Margin | None = None,
) -> Outlook:
    """A month's output is its design output times the curve's value at its end. Only results are rounded."""
    curve, (low, high) = curves.of_series(series), curves.range_around(series)
    days = {number: nth_month(start, number) for number in EACH_MONTH}
    full = {number: design.in_month(day) for number, day in days.items()}
    actual = {number: DESIGN * actuals[day] / full[number] for number, day in days.items() if day in actuals}
    # A design in Mt needs decimals, and one in tonnes does not.
    places = max(3 - full[1].adjusted(), 0)

    def short_of_plan(percents: Curve | Mapping[int, Decimal], months: range | list[int]) -> Decimal:
        return sum((full[each] * (plan[each] - percents[each]) / DESIGN for each in months), Decimal(0))

    def loss(factor: Decimal, places: int) -> Loss:
        expected, least, most = (
            _rounded(short_of_plan(each, EACH_MONTH) * factor, places) for each in (curve, high, low)
        )
        so_far = _rounded(short_of_plan(actual, list(actual)) * factor, places) if actual else None
        return Loss(expected, least, most, so_far)

    def reached(percent: Decimal) -> Reached:
        return Reached(*(each.reaches(percent) for each in (curve, high, low, plan)))

    months = [
        Month(
            number=number,
            month=day,
            percent=_rounded(curve[number], 1),
            low_percent=_rounded(low[number], 1),
            high_percent=_rounded(high[number], 1),
            plan_percent=_rounded(plan[number], 1),
            actual_percent=_rounded(actual[number], 1) if number in actual else None,
            output=_rounded(full[number] * curve[number] / DESIGN, places),
            plan_output=_rounded(full[number] * plan[number] / DESIGN, places),
            actual_output=actuals.get(day),
            lost=_rounded(short_of_plan(curve, EACH_MONTH[:number]), places),
        )
        for number, day in days.items()
    ]
    nearest = None
    if actual:
        closest, distance = curves.nearest_series(actual)
        nearest = Nearest(closest, _rounded(distance, 1), len(actual))
    return Outlook(
        series=series,
        design=design,
        months=months,
        to_design=reached(DESIGN),
        to_near_design=reached(NEAR_DESIGN),
        lost=loss(Decimal(1), places),
        nearest=nearest,
        margin=margin,
        money_lost=loss(margin.per_unit, 0) if margin else None,
    )
