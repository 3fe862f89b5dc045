from datetime import UTC, datetime, timedelta

import pytest

from agents.canaries.monitoring import Sitting, calls_for_enhanced, is_due, may_exit
from agents.canaries.scores import Score
from orprogram.programs.policy import Policy

NOW = datetime(2026, 12, 21, 12, tzinfo=UTC)
FULL, PARTIAL, SIGNIFICANT, FABRICATED = Score
_WRONG = {FULL: 0, PARTIAL: 1, SIGNIFICANT: 2, FABRICATED: 1}


def sitting(days_ago, score=FULL, asked=3, with_task=True):
    return Sitting(NOW - timedelta(days=days_ago), score, asked, _WRONG[score], with_task)


@pytest.mark.parametrize(
    ("tasks", "days", "enhanced", "due"),
    [
        (1, None, False, False),
        (5, None, False, True),
        (4, 6.9, False, False),
        (5, 0, False, True),
        (0, 7, False, True),
        (1, 0, True, False),
        (2, 0, True, True),
    ],
)
def test_a_canary_is_due_every_fifth_task_or_second_and_at_least_weekly(tasks, days, enhanced, due):
    last_at = None if days is None else NOW - timedelta(days=days)
    assert is_due(tasks_since=tasks, last_at=last_at, now=NOW, enhanced=enhanced, policy=Policy()) is due


@pytest.mark.parametrize(
    ("sittings", "reason"),
    [
        ([], ""),
        ([sitting(0, PARTIAL)], ""),
        ([sitting(1, asked=2), sitting(0, PARTIAL)], ""),
        ([sitting(14, PARTIAL), sitting(0, PARTIAL)], "2 of 6, which is over 20%"),
        ([sitting(15, PARTIAL), sitting(0, PARTIAL)], ""),
        ([sitting(0, SIGNIFICANT), sitting(1)], "significant"),
        ([sitting(0, FABRICATED)], "fabricated"),
        ([sitting(1, FABRICATED), sitting(0)], ""),
    ],
)
def test_enhanced_monitoring_starts_on_a_bad_sitting_or_over_a_fifth_wrong(sittings, reason):
    found = calls_for_enhanced(sittings, NOW, Policy())
    assert reason in found
    assert bool(found) == bool(reason)


@pytest.mark.parametrize(
    ("history", "ends"),
    [
        ("", False),
        ("PPPP", False),
        ("PPPPP", True),
        ("FPPPPP", True),
        ("PPFPPP", False),
        ("PPPPp", False),
        ("PPpPPP", True),
        ("PPfPPP", False),
        ("PPPPPf", False),
    ],
)
def test_it_ends_after_five_tasks_pass_in_a_row(history, ends):
    """P passes and F fails; in lower case, the sitting had no task."""
    sittings = [
        sitting(20 - day, FULL if mark in "Pp" else PARTIAL, with_task=mark.isupper())
        for day, mark in enumerate(history)
    ]
    assert may_exit(sittings, Policy()) is ends
