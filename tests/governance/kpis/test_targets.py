from datetime import date
from decimal import Decimal

import pytest

from governance.actions.kpis import add_kpi, reset_target, set_target, switch_kpi
from governance.kpis.limits import judge, usual_limits
from governance.queries.kpi_catalogue import BUILT_IN
from orprogram.errors import Forbidden, NotFound, Outdated, Refused, Unreadable
from orprogram.programs.policy import Policy
from tests.cast import Team, small_project
from tests.governance.kpis.support import card, enter, figure, reading, records
from tests.governance.planning.configs import config

OWN = {"title": "Días de parada", "perspective": "cost", "target": Decimal(2), "limit": Decimal(5)}


def limits(team, key, workstream=""):
    found = reading(team, key, workstream)
    return str(found.target), str(found.limit)


@pytest.mark.parametrize(
    ("key", "colours"),
    [
        ("work_done", {"90": "green", "89.99": "amber", "70": "amber", "69.99": "red"}),
        ("spi", {"0.9501": "green", "0.95": "amber", "0.9": "amber", "0.8999": "red"}),
        ("budget_spent", {"100": "green", "100.1": "amber", "110": "amber", "110.1": "red"}),
        ("rfis_in_time", {"85.1": "green", "85": "red"}),
        ("reach", {"95": "green", "94.9": "red"}),
    ],
)
def test_colours_at_the_boundaries(key, colours):
    metric = BUILT_IN[key]
    assert {each: judge(metric, Decimal(each), usual_limits(metric, Policy())) for each in colours} == colours


def test_all_in_time_meets_a_target_that_must_be_beaten():
    metric = BUILT_IN["rfis_in_time"]
    assert judge(metric, Decimal(100), usual_limits(metric, Policy(rfi_closure_target=100))) == "green"


def test_a_workstream_follows_the_program_until_it_has_its_own_target(team):
    by = {"actor": team.manager}
    set_target(team.program, "submissions_accepted", target=Decimal("85.5"), **by)
    set_target(team.program, "submissions_accepted", workstream="hse", limit=Decimal(75), **by)
    assert limits(team, "submissions_accepted", "operations") == ("85.5", "60")
    assert limits(team, "submissions_accepted", "hse") == ("85.5", "75")
    reset_target(team.program, "submissions_accepted", **by)
    assert limits(team, "submissions_accepted", "operations") == ("80", "60")
    reset_target(team.program, "submissions_accepted", workstream="hse", **by)
    assert limits(team, "submissions_accepted", "hse") == ("80", "60")
    events = records(team).events.filter(subject="submissions_accepted").order_by("sequence")
    assert [each.details["changes"] for each in events][:2] == [
        {"target": ["80", "85.5"]},
        {"hse limit": ["60", "75"]},
    ]


def test_a_target_that_is_a_setting_is_changed_there(team):
    set_target(team.program, "spi", actor=team.director, target=Decimal("0.98"))
    assert records(team).policy.index_green == Decimal("0.98")
    assert limits(team, "cpi") == ("0.98", "0.90")
    reset_target(team.program, "cpi", actor=team.director)
    assert records(team).program.settings == {}


def test_a_target_that_makes_no_sense_is_refused(team):
    for key, given, says in [
        ("work_done", {"target": Decimal(60)}, "cannot be above the target"),
        ("trir", {"target": Decimal(2)}, "cannot be below the target"),
        ("work_done", {"target": Decimal(101)}, "over 100"),
        ("satisfaction", {"limit": Decimal(0)}, "under 1"),
        ("trir", {"limit": Decimal("1e40")}, "12 digits"),
        ("trir", {"limit": Decimal("1.0001")}, "3 decimals"),
        ("reach", {"limit": Decimal(50)}, "no amber"),
        ("spi", {"target": Decimal(1), "workstream": "hse"}, "one figure"),
        ("spi", {}, "Give a target"),
    ]:
        with pytest.raises(Refused, match=says):
            set_target(team.program, key, actor=team.manager, **given)
    assert not team.program.kpis.exists()


