"""When a canary is due, and when enhanced monitoring starts and ends."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils.translation import gettext as _

from agents.canaries.scores import Score
from agents.registers.table import as_text
from orprogram.programs.policy import Policy

# With fewer, one partial match would be over the default limit, and that should only warn.
LEAST_ANSWERS = 5


@dataclass(frozen=True)
class Sitting:
    """One marked examination. `asked` and `wrong` count questions."""

    at: datetime
    score: Score
    asked: int
    wrong: int
    with_task: bool


def is_due(
    *, tasks_since: int, last_at: datetime | None, now: datetime, enhanced: bool, policy: Policy
) -> bool:
    """`tasks_since` includes this task. `last_at` is the last canary, else the first drafted task."""
    every = min(policy.enhanced_canary_tasks, policy.canary_tasks) if enhanced else policy.canary_tasks
    if tasks_since >= every:
        return True
    return last_at is not None and now - last_at >= timedelta(days=policy.canary_days)


def calls_for_enhanced(sittings_since_last_exit: Iterable[Sitting], now: datetime, policy: Policy) -> str:
    """Why enhanced monitoring should start, or "" if it should not."""
    sittings = _in_order(sittings_since_last_exit)
    if not sittings:
        return ""
    if sittings[-1].score == Score.FABRICATION_DETECTED:
        return _("The latest canary found a fabricated answer.")
    if sittings[-1].score == Score.SIGNIFICANT_DISCREPANCY:
        return _("The latest canary found a significant discrepancy.")
    recent = [each for each in sittings if now - each.at <= timedelta(days=policy.discrepancy_days)]
    asked, wrong = sum(each.asked for each in recent), sum(each.wrong for each in recent)
    if asked < LEAST_ANSWERS or wrong * 100 <= asked * policy.discrepancy_rate:
        return ""
    return _("Wrong canary answers in %(days)s days: %(wrong)s of %(asked)s, which is over %(limit)s%%.") % {
        "days": policy.discrepancy_days,
        "wrong": wrong,
        "asked": asked,
        "limit": as_text(policy.discrepancy_rate),
    }


def may_exit(sittings_since_start: Iterable[Sitting], policy: Policy) -> bool:
    """A sitting without a task can break the run of passes, but does not add to it."""
    passes = 0
    for sitting in _in_order(sittings_since_start):
        passes = passes + sitting.with_task if sitting.score == Score.FULL_MATCH else 0
    return passes >= policy.enhanced_exit_passes


def _in_order(sittings: Iterable[Sitting]) -> list[Sitting]:
    return sorted(sittings, key=lambda each: each.at)
