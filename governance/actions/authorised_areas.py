"""Holding each authorisation, and each request for one, against the records as they change."""

from collections.abc import Mapping

from django.core.cache import cache
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from governance.actions.authorisations import lapse, named
from governance.gates.review import Obstacle
from governance.models import Authorisation, LaterBlocker
from governance.queries.areas import Areas
from governance.queries.authorisations import Today, live_authorisations
from governance.queries.records import Records
from orprogram import clock
from orprogram.programs.models import Actor, Program, Role
from orprogram.programs.workstreams import Workstream
from orprogram.programs.writing import lock, record
from orprogram.work.actions.escalations import end_escalations, escalate
from orprogram.work.models import Escalation

SETTLED_SECONDS = 3600


def _differences(today: Today) -> tuple[dict[str, Obstacle], list[LaterBlocker]]:
    """The blockers that are new, and those that have cleared."""
    found, known = today.blockers, list(today.authorisation.later_blockers.filter(cleared_at=None))
    told = {each.identity for each in known}
    new = {identity: each for identity, each in found.items() if identity not in told}
    # Dropping the area from the registers clears nothing.
    return new, [each for each in known if each.identity not in found] if today.review else []


def _raise(authorisation: Authorisation, new: Mapping[str, Obstacle]) -> None:
    words = {"area": authorisation.area, "count": len(new), "label": next(iter(new.values())).label}
    subject = (
        _("%(area)s is authorised to start up, and has a new blocker: %(label)s")
        if len(new) == 1
        else _("%(area)s is authorised to start up, and has %(count)d new blockers")
    )
    advice = ngettext(
        "Have it cleared, or revoke %(number)s.", "Have them cleared, or revoke %(number)s.", len(new)
    )
    escalation = escalate(
        authorisation.program,
        f"authorisation:{authorisation.number}:{authorisation.later_blockers.count() + 1}",
        kind=Escalation.Kind.SAFETY,
        to=[Workstream.HSE.agent, Role.MANAGER, Role.DIRECTOR],
        cc=[Workstream.OPERATIONS.agent],
        subject=subject % words,
        body="\n".join([*named(new.values()), advice % {"number": authorisation.number}]),
        link=authorisation.get_absolute_url(),
    )
    assert escalation is not None
    LaterBlocker.objects.bulk_create(
        LaterBlocker(
            authorisation=authorisation,
            identity=identity,
            label=each.label,
            reason=each.reason,
            url=each.url,
            escalation=escalation,
            appeared_at=clock.now(),
        )
        for identity, each in new.items()
    )
    rows = [each.label for each in new.values()]
    record(
        Actor.orchestrator(), "authorisation.blocked", authorisation, rows=rows, escalation=escalation.number
    )


def _clear(authorisation: Authorisation, cleared: list[LaterBlocker]) -> None:
    actor, now = Actor.orchestrator(), clock.now()
    for each in cleared:
        each.cleared_at = now
    LaterBlocker.objects.bulk_update(cleared, ["cleared_at"])
    record(actor, "authorisation.unblocked", authorisation, rows=[each.label for each in cleared])
    remaining = set(authorisation.later_blockers.filter(cleared_at=None).values_list("escalation", flat=True))
    for escalation in Escalation.objects.filter(pk__in={each.escalation_id for each in cleared} - remaining):
        resolution = _("It no longer blocks %(area)s.") % {"area": authorisation.area}
        end_escalations(authorisation.program, escalation.cause, actor=actor, resolution=resolution)


def _needs_attention(today: Today) -> bool:
    return any(_differences(today)) if today.authorisation.in_force else not today.is_as_asked


@transaction.atomic
def _attend(authorisation: Authorisation) -> None:
    today = Today.of(lock(authorisation))
    if authorisation.in_force:
        new, cleared = _differences(today)
        if new:
            _raise(authorisation, new)
        if cleared:
            _clear(authorisation, cleared)
    elif authorisation.state == Authorisation.State.PENDING and not today.is_as_asked:
        lapse(today)


def keep_authorisations_current(program: Program) -> None:
    """It judges without the lock, and again under it only where something is to be done."""
    if not (live := list(live_authorisations(program))):
        return
    # Only an event or a new day can change the answer, and most beats bring neither.
    key, moment = f"areas-watched:{program.code}", (program.chain.head, program.today())
    if cache.get(key) == moment:
        return
    areas = Areas(Records(program))
    for authorisation in reversed(live):
        if _needs_attention(Today.of(authorisation, areas)):
            _attend(authorisation)
    cache.set(key, moment, SETTLED_SECONDS)
