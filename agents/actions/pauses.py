"""A wrong key or model name stops all of a program's drafting, with one notice."""

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from agents.queries.drafting import pause_of
from orprogram import clock
from orprogram.errors import Refused
from orprogram.programs.access import Permission, require
from orprogram.programs.models import Actor, Program, Role
from orprogram.programs.policy import Policy
from orprogram.programs.workstreams import Priority
from orprogram.programs.writing import lock, record
from orprogram.work.actions.inbox import notify, settle


def pause_drafting(program: Program, policy: Policy, reason: str) -> None:
    """Within an action. `policy` is the one under which the request failed."""
    if pause_of(program):
        return
    event = record(Actor.orchestrator(), "drafting.paused", program, reason=reason)
    advice = _("No work is lost, and people can still hand work in. Once it is mended, resume drafting.")
    notice = notify(
        program,
        f"drafting-paused:{event.sequence}",
        to=[Role.MANAGER],
        subject=_("Drafting is paused"),
        body=f"{reason}\n\n{advice}",
        priority=Priority.HIGH,
        link=reverse("specialists", args=[program.code]),
        requires_action=True,
    )
    program.pauses.create(
        reason=reason,
        provider=policy.model_provider or "",
        model=policy.model_name,
        notice=notice,
        started_at=clock.now(),
    )


@transaction.atomic
def resume_drafting(program: Program, *, actor: Actor) -> None:
    require(actor, Permission.MANAGE, lock(program))
    if (pause := pause_of(program)) is None:
        raise Refused(_("Drafting is not paused."))
    pause.ended_at = clock.now()
    pause.save()
    settle(program.messages.filter(pk=pause.notice_id or 0), actor)
    record(actor, "drafting.resumed", program)
