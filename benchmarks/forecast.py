"""The forecast's engine, against the same simulation in plain Python."""

import random
import statistics
import time
from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeVar

from governance.forecast.engine import simulate
from governance.forecast.nodes import Node

TASKS = 1000
TRIALS = 10_000
GATES = 5
TURNS = 5
SEED = 1
MIN_SPEEDUP = 20

T = TypeVar("T")
# For each goal: its end in each trial, and in how many trials each node drove it.
Result = tuple[dict[str, list[int]], dict[str, dict[str, int]]]


def make_network(tasks: int) -> tuple[list[Node], list[str]]:
    """Every task has a spread, waits for one to three of the fifty before it, and belongs to a gate."""
    luck, nodes = random.Random(SEED), []
    for number in range(tasks):
        before = range(max(number - 50, 0), number)
        after = tuple(f"task:{each}" for each in luck.sample(before, min(luck.randint(1, 3), len(before))))
        days = luck.randint(2, 30)
        nodes.append(
            Node(f"task:{number}", days, days * luck.uniform(0.05, 0.3), days * luck.random(), after)
        )
    goals = [f"gate:G{number}" for number in range(GATES)]
    for place, goal in enumerate(goals):
        own = [f"task:{number}" for number in range(tasks) if number * GATES // tasks == place]
        nodes.append(Node(goal, after=(*goals[:place][-1:], *own)))
    return nodes, goals


def in_plain_python(nodes: Sequence[Node], goals: Sequence[str], trials: int, luck: random.Random) -> Result:
    """One trial at a time, on lists. Tracing back visits only the chains that set a goal's end."""
    places = {node.ref: place for place, node in enumerate(nodes)}
    plan = [(node.days, -node.early, node.late, [places[ref] for ref in node.after]) for node in nodes]
    triangular = luck.triangular
    goal_ends: dict[str, list[int]] = {goal: [] for goal in goals}
    drivers: dict[str, Counter[int]] = {goal: Counter() for goal in goals}
    for _trial in range(trials):
        starts: list[int] = []
        ends: list[int] = []
        for days, low, high, after in plan:
            start = 0
            for before in after:
                if ends[before] > start:
                    start = ends[before]
            taken = days + round(triangular(low, high, 0)) if low != high else days
            starts.append(start)
            ends.append(start + taken if taken > 0 else start)
        for goal in goals:
            goal_ends[goal].append(ends[places[goal]])
            chain, ahead = {places[goal]}, [places[goal]]
            while ahead:
                place = ahead.pop()
                for before in plan[place][3]:
                    if ends[before] == starts[place] and before not in chain:
                        chain.add(before)
                        ahead.append(before)
            drivers[goal].update(chain)
    return goal_ends, {goal: {nodes[place].ref: n for place, n in drivers[goal].items()} for goal in goals}


def vectorised(nodes: Sequence[Node], goals: Sequence[str], trials: int) -> Result:
    result = simulate(nodes, goals, trials, SEED)
    return {goal: result.ends[goal].tolist() for goal in goals}, result.drivers


def _timed(run: Callable[[], T]) -> tuple[float, float, T]:
    wall, cpu = time.perf_counter(), time.process_time()
    result = run()
    return time.perf_counter() - wall, time.process_time() - cpu, result


def measure(tasks: int = TASKS, trials: int = TRIALS) -> dict[str, float]:
    nodes, goals = make_network(tasks)
    turns = [_timed(lambda: vectorised(nodes, goals, trials)) for _turn in range(TURNS)]
    wall, cpu, (ends, drivers) = sorted(turns, key=lambda turn: turn[0])[TURNS // 2]
    plain_wall, plain_cpu, (plain_ends, _drivers) = _timed(
        lambda: in_plain_python(nodes, goals, trials, random.Random(SEED))
    )
    return {
        "tasks": tasks,
        "trials": trials,
        "seconds": round(wall, 3),
        "plain_seconds": round(plain_wall, 3),
        "speedup": round(plain_wall / wall, 1),
        "cpu_seconds": round(cpu, 3),
        "plain_cpu_seconds": round(plain_cpu, 3),
        # Of the last gate. The two sides draw different numbers, so their medians are close, not equal.
        "p50_days": statistics.median_low(ends[goals[-1]]),
        "plain_p50_days": statistics.median_low(plain_ends[goals[-1]]),
        "drivers": sum(ref not in goals for ref in drivers[goals[-1]]),
    }


def missed(figures: dict[str, float]) -> list[str]:
    return [] if figures["speedup"] >= MIN_SPEEDUP else [f"speedup must be at least {MIN_SPEEDUP}"]