def test_a_stale_edit_is_refused(team):
    seen = records(team).program.chain.length
    set_target(team.program, "trir", actor=team.director, limit=Decimal(2))
    with pytest.raises(Outdated):
        set_target(team.program, "trir", actor=team.manager, limit=Decimal(3), seen=seen)


def test_one_that_is_off_leaves_the_scorecard_and_takes_no_reading(team):
    switch_kpi(team.program, "trir", actor=team.manager, enabled=False)
    assert (card(team).about("trir"), card(team).summary["no_data"]) == ([], 17)
    with pytest.raises(Refused, match="switched off"):
        enter(team, "trir", 1)


def test_a_programs_own_kpi(team):
    assert add_kpi(team.program, actor=team.manager, better="lower", **OWN).key == "dias_de_parada"
    enter(team, "dias_de_parada", "2.5", by="hse", workstream="hse")
    assert [(each.workstream, each.health) for each in card(team).about("dias_de_parada")] == [
        ("", None),
        ("hse", "amber"),
    ]
    for more, says in [
        ({"better": "lower"}, "already"),
        ({"key": "a-b"}, "small letters"),
        ({"key": "b"}, "above"),
    ]:
        with pytest.raises(Refused, match=says):
            add_kpi(team.program, actor=team.manager, **OWN | more)


def test_who_may_enter_what(team):
    for key, by, workstream in [
        ("trir", "operations", ""),
        ("satisfaction", "hse", ""),
        ("satisfaction", "hse", "execution"),
    ]:
        with pytest.raises(Forbidden):
            enter(team, key, 3, by=by, workstream=workstream)
    with pytest.raises(Refused, match="measured from the records"):
        enter(team, "spi", 1)
    with pytest.raises(Refused, match="after today"):
        enter(team, "trir", 1, day=date(2026, 12, 22))
    with pytest.raises(NotFound, match="The keys are: work_done"):
        enter(team, "tir", 1)


def test_the_latest_day_counts_until_it_is_too_old(team, days):
    enter(team, "trir", "0.9")
    enter(team, "trir", "0.2", note="Corrected")
    enter(team, "trir", "0.7", day=date(2026, 11, 1))
    assert reading(team, "trir").basis == "Read on 2026-12-21. Corrected"
    seen = []
    for step in (35, 1, 56, 1):
        days.traveller.shift(step * 86400)
        seen.append((*figure(team, "trir"), reading(team, "trir").old))
    assert seen == [
        ("0.2", "green", False),
        ("0.2", "green", True),
        ("0.2", "green", True),
        (None, None, False),
    ]


def test_a_config_sets_the_same(db, days):
    kpis = [
        {"key": "SPI", "target": "0.97"},
        {"key": "work_done", "workstream": "agent-hse", "target": "100%", "limit": 80},
        {"key": "adoption", "enabled": False},
        {"key": "stops", "workstream": "operations", "better": "lower", **OWN},
    ]
    team = Team(small_project(kpis=kpis))
    assert team.program.policy.index_green == Decimal("0.97")
    assert [limits(team, "work_done", each) for each in ("", "hse")] == [("90", "70"), ("100", "80")]
    assert limits(team, "stops", "operations") == ("2", "5")
    assert card(team).about("adoption") == []


def test_a_config_names_every_fault():
    kpis = [
        {"key": "sip", "target": 1},
        {"key": "trir", "target": "0,5"},
        {"key": "work_done", "limit": 95},
        {"key": "cpi", "title": "Mine"},
        {"key": "new", "title": "New", "perspective": "safety", "target": 1},
        {"key": "spi", "workstream": "hse"},
        {"key": "reach", "target": 80},
    ]
    with pytest.raises(Unreadable) as refusal:
        config(kpis=kpis, settings={"reach_target": 90})
    said = {each.key.removeprefix("project.kpis"): each.message for each in refusal.value.problems}
    assert list(said) == [
        "[0].key",
        "[1].target",
        "[2].limit",
        "[3].title",
        "[4].perspective",
        "[4].limit",
        "[5].workstream",
        "[6]",
    ]
    assert "Did you mean “spi”?" in said["[0].key"]
