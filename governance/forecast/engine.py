"""The Monte Carlo simulation. Each step works on all the trials at once.

It uses only the generator's raw bits, which numpy keeps the same from version to version, and arithmetic
that IEEE 754 rounds exactly. So every machine gives the same figures.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from governance.forecast.nodes import Node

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


def uniforms(ref: str, trials: int, seed: int) -> NDArray[np.float64]:
    """Each node has a stream of its own, so its luck does not change when others come, go or move."""
    stream = np.random.PCG64(int.from_bytes(hashlib.sha256(f"{seed}:{ref}".encode()).digest()[:16]))
    return (stream.random_raw(trials) >> 11).view(np.int64) * 2.0**-53


def _durations(node: Node, trials: int, seed: int) -> NDArray[np.int32]:
    """Triangular, to the nearest whole day."""
    width = node.early + node.late
    if not width:
        return np.full(trials, max(node.days, 0), np.int32)
    luck = uniforms(node.ref, trials, seed)
    # The inverse of each side of the triangle. On the other side of the peak, each is cut off at zero.
    gained = np.minimum(np.sqrt(luck * (node.early * width)) - node.early, 0)
    lost = np.maximum(node.late - np.sqrt((1 - luck) * (node.late * width)), 0)
    return np.maximum(np.rint(gained + lost).astype(np.int32) + node.days, 0)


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
