"""Counting what was planted against what the engine did with it."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

from benchmarks.protocols import defects, plausible
from benchmarks.protocols.chains import Task, play
from benchmarks.protocols.context import context_figures

# The share of outputs with a defect, and whether the protocols are on.
CONDITIONS = {"on_5": (0.05, True), "on_30": (0.3, True), "off_5": (0.05, False), "off_30": (0.3, False)}
_CHAINS_A_JOB = 50
_COUNTS = (
    *("outputs", "defects_planted", "defects_accepted", "clean_rejected", "caught_in_a_later_part"),
    *("alarms_accepted", "alarms_lost", "plausible_planted", "plausible_accepted"),
)


def _count(task: Task, *, protocols: bool) -> Counter[str]:
    counts = Counter(tasks=1, outputs=len(task.attempts), escalated=int(task.escalated))
    for attempt in task.attempts:
        output = attempt.output
        if output.defect:
            counts.update(("defects_planted", f"planted_{output.defect}"))
        elif attempt.outcome != "passed" and attempt.follows_a_defect:
            counts["caught_in_a_later_part"] += 1
        elif attempt.outcome != "passed" and not output.plausible:
            counts["clean_rejected"] += 1
    if any(each.kind == "defect" for each in task.findings) and not any(each.defect for each in task.passed):
        counts["clean_rejected"] += 1
    # With no time limit, a late answer is as good as any.
    harmless = ("",) if protocols else ("", "overtime")
    counts["defects_accepted"] = sum(each.defect not in harmless for each in task.accepted)
    if protocols and not task.escalated:
        counts["alarms_accepted"] = sum(each.kind == "alarm" for each in task.findings)
        counts["alarms_lost"] = max(sum(each.alarms for each in task.accepted) - counts["alarms_accepted"], 0)
    if task.plausible:
        counts.update(("plausible_planted", f"planted_{task.plausible}"))
        counts["plausible_accepted"] = int(any(each.plausible for each in task.accepted))
    return counts


def tally(seed: int, rate: float, protocols: bool, numbers: Iterable[int]) -> Counter[str]:
    total: Counter[str] = Counter()
    for number in numbers:
        chain: Counter[str] = Counter()
        for task in play(seed, number, rate, protocols=protocols):
            chain.update(_count(task, protocols=protocols))
        right = not (chain["escalated"] or chain["defects_accepted"])
        total.update(
            chain, chains=1, right=int(right), flawless=int(right and not chain["plausible_accepted"])
        )
    return total


def _of_condition(counts: Counter[str], *, protocols: bool) -> dict[str, float]:
    shown = _COUNTS if protocols else [each for each in _COUNTS if each.startswith(("out", "def", "plaus"))]
    return {
        **{name: counts[name] for name in shown},
        "escalation_rate": round(counts["escalated"] / counts["tasks"], 5),
        "chain_success": round(counts["right"] / counts["chains"], 5),
        "chain_success_counting_plausible": round(counts["flawless"] / counts["chains"], 5),
    }


def figures_of(
    chains: int, seed: int, spread: Callable[..., Iterable[Counter[str]]] = map
) -> dict[str, float]:
    """`spread` is a `map`, over as many processes as it likes."""
    jobs = [range(start, min(start + _CHAINS_A_JOB, chains)) for start in range(0, chains, _CHAINS_A_JOB)]
    pending = {name: spread(partial(tally, seed, *condition), jobs) for name, condition in CONDITIONS.items()}
    counts = {name: sum(each, Counter[str]()) for name, each in pending.items()}
    details = {
        f"{name}_{figure}": value
        for name, (_rate, protocols) in CONDITIONS.items()
        for figure, value in _of_condition(counts[name], protocols=protocols).items()
    }
    on = counts["on_5"] + counts["on_30"]
    planted = [on[f"planted_{kind}"] for kind in (*defects.KINDS, *plausible.KINDS)]
    return {
        "chains": chains,
        "seed": seed,
        **{name: on[name] for name in ("defects_accepted", "clean_rejected", "alarms_lost")},
        "chain_success": details["on_5_chain_success"],
        "escalation_rate": details["on_5_escalation_rate"],
        **context_figures(),
        **{name: on[name] for name in ("plausible_planted", "plausible_accepted")},
        "kinds_of_defect": len(defects.KINDS),
        "kinds_never_planted": planted.count(0),
        "rarest_kind_planted": min(planted),
        **details,
    }
