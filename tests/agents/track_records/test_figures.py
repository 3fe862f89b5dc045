from collections import Counter
from datetime import date, timedelta
from decimal import Decimal

from agents.reviewing.trust import TaskRecord, trust_from
from agents.track_records.charts import days_between, tokens_chart
from agents.track_records.figures import Tally, figures, waits_for
from tests.cast import MONDAY

NOBODY = trust_from([], [])


def hour(number):
    return MONDAY + timedelta(hours=number)


def shown(tally, trust=NOBODY, before=NOBODY):
    return {each.key: (each.value, each.shown, each.basis) for each in figures(tally, trust, before)}


def test_no_data_is_not_zero():
    assert set(shown(Tally()).values()) == {(None, "", "")}
    assert all(each.method for each in figures(Tally(), NOBODY, NOBODY))


def test_rates_medians_and_costs():
    tally = Tally(
        requests=3,
        retries_passed=[True, True, False],
        canaries_matched=[True] + [False] * 7,
        waits=[timedelta(hours=each) for each in (1, 48, 96, 1000)],
        costs=[Decimal("0.25"), Decimal("0.005")],
    )
    found = shown(tally)
    assert found["retry_success"] == (67, "67%", "2 of 3")
    assert found["canaries"] == (13, "13%", "1 of 8")
    assert found["time_to_acceptance"] == (72, "3.0 days", "accepted: 4")
    assert found["cost"] == (Decimal("0.255"), "0.2550", "1 unpriced")
    assert (found["interventions"][0], found["fm_rejections"][0]) == (0, None)


def test_drift_is_the_change_in_trust():
    good, bad = TaskRecord(True, True), TaskRecord(False, True)
    found = shown(Tally(), trust_from([good, good, bad], []), trust_from([good], []))
    assert found["first_pass_yield"] == (66, "66%", "2 of 3")
    assert found["drift"] == (Decimal("-0.34"), "-0.34", "from 1.00")


def test_a_later_revision_waits_from_its_own_first_run():
    waits = waits_for([hour(5), hour(30)], [hour(0), hour(2), hour(20), hour(24), hour(40)])
    assert waits == {hour(5): timedelta(hours=5), hour(30): timedelta(hours=10)}


def test_tokens_are_added_up_to_each_day():
    days = days_between(date(2027, 1, 1), date(2027, 1, 13))
    assert [each.day for each in days] == [1, 3, 5, 7, 9, 11, 13]
    chart = tokens_chart(Counter({date(2027, 1, 2): 5, date(2027, 1, 7): 10}), days)
    assert list(chart.curves[0].values) == [0, 5, 5, 15, 15, 15, 15]
