"""Handing in a register."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import PurePath

from django.db import transaction
from django.utils.translation import gettext as _

from agents.actions import gateway
from agents.actions.acceptance import accept
from agents.actions.alarms import report_alarms
from agents.actions.review_holds import stops_for_review
from agents.drafting.row_drafts import models_behind
from agents.models import Register, Standing, Submission
from agents.queries.aliases import ROWS_AS_READ
from agents.queries.clashes import (
    MADE_FROM,
    ON_CLASH,
    Clashes,
    OnClash,
    clashes_of,
    is_rejected_for_clashes,
    version_named_in,
)
from agents.queries.imports import remembered_mapping
from agents.queries.scrutiny import (
    FIGURES_CHANGED,
    clearings_of,
    proposes_facts,
    require_no_new_defect,
    signatures_needed,
)
from agents.queries.snapshot import Snapshot, stored_table
from agents.queries.submissions import may_keep, task_for
from agents.registers.catalogue import register_type
from agents.registers.checking import Check, Reading, check, read_register
from agents.registers.editing import as_workbook
from agents.registers.findings import Finding
from documents.actions.issuing import register_evidence
from documents.uploads import Evidence, Upload
from orprogram.errors import Forbidden, NotFound, Refused
from orprogram.facts.actions import differences, open_change
from orprogram.facts.values import to_text
from orprogram.formats.tables import ReadOptions
from orprogram.ledger import files
from orprogram.ledger.models import StoredFile
from orprogram.programs.access import Permission, require
from orprogram.programs.models import Actor, Program
from orprogram.programs.writing import lock, record, required


@dataclass(frozen=True)
class RegisterFile:
    """A register that has been read and stored, before any transaction."""

    reading: Reading
    rows: StoredFile
    file: StoredFile
    filename: str
    media_type: str
    built_on: tuple[str, ...] = ()
    # The checksum of the rows before aliases mapped any of them.
    as_read: str = ""
    # None for rows that were made here from the latest version, and so undo nothing.
    on_clash: OnClash | None = None
    # The number of the version that it was made from, once that is known.
    made_from: int | None = None

    @classmethod
    def store(cls, reading: Reading, upload: Upload, on_clash: OnClash | None = None) -> "RegisterFile":
        rows = files.store(reading.table.to_bytes())
        return cls(reading, rows, upload.store(), upload.filename, upload.media_type, on_clash=on_clash)

    @classmethod
    def of(cls, submission: Submission) -> "RegisterFile":
        reading = Reading(stored_table(submission.type, submission.content_id), [], submission.read_with)
        stored = (submission.content, submission.file, submission.filename, submission.media_type)
        return cls(reading, *stored, submission.built_on).carrying_on(submission)

    def carrying_on(self, submission: Submission) -> "RegisterFile":
        """Rows that come from an upload would undo whatever it would."""
        if not (on_clash := submission.entries.get(ON_CLASH)):
            return self
        return replace(self, on_clash=OnClash(on_clash), made_from=submission.entries[MADE_FROM])

    def with_aliases(self, snapshot: Snapshot) -> "RegisterFile":
        reading = snapshot.with_aliases(self.reading)
        if reading.table is self.reading.table:
            return replace(self, reading=reading)
        rows = files.store(reading.table.to_bytes())
        return replace(self, reading=reading, rows=rows, as_read=self.rows.sha256)


def find_register(program: Program, type: str) -> Register:
    kind = register_type(type)
    if register := program.registers.filter(type=kind.key).first():
        return register
    raise NotFound(_("%(register)s is not in this program's scope.") % {"register": kind.title}, field="type")


def require_keeper(actor: Actor, register: Register) -> None:
    if not may_keep(actor, register):
        keepers = ", ".join(str(keeper.label) for keeper in register.kind.keepers)
        raise Forbidden(
            _("%(register)s is handed in by its lead (%(keepers)s) or the manager.")
            % {"register": register, "keepers": keepers}
        )


def _check(
    handed: RegisterFile, snapshot: Snapshot, actor: Actor, figures_changed: bool
) -> tuple[RegisterFile, Check]:
    """With the file as it will be kept: mapped by aliases, and merged if that was asked for."""
    handed, clashes = handed.with_aliases(snapshot), Clashes()
    if handed.on_clash:
        table = handed.reading.table
        named = handed.made_from or version_named_in(handed.filename, snapshot.registers[table.type])
        clashes = clashes_of(table, named, snapshot, actor, handed.on_clash)
    if (merged := clashes.merged) is not None:
        workbook = as_workbook(register_type(merged.type), merged)
        upload = Upload(f"{PurePath(handed.filename).stem}.xlsx", workbook)
        stored = RegisterFile.store(Reading(merged, handed.reading.notes), upload, handed.on_clash)
        handed = replace(stored, built_on=handed.built_on)
    handed = replace(handed, made_from=clashes.base)
    reading = replace(handed.reading, table=snapshot.with_steps(handed.reading.table))
    outcome = clashes.added_to(check(reading, snapshot.context))
    return handed, outcome.with_baseline_change() if figures_changed else outcome


def route_register(submission: Submission, register: Register, snapshot: Snapshot, actor: Actor) -> None:
    """Hold a sound submission for evidence, send it for approval, or accept it."""
    if stops_for_review(submission):
        return
    standing = submission.standing
    standing.clearings = clearings_of(submission, register, snapshot)
    if standing.clearings and standing.evidence is None:
        standing.state = Standing.State.NEEDS_EVIDENCE
        standing.save()
        record(actor, "submission.held_for_evidence", submission, rows=len(standing.clearings))
        return
    # Whoever wrote unaccepted rows that it builds on must not sign for them either.
    writers = [each.author for each in register.submissions.filter(number__in=submission.built_on)]
    authors = [each.person for each in (submission.author, actor, *writers) if each.person]
    needed = list(signatures_needed(submission, register, snapshot, authors))
    if not needed:
        accept(submission, actor=Actor.orchestrator())
        return
    seats, why = zip(*needed, strict=True)
    gateway.send_for_approval(submission, actor=actor, seats=seats, why=why, authors=authors)
    if proposes_facts(submission) and standing.approval:
        open_change(
            standing.approval,
            differences(submission.program, submission.baseline_changes),
            actor=submission.author,
            reason=submission.entries[FIGURES_CHANGED],
            source=f"{submission.title}, {submission.number}",
        )


def _receive(
    register: Register,
    handed: RegisterFile,
    outcome: Check,
    snapshot: Snapshot,
    actor: Actor,
    producer: Submission.Producer,
    figures_changed: str = "",
    skills: Sequence[str] = (),
    warnings: Sequence[Finding] = (),
) -> Submission:
    kind, table = register.kind, handed.reading.table
    work = gateway.Work(
        type=register.type,
        register=register,
        task=task_for(register),
        producer=producer,
        skills=skills,
        content=handed.rows,
        file=handed.file,
        filename=handed.filename,
        media_type=handed.media_type,
        basis=snapshot.basis(facts=kind.facts_read_by(table), registers=kind.refers_to),
        entries={
            FIGURES_CHANGED: figures_changed,
            ROWS_AS_READ: handed.as_read,
            ON_CLASH: handed.on_clash,
            MADE_FROM: handed.made_from,
            "read_with": asdict(handed.reading.options),
            "built_on": handed.built_on,
            "stated": {key: to_text(value) for key, value in outcome.claims.items()},
        },
        findings=[*outcome.findings, *warnings],
        checked=outcome.checked,
        unchecked=outcome.unchecked,
        notes=outcome.notes,
        claims=outcome.claims,
        baseline_changes={key: to_text(value) for key, value in outcome.baseline_changes.items()},
        row_count=len(table),
        drafted_by=", ".join(sorted(models_behind(table))),
    )
    submission = gateway.receive(work, snapshot, actor=actor)
    if handed.on_clash in (OnClash.MERGE, OnClash.OVERWRITE) and not outcome.defects:
        record(actor, "submission.clashes_settled", submission, how=str(handed.on_clash))
    report_alarms(submission, register, outcome.alarms, table)
    return submission


def _attach(
    submission: Submission, register: Register, actor: Actor, reason: str, evidence: Evidence
) -> None:
    if evidence.file.sha256 == submission.file_id:
        raise Refused(_("The register cannot be its own evidence."), field="evidence")
    standing = submission.standing
    standing.reason = required(reason, "reason", _("Say why these rows no longer block."))
    standing.evidence = register_evidence(
        submission.program,
        evidence,
        actor=actor,
        title=_("Evidence for %(title)s, %(number)s")
        % {"title": submission.title, "number": submission.number},
        workstream=register.kind.keepers[0],
        confidential=submission.kind.confidential,
    )
    standing.save()
    record(
        actor,
        "submission.evidence_given",
        submission,
        reason=standing.reason,
        evidence=standing.evidence.number,
    )


def hand_in(
    register: Register,
    handed: RegisterFile,
    actor: Actor,
    figures_changed: str = "",
    reason: str = "",
    evidence: Evidence | None = None,
    guard: Callable[[], None] | None = None,
    on_receipt: Callable[[Submission], None] | None = None,
    producer: Submission.Producer = Submission.Producer.PERSON,
    skills: Sequence[str] = (),
    warnings: Sequence[Finding] = (),
) -> Submission:
    # A large register takes seconds to check, so that is done before the lock, and again only if need be.
    before = Snapshot(register.program)
    mapped, outcome = _check(handed, before, actor, bool(figures_changed))
    fingerprint = before.fingerprint
    with transaction.atomic():
        require_keeper(actor, lock(register))
        if guard:
            guard()
        snapshot = Snapshot(register.program)
        if snapshot.fingerprint != fingerprint:
            mapped, outcome = _check(handed, snapshot, actor, bool(figures_changed))
        submission = _receive(
            register, mapped, outcome, snapshot, actor, producer, figures_changed, skills, warnings
        )
        if on_receipt:
            on_receipt(submission)
        if submission.verdict != "rejected":
            if evidence:
                _attach(submission, register, actor, reason, evidence)
            route_register(submission, register, snapshot, actor)
    return submission


def read_options(register: Register, options: ReadOptions | None = None) -> ReadOptions:
    """What the user says about this file wins over the program's settings and the remembered headers."""
    return replace(register.program.policy.read_options(options), remembered=remembered_mapping(register))


