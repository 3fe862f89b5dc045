"""What Protocol 6 does merely because time passes."""

from collections.abc import Iterator
from datetime import timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from agents.actions import canaries
from agents.actions.consulting import consult
from agents.canaries.examination import examine
from agents.models import Monitoring
from agents.queries.control import why_held
from agents.queries.drafting import model_is_ready
from agents.queries.snapshot import Snapshot
from orprogram import clock
from orprogram.programs.models import Program, Role
from orprogram.programs.workstreams import Workstream
from orprogram.programs.writing import lock
from orprogram.work.actions.escalations import escalate, escalation_key
from orprogram.work.models import Escalation, Task


def due_for_a_canary(program: Program) -> Iterator[Monitoring]:
    """Specialists that have gone a week without one, and still have tasks ahead."""
    if not program.policy.model_provider:
        return
    since = clock.now() - timedelta(days=program.policy.canary_days)
    ahead = program.tasks.exclude(status__in=Task.CLOSED).values("workstream")
    due = program.monitoring.filter(last_canary_at__lte=since, workstream__in=ahead)
    yield from (each for each in due if not why_held(program, workstream=each.workstream))


def sit_weekly_canary(watch: Monitoring) -> None:
    program, workstream = watch.program, watch.workstream
    if not model_is_ready(program) or watch not in due_for_a_canary(program):
        return
    turn = canaries.turn_of(program, workstream)
    if examination := examine(Workstream(workstream), Snapshot(program).context, turn=turn):
        request = canaries.request_of(examination, program, workstream)
        exchange = consult(program, request, workstream=workstream)
        with transaction.atomic():
            canaries.keep_canary(lock(program), workstream, examination, exchange)


def alert_on_long_monitoring(program: Program) -> None:
    days = program.policy.enhanced_alert_days
    for watch in program.monitoring.filter(enhanced_since__lte=clock.now() - timedelta(days=days)):
        if not program.messages.filter(key=escalation_key(watch.cause, "")).exists():
            words = {"specialist": watch.reference, "days": days}
            escalate(
                program,
                watch.cause,
                kind=Escalation.Kind.CANARY,
                to=[Role.MANAGER],
                cc=[watch.reference],
                subject=_("%(specialist)s has been under enhanced monitoring for %(days)s days") % words,
                body=f"{watch.reason} {_('Read its canaries, and decide whether this model should go on.')}",
                link=watch.get_absolute_url(),
            )
