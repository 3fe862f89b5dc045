from collections.abc import Iterable
from datetime import date, datetime, time, timedelta

from django.db.models import QuerySet

from orprogram import clock
from orprogram.facts.models import Fact, FactChange, FactValue, Reliance
from orprogram.programs.access import Permission, allows
from orprogram.programs.models import Membership, Program
from orprogram.work.models import Approval, Task


def facts(program: Program) -> QuerySet[Fact]:
    return program.facts.select_related("current")


def visible_facts(membership: Membership) -> QuerySet[Fact]:
    everything = facts(membership.program)
    return (
        everything
        if allows(membership, Permission.SEE_CONFIDENTIAL)
        else everything.filter(confidential=False)
    )


def visible_changes(membership: Membership) -> QuerySet[FactChange]:
    changes = membership.program.fact_changes.select_related("approval", "proposed_by__user")
    changes = changes.prefetch_related("lines__fact", "lines__old__fact")
    if allows(membership, Permission.SEE_CONFIDENTIAL):
        return changes
    return changes.exclude(lines__fact__confidential=True)


def pending_changes(membership: Membership) -> QuerySet[FactChange]:
    return visible_changes(membership).filter(approval__state=Approval.State.PENDING)


def may_withdraw(membership: Membership, change: FactChange) -> bool:
    """A change that came with a register has that submission's approval, and is withdrawn with it."""
    approval = change.approval
    return (
        approval.state == Approval.State.PENDING
        and approval.subject == change.number
        and (change.proposed_by.user_id == membership.user_id or allows(membership, Permission.MANAGE))
    )


def may_confirm(membership: Membership, fact: Fact) -> bool:
    return fact.current_id is not None and allows(membership, Permission.SUBMIT, fact.owner)


def is_old(fact: Fact, age_days: int) -> bool:
    return fact.confirmed_at is not None and clock.now() - fact.confirmed_at > timedelta(days=age_days)


def resting_on(program: Program, kind: Reliance.Kind, keys: Iterable[str]) -> QuerySet[Task]:
    """The tasks whose accepted result rests directly on any of these."""
    results = Reliance.objects.filter(program=program, kind=kind, key__in=list(keys)).values("result")
    return program.tasks.filter(result__in=results).select_related("gate")


def outdated_by(program: Program, keys: Iterable[str]) -> QuerySet[Task]:
    """The accepted work that a change of these facts would make stale. Progress outdates nothing."""
    baselines = program.facts.filter(key__in=list(keys), progress=False).values_list("key", flat=True)
    return resting_on(program, Reliance.Kind.FACT, baselines)


def values_on(program: Program, day: date) -> dict[str, FactValue]:
    """Each fact's value at the end of that day, by its key. A fact that had none yet is left out."""
    midnight = datetime.combine(day + timedelta(days=1), time(), program.zone)
    versions = FactValue.objects.filter(fact__program=program, recorded_at__lt=midnight)
    return {each.fact.key: each for each in versions.select_related("fact").order_by("version")}
