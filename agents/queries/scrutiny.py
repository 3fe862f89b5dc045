"""What a register that passed the gateway still needs before it counts: evidence, and whose signatures."""

import sys
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from django.utils.translation import gettext as _

from agents.models import Register, Submission
from agents.queries.snapshot import Snapshot, stored_table
from agents.queries.submissions import sound_but_unaccepted
from agents.readiness.clearing import Clearing, clearings
from agents.registers.checking import check_table
from agents.registers.table import Table
from agents.specialists.hse.permit_owners import owners_of_changes
from orprogram.errors import Outdated, Problem
from orprogram.facts.actions import require_still_current
from orprogram.facts.values import to_text
from orprogram.programs.access import membership_behind
from orprogram.programs.models import User
from orprogram.programs.workstreams import Workstream
from orprogram.work.approval_kinds import MANAGEMENT, Seat
from orprogram.work.queries.approvals import lead_or_management

# Where a submission's entries keep the lead's reason for saying that the baseline figures have changed.
FIGURES_CHANGED = "figures_changed"


def cleared_by(
    register: Register, table: Table[Any], snapshot: Snapshot, before: int = sys.maxsize
) -> list[Clearing]:
    """The blockers that these rows would clear. Only submissions with an id under `before` count."""
    unaccepted = register.alarms.filter(cleared_at=None, in_accepted=False, submission__lt=before)
    reported = [(alarm.rule, alarm.key, alarm.label, str(alarm)) for alarm in unaccepted]
    # A blocker that an earlier version brought up holds the gate too, even if that was never accepted.
    earlier = sound_but_unaccepted(snapshot.program).filter(register=register, pk__lt=before)
    versions = set(earlier.values_list("content", flat=True)) - {table.content_hash}
    found: list[Clearing] = []
    is_accepted = register.current and register.current.rows_id == table.content_hash
    table = snapshot.with_steps(table)
    if reported or not is_accepted:
        found += clearings(table, snapshot.context, snapshot.horizons, reported, snapshot.start_up)
    for rows in sorted(versions):
        news = snapshot.new_blockers(register.type, rows) - {(each.register, each.key) for each in found}
        then = snapshot.context_with(register.type, rows)
        against = clearings(table, then, snapshot.horizons, start_up=snapshot.start_up) if news else []
        found += (each for each in against if (each.register, each.key) in news)
    return found


def clearings_of(submission: Submission, register: Register, snapshot: Snapshot) -> list[dict[str, Any]]:
    table = stored_table(register.type, submission.content_id)
    return [asdict(each) for each in cleared_by(register, table, snapshot, submission.pk)]


def proposes_facts(submission: Submission) -> bool:
    return bool(submission.entries[FIGURES_CHANGED] and submission.baseline_changes)


def signatures_needed(
    submission: Submission, register: Register, snapshot: Snapshot, authors: list[User]
) -> Iterator[tuple[Seat, str]]:
    program, cleared = submission.program, submission.standing.clearings
    is_new = register.current is None or register.current.rows_id != submission.content_id
    safety_seat = lead_or_management(program, Workstream.HSE, authors)
    clears = _("It clears rows that hold a gate or an alarm.")
    if any(each["safety"] for each in cleared):
        yield safety_seat, _("It clears safety rows that hold a gate or an alarm.")
        clears = _("It clears other rows too.")
    if any(not each["safety"] for each in cleared):
        yield MANAGEMENT, clears
    if proposes_facts(submission):
        yield MANAGEMENT, _("It changes baseline facts.")
    if is_new and register.kind.safety_critical:
        yield safety_seat, _("It is safety-critical.")
    elif is_new and submission.task and submission.task.gate_deliverable:
        yield MANAGEMENT, _("It is a gate deliverable.")
    if submission.producer == Submission.Producer.MODEL:
        yield (
            lead_or_management(program, register.kind.keepers[0], authors),
            _("A model drafted its new rows."),
        )
    if submission.producer == Submission.Producer.OUTSIDE:
        yield lead_or_management(program, register.kind.keepers[0], authors), _("An outside agent wrote it.")
    if register.type == "permits":
        membership = membership_behind(submission.author, program)
        old: Table[Any] | None = snapshot.context.registers.get(register.type)
        for owner in owners_of_changes(old, stored_table(register.type, submission.content_id)):
            if not (membership and owner in membership.led):
                why = _("It changes permits that the %(workstream)s lead owns.") % {"workstream": owner.label}
                yield lead_or_management(program, owner, authors), why


def require_no_new_defect(submission: Submission, snapshot: Snapshot) -> None:
    outcome = check_table(snapshot.table(submission.type, submission.content_id), snapshot.context)
    stated = {key: to_text(value) for key, value in outcome.baseline_changes.items()}
    if proposes_facts(submission) and stated == submission.baseline_changes:
        outcome = outcome.with_baseline_change()
    elif proposes_facts(submission):
        raise Outdated(_("The facts that it would change have changed since. It must be submitted again."))
    if outcome.defects:
        raise Outdated(
            _("What it rests on has changed, and it no longer passes. It must be submitted again."),
            problems=[
                Problem(each.rule, each.message) for each in outcome.defects[:10] if not each.confidential
            ],
        )


def require_register_still_sound(submission: Submission, register: Register) -> None:
    """Before each signature: it still passes, and clears nothing that the signer was not shown."""
    snapshot, standing = Snapshot(submission.program), submission.standing
    require_no_new_defect(submission, snapshot)
    if standing.approval and proposes_facts(submission):
        require_still_current(standing.approval.fact_change)
    shown = {(each["register"], each["key"]) for each in standing.clearings}
    unseen = [
        Problem(each["label"], each["held"])
        for each in clearings_of(submission, register, snapshot)
        if (each["register"], each["key"]) not in shown
    ]
    if unseen:
        raise Outdated(
            _("It would now clear rows that it has no evidence for. It must be submitted again."),
            problems=unseen,
        )
