"""Degraded operation begins and ends by measurement. Only a person suspends rules for it."""

from collections.abc import Iterable

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from agents.actions.pauses import checked_reason, require_control
from agents.models.control import Degradation
from agents.queries.control import degradations, suspended_tiers
from agents.queries.degradation import measure
from orprogram import clock
from orprogram.errors import Refused
from orprogram.programs.models import Actor, Program, Role
from orprogram.programs.writing import lock, record, refuse_if_changed
from orprogram.work.actions.inbox import notify


def _begin(program: Program, kind: str, evidence: str) -> None:
    began = program.degradations.create(kind=kind, evidence=evidence, started_at=clock.now())
    record(Actor.orchestrator(), "degradation.began", program, kind=kind, evidence=evidence)
    # A run that keeps backing off tells of an outage too. The manager hears of it once a day.
    is_outage = kind == Degradation.Kind.OUTAGE
    notify(
        program,
        f"{'model-failing' if is_outage else f'degraded:{kind}'}:{program.today()}",
        to=[Role.MANAGER],
        subject=_("The model's service keeps failing") if is_outage else str(began),
        body=f"{evidence} {_('This ends by itself when the measure recovers.')}",
        link=reverse("control", args=[program.code]),
    )


def follow_degradation(program: Program) -> None:
    if measure(program) == {each.kind: each.evidence for each in degradations(program)}:
        return
    with transaction.atomic():
        found = measure(lock(program))
        for each in degradations(program):
            if each.kind in found:
                each.evidence = found.pop(each.kind)
            else:
                each.ended_at = clock.now()
                record(
                    Actor.orchestrator(), "degradation.ended", program, kind=each.kind, lapsed=each.suspended
                )
            each.save()
        for kind, evidence in found.items():
            _begin(program, kind, evidence)


@transaction.atomic
def suspend_tiers(
    program: Program, *, actor: Actor, tiers: Iterable[int], reason: str, seen: int | None = None
) -> None:
    """Exactly these, until what is degraded now has recovered. With none, every rule is in force again."""
    require_control(actor, lock(program))
    refuse_if_changed(program, seen)
    wanted, before = set(tiers), suspended_tiers(program)
    if wanted - {2, 3}:
        raise Refused(_("Only tiers 2 (quality) and 3 (polish) can be suspended."), field="tiers")
    reason = checked_reason(reason)
    if not degradations(program).update(suspends_tier_2=2 in wanted, suspends_tier_3=3 in wanted):
        raise Refused(_("Operation is not degraded, so every rule stays in force."))
    changes = {"suspended_tiers": [sorted(before), sorted(wanted)]}
    record(actor, "degradation.tiers_suspended", program, changes=changes, reason=reason)
