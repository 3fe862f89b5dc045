"""The Monte Carlo simulation. Each step works on all the trials at once.

It uses only the generator's raw bits, which numpy keeps the same from version to version, and arithmetic
that IEEE 754 rounds exactly. So every machine gives the same figures.
"""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from governance.forecast.nodes import Node

TICKETS = 2**16

Ends = dict[str, NDArray[np.int32]]


@dataclass(frozen=True)
class Trials:
    # By ref, the working day on which it ended in each trial.
    ends: Ends
    # For each goal, in how many trials each node lay on a chain that set its end.
    drivers: dict[str, dict[str, int]]

    def tally(self, ref: str) -> list[tuple[int, int]]:
        """Each day on which it ended in some trial, and in how many trials it had ended by then."""
        days, counts = np.unique(self.ends[ref], return_counts=True)
        return list(zip(days.tolist(), counts.cumsum().tolist(), strict=True))


def draws(ref: str, trials: int, seed: int) -> NDArray[np.uint16]:
    """A ticket for each trial. Each node has its own stream, so its luck stays when others come or go."""
    stream = np.random.PCG64(int.from_bytes(hashlib.sha256(f"{seed}:{ref}".encode()).digest()[:16]))
    return stream.random_raw((trials + 3) // 4).astype("<u8", copy=False).view("<u2")[:trials]


def _tickets(node: Node) -> NDArray[np.int32]:
    """The duration on each ticket, in order: the triangular distribution, to the nearest whole day."""
    early, late = node.early, node.late
    slips = np.arange(-math.ceil(early), math.ceil(late) + 1, dtype=np.int32)
    edges = slips + 0.5
    left, right = np.maximum(early + edges[edges < 0], 0), np.maximum(late - edges[edges > 0], 0)
    # The share of the triangle that lies below each edge. A side with no width has none beyond it.
    below = np.concatenate([left * left / (early or 1), early + late - right * right / (late or 1)])
    counts = np.diff(np.rint(below / (early + late) * TICKETS).astype(np.int64), prepend=0)
    return np.repeat(np.maximum(slips + node.days, 0), counts)


def _durations(node: Node, trials: int, seed: int) -> NDArray[np.int32]:
    if not (node.early or node.late):
        return np.full(trials, max(node.days, 0), np.int32)
    return _tickets(node).take(draws(node.ref, trials, seed))


def _start(node: Node, ends: Ends) -> NDArray[np.int32]:
    return reduce(np.maximum, (ends[ref] for ref in node.after))


def _trace_back(nodes: Sequence[Node], ends: Ends, goals: Sequence[str]) -> dict[str, dict[str, int]]:
    """One pass serves every goal, as each has its own bit. Where chains tie, all of them count."""
    bits = {goal: 1 << place for place, goal in enumerate(goals)}
    mask = np.min_scalar_type(sum(bits.values()))
    deciding = {goal: np.full(len(ends[goal]), bit, mask) for goal, bit in bits.items()}
    drivers: dict[str, dict[str, int]] = {goal: {} for goal in goals}
    for node in reversed(nodes):
        decides = deciding.pop(node.ref, None)
        if decides is None or not decides.any():
            continue
        for goal, bit in bits.items():
            if count := int(np.count_nonzero(decides & bit)):
                drivers[goal][node.ref] = count
        if node.after:
            start = _start(node, ends)
            for ref in node.after:
                deciding[ref] = deciding.get(ref, 0) | decides * (ends[ref] == start)
    return drivers


def simulate(nodes: Sequence[Node], goals: Sequence[str], trials: int, seed: int) -> Trials:
    """Each of the `nodes` comes after those that it waits for."""
    ends: Ends = {}
    for node in nodes:
        ends[node.ref] = _durations(node, trials, seed)
        if node.after:
            ends[node.ref] += _start(node, ends)
    return Trials(ends, _trace_back(nodes, ends, goals))
