"""Keeping tasks in step with lineage. These run within the action that moved a source, under its lock."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from orprogram.facts.lineage import notices
from orprogram.facts.lineage.reading import Lineage, Rework
from orprogram.facts.models import Confirmation, FactChange, Reliance
from orprogram.facts.queries import basis_of
from orprogram.programs.models import Actor, Program
from orprogram.work.actions import states
from orprogram.work.actions.approvals import withdraw_approval
from orprogram.work.models import Approval


def record_lineage(
    program: Program,
    result: str,
    basis: Mapping[str, Mapping[str, str]],
    confirmation: Confirmation | None = None,
) -> None:
    """`basis` gives, for each kind of source, each key's version."""
    Reliance.objects.bulk_create(
        Reliance(
            program=program, result=result, kind=kind, key=key, version=version, confirmation=confirmation
        )
        for kind, versions in basis.items()
        for key, version in versions.items()
    )


def is_relied_on(program: Program, kind: str, key: str) -> bool:
    return Reliance.objects.filter(program=program, kind=kind, key=key).exists()


def rename_source(program: Program, kind: str, old: str, new: str) -> None:
    results = set(
        Reliance.objects.filter(program=program, kind=kind, key=old).values_list("result", flat=True)
    )
    for result, basis in basis_of(program, results).items():
        if old != new and (version := basis[kind].get(old)):
            record_lineage(program, result, {kind: {old: "", new: version}})


def is_overtaken(confirmation: Confirmation, rework: Rework | None) -> bool:
    return rework is None or bool(rework.waits_for) or rework.versions != confirmation.versions


def _withdraw_overtaken(lineage: Lineage, actor: Actor) -> None:
    for each in lineage.program.confirmations.filter(approval__state=Approval.State.PENDING):
        if each.approval and is_overtaken(each, lineage.rework.get(each.result)):
            reason = _("The deliverable, or what it rests on, has changed since.")
            withdraw_approval(each.approval, actor=actor, reason=reason)


def follow(
    program: Program, *, actor: Actor, change: FactChange | None = None, announce: bool = True
) -> None:
    """Mark what is stale, free what no longer is, and tell the owners. `change` is one just written."""
    lineage, due = Lineage(program), set()
    for result, product in lineage.products.items():
        rework = lineage.rework.get(result)
        reasons, waits = (rework.reasons, bool(rework.waits_for)) if rework else ([], False)
        for task in product.tasks:
            was_due = task.stale_reason != task.review_comments and not task.rework_waits
            if rework and rework.needs_a_person and not was_due:
                due.add(result)
            states.set_stale(task, actor=actor, reasons=reasons, waits=waits)
    _withdraw_overtaken(lineage, actor)
    turns = [each for result, each in lineage.rework.items() if result in due]
    if change:
        notices.announce_change(lineage, change, turns)
    elif turns and announce:
        notices.announce_turns(program, turns)