def submit_register(
    register: Register,
    *,
    actor: Actor,
    upload: Upload,
    options: ReadOptions | None = None,
    figures_changed: str = "",
    reason: str = "",
    evidence: Upload | None = None,
    on_clash: str = OnClash.REJECT,
) -> Submission:
    """`figures_changed` is the reason for differing from baseline facts; `reason`, for clearing blockers."""
    require_keeper(actor, register)
    if evidence:
        required(reason, "reason", _("Say what the evidence shows."))
    reading = read_register(register.kind, upload.data, upload.filename, read_options(register, options))
    proof = Evidence.prepare(evidence) if evidence else None
    handed = RegisterFile.store(reading, upload, OnClash(on_clash))
    return hand_in(register, handed, actor, figures_changed.strip(), reason, proof)


def confirm_register(register: Register, *, actor: Actor) -> Submission:
    """Its keeper says that the accepted version is still true. It goes through the gateway again."""
    require_keeper(actor, register)
    register.refresh_from_db()
    if register.current is None:
        raise Refused(_("%(register)s has no accepted version to confirm.") % {"register": register})
    if waiting := register.submissions.filter(standing__state__in=Standing.WAITING).first():
        raise Refused(_("%(number)s is newer. Complete or withdraw that first.") % {"number": waiting.number})
    return hand_in(register, replace(RegisterFile.of(register.current.submission), on_clash=None), actor)


