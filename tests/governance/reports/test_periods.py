from datetime import date

import pytest

from governance.reports.periods import Period, Schedule
from orprogram.programs.calendar import WorkingCalendar

day = date.fromisoformat


def schedule(frequency, *holidays):
    """For a program that starts on a Wednesday."""
    return Schedule(frequency, day("2026-12-23"), WorkingCalendar(map(day, holidays)))


@pytest.mark.parametrize(
    ("frequency", "within", "expected"),
    [
        ("weekly", "2027-01-03", ("2026-12-28", "2027-01-03", "2027-01-04")),
        ("fortnightly", "2026-12-29", ("2026-12-21", "2027-01-03", "2027-01-04")),
        ("fortnightly", "2026-12-20", ("2026-12-07", "2026-12-20", "2026-12-21")),
        ("monthly", "2026-12-31", ("2026-12-01", "2026-12-31", "2027-01-04")),
        ("monthly", "2028-02-10", ("2028-02-01", "2028-02-29", "2028-03-01")),
    ],
)
def test_a_period_is_due_on_the_first_working_day_after_it(frequency, within, expected):
    assert schedule(frequency, "2027-01-01").around(day(within)) == Period(*map(day, expected))


def test_weeks_that_a_shutdown_makes_due_on_one_day_are_one_report_and_none_is_missed():
    weeks = schedule("weekly", "2026-12-28", "2026-12-29", "2026-12-30", "2026-12-31", "2027-01-01")
    whole = Period(day("2026-12-21"), day("2027-01-03"), day("2027-01-04"))
    assert weeks.catch_up(weeks.around(day("2026-12-23")), day("2027-01-04")) == ([], whole)
