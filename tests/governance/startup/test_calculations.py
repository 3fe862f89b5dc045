"""Burn-downs, the skyline and a system's equipment, with no database."""

from datetime import date, timedelta
from xml.etree import ElementTree

import pytest

from agents.specialists.execution.systems import Stage, System
from governance.startup.burn_down import Life, burn_down, lives_in
from governance.startup.equipment import equipment_of
from governance.startup.skyline import Progress, Skyline
from orprogram.formats.reports.charts import chart_svg
from tests.agents.readiness.site import TODAY, table


def week(count):
    return TODAY + timedelta(weeks=count)


def test_a_burn_down_counts_what_was_open_each_week_against_the_due_dates():
    lives = [
        Life(week(-3), week(-1), week(-2)),
        Life(week(-3), None, week(-1)),
        Life(week(-1), None, week(2)),
        Life(week(-1), None, None),
    ]
    found = burn_down("a", "A", lives, TODAY)
    assert found.days == [week(count) for count in range(-4, 3)]
    assert (found.open, found.planned) == ([0, 2, 2, 3, 3], [0, 2, 1, 2, 2, 2, 1])
    assert (found.total, found.overdue, found.points[-1]) == (
        4,
        1,
        {"day": week(2), "open": None, "planned": 1},
    )


def test_impossible_dates_neither_miscount_today_nor_flatten_the_chart():
    lives = [Life(date.min, None, date.max), Life(week(5), None, date.min), Life(week(-1), week(-9), None)]
    found = burn_down("a", "A", [*lives, Life(week(-2), week(3), None)], TODAY)
    assert (found.open[-1], min(found.open), min(found.planned)) == (2, 1, 1)
    assert week(-110) < found.days[0] < TODAY < found.days[-1] < week(60)
    assert TODAY in found.days


def test_versions_tell_when_a_row_appeared_and_when_it_was_last_closed():
    versions = [
        {"a": True, "b": False},
        {"a": False, "b": True, "c": True},
        {"a": False, "b": False, "c": True},
    ]
    assert lives_in(zip(map(week, range(3)), versions, strict=True)) == {
        "a": Life(week(0), week(1), None),
        "b": Life(week(0), week(2), None),
        "c": Life(week(1), None, None),
    }


def test_the_chart_draws_the_open_items_to_scale_and_says_them_in_words():
    chart = burn_down(
        "a", "<A>", [Life(week(-1), TODAY, week(1)), Life(week(-1), None, week(1))], TODAY
    ).chart
    svg = ElementTree.fromstring(chart_svg(chart))
    assert (svg.findtext("{*}title"), svg.findtext("{*}desc").split("; ")[2:]) == (
        "<A>",
        ["2026-12-21: Open 1, If closed when due 2", "2026-12-28: If closed when due 0"],
    )
    _sample, rise, fall = svg.findall(".//{*}line[@class='fill-series-1']")
    none, two, one = float(rise.get("y1")), float(rise.get("y2")), float(fall.get("y2"))
    assert none - two == 2 * (none - one) > 0


def progress(code="S", **dates):
    return Progress(System(row=2, code=code, **dates), Stage.ENERGISATION, TODAY)


@pytest.mark.parametrize(
    ("dates", "state", "days_late"),
    [
        ({"planned_energisation": TODAY}, "planned", 0),
        ({"planned_energisation": week(-1)}, "late", 7),
        ({"planned_energisation": week(-1), "actual_energisation": week(-2)}, "done", -7),
        ({"planned_energisation": week(-1), "actual_commissioning": TODAY}, "done", None),
        ({"actual_mechanical_completion": TODAY}, "not_planned", None),
    ],
)
def test_a_stage_is_done_late_or_planned(dates, state, days_late):
    assert (progress(**dates).state, progress(**dates).days_late) == (state, days_late)


def test_a_skyline_stacks_systems_by_week_and_closes_up_long_gaps():
    systems = [
        progress("late", planned_energisation=week(-2) + timedelta(days=6)),
        progress("done", planned_energisation=week(-2), actual_energisation=TODAY),
        progress("far", planned_energisation=week(30)),
        progress("none"),
    ]
    skyline = Skyline.of(Stage.ENERGISATION, systems, TODAY)
    weeks = [
        (each.monday, each.skipped, [block.system.code for block in each.blocks]) for each in skyline.weeks
    ]
    assert weeks == [
        (week(-2), 0, ["done", "late"]),
        (week(-1), 0, []),
        (TODAY, 0, []),
        (week(30), 29, ["far"]),
    ]
    assert ([each.monday for each in skyline.weeks if each.is_current], skyline.undated) == (
        [TODAY],
        systems[3:],
    )


def test_equipment_belongs_to_the_system_of_the_nearest_location_above_it():
    parents = {"MILL": "", "LUBE": "mill", "PUMP": "LUBE", "FEED": "MILL", "X": "Y", "Y": "X"}
    locations = table("locations", *({"code": code, "parent": parent} for code, parent in parents.items()))
    equipment = table("equipment", *({"tag": code.lower(), "location": code} for code in parents))
    named = [
        {"code": "Mill"},
        {"code": "S-2", "locations": ("lube",)},
        {"code": "S-3", "locations": ("LUBE",)},
    ]
    systems = table("systems", *named, {"code": "S-4"})
    found = [[item.tag for item in equipment_of(each, systems, locations, equipment)] for each in systems]
    assert found == [["mill", "feed"], ["lube", "pump"], ["lube", "pump"], []]