def resubmit_with_changed_figures(submission: Submission, *, actor: Actor, reason: str) -> Submission:
    register = submission.register
    if register:
        require_keeper(actor, register)
    if not (
        register and submission.baseline_changes and submission.standing.state == Standing.State.REJECTED
    ):
        raise Refused(_("This submission was not rejected for differing from a baseline fact."))
    reason = required(reason, "reason", _("Say why the figures have changed."))
    return hand_in(register, RegisterFile.of(submission), actor, figures_changed=reason)


def settle_clashes(submission: Submission, *, actor: Actor, on_clash: str) -> Submission:
    """Hand the same file in again, to be merged or to overwrite."""
    not_for_clashes = Refused(
        _("Only a register's latest file that was rejected for clashes can be settled.")
    )
    if submission.register is None:
        raise not_for_clashes
    require_keeper(actor, submission.register)

    def still_rejected() -> None:
        submission.standing.refresh_from_db()
        if not is_rejected_for_clashes(submission):
            raise not_for_clashes

    still_rejected()
    handed = replace(RegisterFile.of(submission), on_clash=OnClash(on_clash))
    figures_changed = submission.entries[FIGURES_CHANGED]
    return hand_in(submission.register, handed, actor, figures_changed, guard=still_rejected)


def give_evidence(
    submission: Submission, *, actor: Actor, reason: str, evidence: Upload | None
) -> Submission:
    nothing_to_prove = Refused(_("This submission is not waiting for evidence."))
    if submission.register is None:
        raise nothing_to_prove
    require_keeper(actor, submission.register)
    proof = Evidence.prepare(evidence)
    with transaction.atomic():
        register = lock(submission).register
        if register is None or submission.standing.state != Standing.State.NEEDS_EVIDENCE:
            raise nothing_to_prove
        snapshot = Snapshot(submission.program)
        require_no_new_defect(submission, snapshot)
        _attach(submission, register, actor, reason, proof)
        route_register(submission, register, snapshot, actor)
    return submission


@transaction.atomic
def adopt_register(register: Register, handed: RegisterFile, *, actor: Actor) -> Submission:
    """A program's opening position: checked like any other, but approved before this system."""
    require(actor, Permission.ADOPT, lock(register).program)
    if register.submissions.exists():
        raise Refused(_("Only a register's first version can be adopted."))
    snapshot = Snapshot(register.program)
    outcome = check(handed.reading, snapshot.context)
    submission = _receive(register, handed, outcome, snapshot, actor, Submission.Producer.ADOPTED)
    if not outcome.defects:
        accept(submission, actor=actor)
    return submission
