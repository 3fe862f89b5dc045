"""Measuring whether the specialists work as well as they should. No model is asked."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils.translation import gettext as _

from agents.models import Attempt
from agents.models.control import Degradation
from agents.queries.control import breaker_of
from orprogram import clock
from orprogram.programs.models import Program

RECENT_REQUESTS, CONTEXT_LASTS = 10, timedelta(days=1)
EARLIER_WINDOWS, QUALITY_LASTS = 3, timedelta(days=7)


def pass_rates(passed: Sequence[bool], window: int) -> tuple[int, int] | None:
    """Of the last `window` attempts and of those before, given newest first. None with too few to say."""
    recent, earlier = passed[:window], passed[window:]
    if len(earlier) < window:
        return None
    return round(100 * sum(recent) / window), round(100 * sum(earlier) / len(earlier))


def _outage(program: Program) -> str:
    breaker = breaker_of(program)
    if breaker and breaker.shows_an_outage:
        return _("%(faults)s requests in a row have failed.") % {"faults": breaker.faults}
    return ""


def _context(program: Program) -> str:
    policy = program.policy
    recent = program.charges.filter(peak__gt=0, at__gt=clock.now() - CONTEXT_LASTS).order_by("-pk")
    peak = max(recent.values_list("peak", flat=True)[:RECENT_REQUESTS], default=0)
    if not peak or 100 * peak < policy.context_warning * policy.context_tokens:
        return ""
    words = {"peak": f"{peak:,}", "size": f"{policy.context_tokens:,}"}
    return _("A recent request took %(peak)s of its %(size)s tokens.") % words


def _quality(program: Program) -> str:
    policy = program.policy
    window = policy.quality_attempts
    judged = program.attempts.filter(
        purpose=Attempt.Purpose.DRAFT, outcome__in=(Attempt.Outcome.PASSED, *Attempt.FAILED)
    )
    last = list(judged.order_by("-pk").values_list("outcome", "started_at")[: window * (1 + EARLIER_WINDOWS)])
    rates = pass_rates([outcome == Attempt.Outcome.PASSED for outcome, _at in last], window)
    if not rates or rates[1] - rates[0] < policy.quality_drop or last[0][1] < clock.now() - QUALITY_LASTS:
        return ""
    words = _("%(now)s%% of the last %(count)s attempts passed the checks, against %(before)s%% before.")
    return words % {"now": rates[0], "count": window, "before": rates[1]}


def measure(program: Program) -> dict[str, str]:
    """The evidence for each kind of degradation that holds now."""
    if not program.policy.model_provider:
        return {}
    kinds = Degradation.Kind
    found = {kinds.OUTAGE: _outage, kinds.CONTEXT: _context, kinds.QUALITY: _quality}
    return {kind.value: evidence for kind, look in found.items() if (evidence := look(program))}
