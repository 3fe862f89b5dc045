"""The steps before a gate: the readiness report, the cut-off and the distribution.

Each reads and renders first, and then adds its row under the lock, unless the cycle has moved meanwhile.
"""

from datetime import date
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from documents.actions.issuing import issue_revision, reserve_number
from documents.models import Document, Revision
from documents.types import DocumentType
from governance.actions.criteria import require_not_passed
from governance.actions.cycle_requests import request_submissions, settle_requests, tell_of_readiness
from governance.actions.distribution import Distribution
from governance.actions.reports import issue_briefing
from governance.gates.package import package_report
from governance.gates.readiness_report import readiness_report
from governance.gates.review import Review
from governance.models.cycle import GateStep
from governance.queries.cycle import Cycle, cycle_of, open_cycles
from governance.queries.forecast import forecast_of
from governance.queries.gates import evaluate
from governance.queries.packages import evaluate_in_full
from governance.queries.records import Records
from governance.queries.tracking import track
from orprogram.errors import Outdated, Refused
from orprogram.formats.reports.model import MEDIA_TYPE
from orprogram.ledger import files
from orprogram.ledger.models import StoredFile
from orprogram.programs.access import Permission, require
from orprogram.programs.models import Actor, Gate
from orprogram.programs.workstreams import Workstream
from orprogram.programs.writing import lock, record, refuse_if_changed, required
from orprogram.work.actions.progress import record_progress
from orprogram.work.models import Task

Kind = GateStep.Kind
BY_HAND = (Kind.READINESS, Kind.CUT_OFF)
EVENTS = {
    Kind.READINESS: "gate.readiness_reported",
    Kind.CUT_OFF: "gate.cut_off",
    Kind.DISTRIBUTION: "gate.package_distributed",
}


def _has_moved(cycle: Cycle, gate_date: date, actor: Actor) -> bool:
    """Takes the lock. Another worker, a decision or a new date may have come first."""
    gate = lock(cycle.gate)
    require(actor, Permission.MANAGE, gate.program)
    return bool(gate.passed_on) or gate.target_date != gate_date or gate.steps.count() != len(cycle.steps)


def _issue(document: Document, file: StoredFile, review: Review, actor: Actor) -> Revision:
    return issue_revision(
        document,
        actor=actor,
        author=Actor.orchestrator(),
        file=file,
        filename="report.json",
        media_type=MEDIA_TYPE,
        marks=[_("Self-approved")] if review.self_approval else [],
    )


def _add_step(cycle: Cycle, kind: Kind, actor: Actor, revision: Revision, **fields: Any) -> GateStep:
    gate, today, earlier = cycle.gate, cycle.program.today(), cycle.last(kind)
    # One that was never going to come by itself cannot be late.
    usual = {
        "round": cycle.next_round(kind),
        "due_on": cycle.day_of(kind) if cycle.is_planned(kind) else today,
    }
    step = gate.steps.create(
        kind=kind, done_on=today, gate_date=gate.target_date, actor=actor, revision=revision, **usual | fields
    )
    changes = {kind.value: [str(earlier.revision) if earlier else "", revision.number]}
    record(actor, EVENTS[kind], gate, changes=changes, due_on=step.due_on, reason=step.reason)
    return step


def _report_document(cycle: Cycle) -> Document:
    if (earlier := cycle.last(Kind.READINESS)) and earlier.revision:
        return lock(earlier.revision.document)
    title = _("Gate readiness report: %(gate)s") % {"gate": cycle.gate}
    return reserve_number(
        cycle.program, title=title, workstream=Workstream.GOVERNANCE, type_code=DocumentType.REPORT
    )


def _report_readiness(cycle: Cycle, actor: Actor, reason: str = "") -> GateStep | None:
    gate, records, cut_off = cycle.gate, Records(cycle.program), cycle.coming_cut_off
    review = evaluate(gate, records).model_copy(update={"forecast": forecast_of(records)})
    tracker = track(gate, review, records)
    file = files.store(readiness_report(review, tracker, cut_off).to_bytes())
    # When the cut-off follows at once, it is too late to ask for anything.
    is_overtaken = cut_off is None and cycle.is_planned(Kind.CUT_OFF) and not cycle.open_before
    with transaction.atomic():
        if _has_moved(cycle, review.target_date, actor):
            return None
        revision = _issue(_report_document(cycle), file, review, actor)
        step = _add_step(cycle, Kind.READINESS, actor, revision, reason=reason)
        tell_of_readiness(step, review, tracker)
        if not is_overtaken:
            settle_requests(gate, actor)
            request_submissions(step, tracker, cut_off)
    return step


def _cut_off(cycle: Cycle, actor: Actor, reason: str = "") -> GateStep | None:
    gate = cycle.gate
    # First, or the package's own forecast would allow days for building it. The decision completes the task.
    for task in gate.tasks.filter(type=Task.GATE_PACKAGE).exclude(status__in=Task.CLOSED):
        record_progress(task, actor=Actor.orchestrator(), progress=100, expected_finish=None)
    review = evaluate_in_full(gate)
    file = files.store(package_report(review).to_bytes())
    with transaction.atomic():
        if _has_moved(cycle, review.target_date, actor):
            return None
        revision = _issue(gate.package.document, file, review, actor)
        settle_requests(gate, actor)
        kept = review.model_dump(mode="json")
        return _add_step(cycle, Kind.CUT_OFF, actor, revision, reason=reason, review=kept)


def _distribute(cycle: Cycle, actor: Actor) -> GateStep | None:
    gate, gate_date, cut_off = cycle.gate, cycle.gate.target_date, cycle.undistributed
    if cut_off is None:
        return None
    key = f"cycle:{gate.code}:{cut_off.round}"
    briefing = issue_briefing(cycle.program, actor=actor, gate=gate, key=key).revision
    distribution = Distribution(cut_off, briefing)
    with transaction.atomic():
        if _has_moved(cycle, gate_date, actor):
            return None
        distribution.send(actor)
        return _add_step(
            cycle, Kind.DISTRIBUTION, actor, briefing, round=cut_off.round, due_on=cut_off.due_on
        )


_STEPS = {Kind.READINESS: _report_readiness, Kind.CUT_OFF: _cut_off, Kind.DISTRIBUTION: _distribute}


def keep_to_the_cycle(chain: str) -> None:
    """Take each step of this program's gates that is due, in order."""
    while due := [(cycle, kind) for cycle in open_cycles(chain) if (kind := cycle.due)]:
        cycle, kind = due[0]
        _STEPS[kind](cycle, Actor.orchestrator())


def run_step(gate: Gate, *, actor: Actor, step: str, reason: str = "", seen: int | None = None) -> GateStep:
    """Ahead of its day or, with a reason, again. A cut-off is followed by its distribution."""
    gate.refresh_from_db()
    require(actor, Permission.MANAGE, gate.program)
    require_not_passed(gate)
    if step not in BY_HAND:
        raise Refused(_("The steps are: %(known)s.") % {"known": ", ".join(BY_HAND)}, field="step")
    cycle = cycle_of(gate)
    refuse_if_changed(gate, seen)
    if cycle.has_done(step):
        required(reason, "reason", _("This step has been done. Say why it is to be done again."))
    take = _report_readiness if step == Kind.READINESS else _cut_off
    if (done := take(cycle, actor, reason.strip())) is None:
        raise Outdated(_("The gate's cycle has just moved on. Look at it again."))
    _distribute(cycle_of(gate), Actor.orchestrator())
    return done
