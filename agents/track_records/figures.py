"""A specialist's figures, each with its method, from what was recorded of its work."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from statistics import median

from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from agents.reviewing.trust import Trust
from orprogram.web.templatetags.ui import number

# The whole program has no trust at its start, so its drift is taken over this many days.
DRIFT_DAYS = 30


class Period(models.TextChoices):
    WEEK = "7", gettext_lazy("7 days")
    MONTH = "30", gettext_lazy("30 days")
    QUARTER = "90", gettext_lazy("90 days")
    ALL = "all", gettext_lazy("Whole program")

    @property
    def days(self) -> int | None:
        return None if self is Period.ALL else int(self.value)


class Stage(models.TextChoices):
    """Where an error was caught, the cheapest first."""

    PLAN = "plan", gettext_lazy("Plan")
    OWN_CHECKS = "own_checks", gettext_lazy("Own checks")
    CANARY = "canary", gettext_lazy("Canary")
    GATEWAY = "gateway", gettext_lazy("Gateway")
    PEER_REVIEW = "peer_review", gettext_lazy("Peer review")
    PERSON = "person", gettext_lazy("Person")
    AFTER_ACCEPTANCE = "after_acceptance", gettext_lazy("After acceptance")


class Intervention(models.TextChoices):
    ANSWERED = "answered", gettext_lazy("Answered it")
    RETRIED = "retried", gettext_lazy("Retried a run")
    EDITED = "edited", gettext_lazy("Edited a draft")
    TAKEN_OVER = "taken_over", gettext_lazy("Took a task over")
    PLAN_RETURNED = "plan_returned", gettext_lazy("Returned a plan")
    RETURNED = "returned", gettext_lazy("Returned a draft")
    RESCOPED = "rescoped", gettext_lazy("Rescoped a task")
    PAUSED = "paused", gettext_lazy("Paused or cancelled")


@dataclass
class Tally:
    """One specialist's period. Each list of booleans has one for every occasion."""

    requests: int = 0
    drafts: int = 0
    fm_rejections: int = 0
    retries_passed: list[bool] = field(default_factory=list)
    runs_escalated: list[bool] = field(default_factory=list)
    canaries_matched: list[bool] = field(default_factory=list)
    waits: list[timedelta] = field(default_factory=list)
    caught: Counter[Stage] = field(default_factory=Counter)
    interventions: Counter[Intervention] = field(default_factory=Counter)
    tokens: Counter[date] = field(default_factory=Counter)
    # Of the requests that had a price.
    costs: list[Decimal] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        """Of work of its own. One that only reviewed others had no chance to err."""
        return not (self.drafts or self.waits or self.caught or self.interventions)


@dataclass(frozen=True)
class Figure:
    key: str
    title: str
    # None where there is no data.
    value: Decimal | int | None
    shown: str
    # What it was worked out from, such as "3 of 4".
    basis: str
    method: str


def waits_for(accepted: Iterable[datetime], begun: Iterable[datetime]) -> dict[datetime, timedelta]:
    """For one task. Each acceptance waited from the first run that began since the one before it."""
    waits, starts = {}, sorted(begun)
    for at in sorted(accepted):
        if starts and starts[0] <= at:
            waits[at] = at - starts[0]
        starts = [each for each in starts if each > at]
    return waits


def _rounded(value: Decimal, places: int) -> Decimal:
    return value.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)


def _of(part: object, whole: int) -> str:
    return _("%(part)s of %(whole)s") % {"part": part, "whole": whole} if whole else ""


Worked = tuple[Decimal | int | None, str, str]
_NO_DATA: Worked = (None, "", "")


def _rate(marks: list[bool]) -> Worked:
    if not marks:
        return _NO_DATA
    percent = _rounded(Decimal(100 * sum(marks)) / len(marks), 0)
    return percent, f"{percent}%", _of(sum(marks), len(marks))


def _first_pass(trust: Trust) -> Worked:
    part = trust.first_pass
    if part.share is None:
        return _NO_DATA
    return (percent := int(part.share * 100)), f"{percent}%", _of(part.earned, part.of)


def _trust(trust: Trust) -> Worked:
    basis = _("tasks: %(count)s") % {"count": trust.tasks}
    return _NO_DATA if trust.score is None else (trust.score, str(trust.score), basis)


