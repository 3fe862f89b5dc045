"""Telling the manager of a silence once, and once more when it is over."""

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from agents.models.health import Stall
from orprogram import clock
from orprogram.ledger.pulse import Kind
from orprogram.programs.models import Actor, Role
from orprogram.programs.workstreams import Priority
from orprogram.programs.writing import lock, record
from orprogram.work.actions.inbox import notify


def _title(stall: Stall) -> str:
    return {
        Kind.WORKER: _("The worker %(name)s is silent"),
        Kind.BEAT: _("Beat is silent"),
        Kind.QUEUE: _("No worker serves the queue “%(name)s”"),
        Kind.RUN: _("%(name)s is silent"),
    }[Kind(stall.kind)] % {"name": stall.name}


def _link(stall: Stall) -> str:
    code = stall.program.code
    return (
        reverse("run", args=[code, stall.name]) if stall.kind == Kind.RUN else reverse("health", args=[code])
    )


@transaction.atomic
def open_stall(stall: Stall) -> None:
    """It is not saved yet. Several processes watch, and the first of them tells."""
    program = lock(stall.program)
    if program.stalls.filter(kind=stall.kind, name=stall.name, ended_at=None).exists():
        return
    stall.noticed_at = clock.now()
    stall.save()
    record(Actor.orchestrator(), "stall.noticed", stall, kind=stall.kind)
    advice = "" if stall.kind == Kind.RUN else _("This is for an administrator. No work is lost.")
    notify(
        program,
        f"stall:{stall.pk}",
        to=[Role.MANAGER],
        subject=_title(stall),
        body=f"{stall.what}\n\n{advice}".strip(),
        priority=Priority.HIGH,
        link=_link(stall),
    )


@transaction.atomic
def end_stall(stall: Stall) -> None:
    if lock(stall).ended_at:
        return
    stall.ended_at = clock.now()
    stall.save()
    record(Actor.orchestrator(), "stall.ended", stall, kind=stall.kind)
    why = {
        Kind.WORKER: _("It is back, or other workers have taken its place."),
        Kind.BEAT: _("Timers run again, and make up for what they missed."),
        Kind.QUEUE: _("Its jobs no longer wait."),
        Kind.RUN: _("The run has moved on."),
    }[Kind(stall.kind)]
    notify(
        stall.program,
        f"stall-over:{stall.pk}",
        to=[Role.MANAGER],
        subject=_("Over: %(title)s") % {"title": _title(stall)},
        body=why,
        link=_link(stall),
    )
