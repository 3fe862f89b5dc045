from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from orprogram import clock
from orprogram.errors import Refused
from orprogram.programs.access import Permission, require
from orprogram.programs.models import Actor, Program
from orprogram.programs.workstreams import Priority
from orprogram.programs.writing import lock, next_number, record, required
from orprogram.work.actions.inbox import notify, settle
from orprogram.work.models import Escalation


def escalation_key(cause: str, stage: str) -> str:
    return f"escalation:{cause}:{stage}"


@transaction.atomic
def escalate(
    program: Program,
    cause: str,
    stage: str = "",
    *,
    kind: Escalation.Kind,
    to: Iterable[str],
    owed_at: datetime | None = None,
    **message: Any,
) -> Escalation | None:
    """Raised once for each cause and stage. None if it already has been."""
    sent = notify(
        program,
        escalation_key(cause, stage),
        to=to,
        priority=Priority.CRITICAL if kind == Escalation.Kind.SAFETY else Priority.HIGH,
        requires_action=True,
        tags=["escalation", kind.value],
        **message,
    )
    if sent is None:
        return None
    escalation = Escalation.objects.create(
        program=program,
        number=next_number(program, "ESC"),
        cause=cause,
        kind=kind,
        message=sent,
        owed_at=owed_at,
    )
    record(Actor.orchestrator(), "escalation.raised", escalation, kind=kind, title=sent.subject)
    return escalation


def _resolve(escalation: Escalation, actor: Actor, resolution: str) -> None:
    escalation.resolved_at, escalation.resolution = clock.now(), resolution
    escalation.save()
    settle(escalation.program.messages.filter(pk=escalation.message_id), actor)
    record(actor, "escalation.resolved", escalation, resolution=resolution)


def end_escalations(program: Program, cause: str, *, actor: Actor, resolution: str) -> None:
    """Within the action that removes the cause."""
    for escalation in program.escalations.filter(cause=cause, resolved_at=None):
        _resolve(escalation, actor, resolution)


@transaction.atomic
def resolve_escalation(escalation: Escalation, *, actor: Actor, resolution: str) -> Escalation:
    """Says how it was dealt with. An alarm behind it stays open until its row is cleared."""
    require(actor, Permission.MANAGE, lock(escalation).program)
    if escalation.resolved_at:
        raise Refused(_("%(number)s is already resolved.") % {"number": escalation.number})
    _resolve(escalation, actor, required(resolution, "resolution", _("Say how it was resolved.")))
    return escalation