def _drift(trust: Trust, before: Trust) -> Worked:
    if trust.score is None or before.score is None:
        return _NO_DATA
    change = trust.score - before.score
    return change, f"{change:+}" if change else str(change), _("from %(score)s") % {"score": before.score}


def _wait(waits: list[timedelta]) -> Worked:
    if not waits:
        return _NO_DATA
    seconds = Decimal(round(median(each.total_seconds() for each in waits)))
    hours = _rounded(seconds / 3600, 2)
    if hours < 1:
        shown = _("%(count)s min") % {"count": _rounded(seconds / 60, 0)}
    elif hours < 48:
        shown = _("%(count)s h") % {"count": _rounded(seconds / 3600, 1)}
    else:
        shown = _("%(count)s days") % {"count": _rounded(seconds / 86400, 1)}
    return hours, shown, _("accepted: %(count)s") % {"count": len(waits)}


def _count(count: int, known: object, basis: str = "") -> Worked:
    return (count, str(number(count)), basis) if known else _NO_DATA


def _cost(tally: Tally) -> Worked:
    if not tally.costs:
        return _NO_DATA
    total, unpriced = sum(tally.costs, Decimal(0)), tally.requests - len(tally.costs)
    return total, str(number(total, 4)), _("%(count)s unpriced") % {"count": unpriced} if unpriced else ""


def figures(tally: Tally, trust: Trust, before: Trust) -> list[Figure]:
    """`before` is its trust where the drift starts."""
    worked, late = not tally.is_empty, tally.caught[Stage.AFTER_ACCEPTANCE]
    return [
        Figure(
            "trust",
            _("Trust"),
            *_trust(trust),
            _(
                "First-pass yield × drafts upheld in review × canary marks, over its latest tasks under the "
                "present model. It is today's, whatever the period."
            ),
        ),
        Figure(
            "drift",
            _("Drift of trust"),
            *_drift(trust, before),
            _("Its trust today less its trust when the period began. For the whole program, 30 days ago."),
        ),
        Figure(
            "first_pass_yield",
            _("First-pass yield"),
            *_first_pass(trust),
            _(
                "The tasks in which code rejected no attempt, of those that its trust rests on. "
                "It is today's, whatever the period, and rounded down."
            ),
        ),
        Figure(
            "retry_success",
            _("Retry success"),
            *_rate(tally.retries_passed),
            _(
                "The second attempts and parts of a split that passed, of those that passed or failed. "
                "Honest stops and faults of the service are left out."
            ),
        ),
        Figure(
            "escalation_rate",
            _("Escalation rate"),
            *_rate(tally.runs_escalated),
            _(
                "Of the period's runs that were handed in or escalated, those that were escalated. "
                "Honest stops, outages and other causes that are not its own are left out."
            ),
        ),
        Figure(
            "time_to_acceptance",
            _("Time to acceptance"),
            *_wait(tally.waits),
            _(
                "The median time by the clock from a task's first run to the acceptance of a draft. "
                "It includes rework, and the wait for people."
            ),
        ),
        Figure(
            "fm_rejections",
            _("FM rejections"),
            *_count(tally.fm_rejections, tally.drafts, _("attempts: %(count)s") % {"count": tally.drafts}),
            _("The attempts at a draft that were rejected for a failure mode that is not in the FM table."),
        ),
        Figure(
            "canaries",
            _("Canaries"),
            *_rate(tally.canaries_matched),
            _("The full matches, of the canaries that it sat."),
        ),
        Figure(
            "errors_caught",
            _("Errors caught"),
            *_count(tally.caught.total(), worked, _("after acceptance: %(count)s") % {"count": late}),
            _("Each plan, attempt or draft that was rejected or returned, and each failed canary, once."),
        ),
        Figure(
            "interventions",
            _("Human interventions"),
            *_count(tally.interventions.total(), worked),
            _(
                "The times that a person answered, retried, edited, took over, returned, rescoped, paused or "
                "cancelled its work. Approving is not one, nor is a pause of the whole program."
            ),
        ),
        Figure(
            "tokens",
            _("Tokens"),
            *_count(
                tally.tokens.total(), tally.requests, _("requests: %(count)s") % {"count": tally.requests}
            ),
            _("Input, output and cached tokens of all its requests, its reviews of others included."),
        ),
        Figure(
            "cost",
            _("Cost"),
            *_cost(tally),
            _("Of the requests that had a price, at the program's prices of the day."),
        ),
    ]
