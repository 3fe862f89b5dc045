"""Keeping the old plan. These run within other actions, which have locked and authorised."""

from orprogram import clock
from orprogram.ledger.chain import digest
from orprogram.programs.models import Actor, Program
from orprogram.programs.writing import next_number, record
from orprogram.work.models import Baseline, Placement, PlanChange
from orprogram.work.plans import DatedPlan
from orprogram.work.queries.baselines import last_placements, present_plan

_PLACE = ("workstream", "gate_id", "start_date", "due_date")


def note_placements(program: Program) -> None:
    """Add a row for each task that is not where its last one says."""
    noted, now = set(last_placements(program).values_list("task", *_PLACE)), clock.now()
    Placement.objects.bulk_create(
        Placement(task_id=row[0], at=now, **dict(zip(_PLACE, row[1:], strict=True)))
        for row in program.tasks.values_list("pk", *_PLACE)
        if row not in noted
    )


def take_baseline(
    program: Program,
    *,
    actor: Actor,
    change: str,
    reason: str = "",
    before: DatedPlan | None = None,
    proposal: PlanChange | None = None,
) -> Baseline:
    baseline = program.baselines.create(
        number=next_number(program, "BL"),
        change=change,
        reason=reason,
        taken_by=actor,
        taken_at=clock.now(),
        content=present_plan(program).model_dump(mode="json"),
        replaced=before.model_dump(mode="json") if before else None,
        proposal=proposal,
    )
    sha256 = digest([baseline.content, baseline.replaced])
    record(actor, "baseline.taken", baseline, change=change, reason=reason, sha256=sha256)
    return baseline
