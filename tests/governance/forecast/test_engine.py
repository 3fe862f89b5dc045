import random
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import forecast as benchmark
from governance.forecast.engine import TICKETS, draws, simulate
from governance.forecast.network import Days, Goal, Item, Network, task_spread
from governance.forecast.nodes import Node
from governance.forecast.outlook import Finishes, Outlook
from orprogram.programs.calendar import WorkingCalendar
from orprogram.programs.policy import Policy
from orprogram.work.network import Activity, schedule

MONDAY = date(2027, 1, 4)
DRAWS = [41717, 53781, 10783, 10497, 25899]
DAYS = st.integers(0, 60).map(lambda days: MONDAY + timedelta(days=days))


@st.composite
def activities(draw):
    found = []
    for number in range(draw(st.integers(1, 12))):
        after = draw(st.sets(st.sampled_from([each.key for each in found]), max_size=3)) if found else ()
        found.append(Activity(f"task:{number}", draw(st.integers(0, 9)), tuple(sorted(after))))
    return found


@settings(max_examples=150, deadline=None)
@given(activities(), DAYS, DAYS, st.lists(DAYS, max_size=12))
def test_with_no_uncertainty_it_is_the_critical_path(tasks, start, target, holidays):
    calendar = WorkingCalendar(holidays)
    goal = Goal("G1", "Gate", max(target, start))
    nodes = [Node(each.key, each.duration, after=each.depends_on) for each in tasks]
    nodes.append(Node(goal.ref, after=tuple(each.key for each in tasks)))
    items = {each.key: Item("task", each.key.removeprefix("task:"), each.key) for each in tasks}
    network = Network(start, Days(start, calendar), Policy(forecast_trials=100), nodes, items, [goal])

    gate = Outlook(network).forecast.gates[0]

    plan = schedule(tasks, start, calendar)
    last = plan.timings[plan.critical_path[-1]].due if plan.critical_path_days else start
    assert gate.p10 == gate.p50 == gate.p90 == last
    overruns = schedule([replace(each, deadline=goal.target) for each in tasks], start, calendar).overruns
    assert gate.chance == (0 if overruns else 100)
    drivers = simulate(nodes, [goal.ref], 1, 0).drivers[goal.ref]
    assert set(drivers) - {goal.ref} == {key for key, timing in plan.timings.items() if not timing.float_days}


class Replay(random.Random):
    """Hands out the engine's draws, in the order in which plain Python asks for them."""

    def replaying(self, nodes, trials):
        streams = [
            draws(each.ref, trials, benchmark.SEED).tolist() for each in nodes if each.early or each.late
        ]
        self.tickets = (ticket for trial in zip(*streams, strict=True) for ticket in trial)
        return self

    def random(self):
        return (next(self.tickets) + 0.5) / TICKETS


def test_plain_python_gives_the_same_dates_and_drivers_on_the_same_draws():
    nodes, goals = benchmark.make_network(120)
    # One-sided, certain, and able to fall below zero.
    for place, spread in {3: (0, 6), 4: (2, 0), 5: (0, 0), 6: (40, 3)}.items():
        nodes[place] = replace(nodes[place], early=spread[0], late=spread[1])

    ends, drivers = benchmark.vectorised(nodes, goals, 501)

    assert (ends, drivers) == benchmark.in_plain_python(nodes, goals, 501, Replay().replaying(nodes, 501))
    assert len(set(ends["gate:G4"])) > 20
    assert any(0 < count < 501 for count in drivers["gate:G4"].values())


def test_the_benchmark_names_its_figures_and_its_target():
    figures = benchmark.measure(tasks=20, trials=100)

    assert {"seconds", "speedup"} <= set(figures)
    assert benchmark.missed({"speedup": 20}) == []
    assert benchmark.missed({"speedup": 19.9}) == ["speedup must be at least 20"]


def test_a_duration_follows_the_triangle():
    ends = simulate([Node("a", 20, early=10, late=30)], ["a"], 20_000, 1).ends["a"]

    # (10 + 20 + 50) / 3, and 10.5² / (10 * 40) of it up to the peak's day.
    assert ends.mean() == pytest.approx(26.67, abs=0.2)
    assert (ends <= 20).mean() == pytest.approx(0.275, abs=0.01)
    assert 10 <= ends.min() <= 11
    assert 49 <= ends.max() <= 50


def test_the_draws_are_the_same_on_every_machine():
    assert draws("task:T-001", 5, 1).tolist() == DRAWS
    assert draws("task:T-001", 5, 2).tolist() != DRAWS


def test_an_unrelated_node_leaves_the_others_their_luck():
    nodes = [Node("a", 10, 2, 9), Node("b", 10, 2, 9), Node("goal", after=("a", "b"))]

    alone = simulate(nodes, ["goal"], 1000, 1)
    beside = simulate([Node("new", 3, 1, 1), *nodes], ["goal"], 1000, 1)

    assert (beside.tally("goal"), beside.drivers) == (alone.tally("goal"), alone.drivers)
    assert 450 < alone.drivers["goal"]["a"] < 650


def test_percentiles_and_chances_are_read_without_flattery():
    days = [MONDAY + timedelta(days=each) for each in (0, 1, 2, 3)]
    finishes = Finishes(days, [1000, 4999, 9999, 10_000])

    assert [finishes.percentile(each) for each in (10, 50, 90)] == [days[0], days[2], days[2]]
    chances = [finishes.chance_by(day) for day in (date.min, *days)]
    assert chances == [0, 10, Decimal("49.9"), Decimal("99.9"), 100]


@pytest.mark.parametrize(
    ("duration", "left", "estimate", "spread"),
    [
        (20, 20, None, (2, 6)),
        (20, 10, None, (1, 3)),
        (20, 90, None, (2, 6)),
        (20, 20, (12, 50), (8, 30)),
        (20, 5, (12, 50), (2, 7.5)),
        (20, 0, (12, 50), (0, 0)),
        (60, 60, (12, 50), (48, 0)),
        (0, 0, (0, 4), (0, 4)),
    ],
)
def test_only_the_work_that_is_left_is_in_doubt(duration, left, estimate, spread):
    assert task_spread(duration, left, estimate, Policy()) == spread
