"""The circuit breaker. It belongs to no program, so each change is one conditional update, with no lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from agents.models.control import Breaker
from orprogram import clock
from orprogram.llm.types import Deferred, PassingFault

FAULTS_TO_OPEN = 5
# In seconds. It is never open for longer than a lone run backs off, so that run's next try is the trial.
FIRST_REST, LONGEST_REST, LONGEST_ASKED = 60, 900, 3600


def _enter(own: QuerySet[Breaker], seconds: float) -> bool:
    """Says whether this request is the trial."""
    breaker, now = own.first(), clock.now()
    if breaker is None or breaker.open_until is None:
        return False
    free = own.filter(Q(trial_until=None) | Q(trial_until__lt=now), open_until__lte=now)
    if free.update(trial_until=now + timedelta(seconds=seconds)):
        return True
    rest = (breaker.open_until - now).total_seconds()
    message = _("The model's service keeps failing, so requests wait until a trial gets through.")
    raise Deferred(message, rest if rest > 0 else FIRST_REST)


def _count(own: QuerySet[Breaker], fault: PassingFault) -> None:
    own.update(faults=F("faults") + 1)
    if (beyond := own.get().faults - FAULTS_TO_OPEN) >= 0:
        rest = min(FIRST_REST * 2 ** min(beyond, 10), LONGEST_REST)
        seconds = max(rest, min(fault.retry_after or 0, LONGEST_ASKED))
        own.filter(faults__gte=FAULTS_TO_OPEN).update(open_until=clock.now() + timedelta(seconds=seconds))


@contextmanager
def guarding(provider: str, model: str, seconds: float) -> Iterator[None]:
    """Around one request, which is over within `seconds`. Only the service's own passing faults count."""
    own = Breaker.objects.filter(provider=provider, model=model)
    is_trial = _enter(own, seconds)
    try:
        yield
    except Deferred:
        raise
    except PassingFault as fault:
        Breaker.objects.get_or_create(provider=provider, model=model)
        _count(own, fault)
        raise
    else:
        own.filter(faults__gt=0).update(faults=0, open_until=None)
    finally:
        if is_trial:
            own.update(trial_until=None)
