"""A contract's versions: draft, testing, published, retired."""

from django.db import transaction
from django.utils.translation import gettext as _

from agents.contracts.clauses import amended
from agents.contracts.replay import replay
from agents.models.contracts import Amendment, ContractVersion
from agents.queries.contracts import in_force, in_the_making, versions
from agents.queries.learning import past_answers
from orprogram import clock
from orprogram.errors import Forbidden, Outdated, Refused
from orprogram.programs.access import Permission, require
from orprogram.programs.models import Actor
from orprogram.programs.writing import lock, record, required

State = ContractVersion.State


def require_drafter(actor: Actor, version: ContractVersion) -> None:
    if actor.kind != Actor.Kind.PERSON and actor.handle != Actor.OPERATOR:
        raise Forbidden(_("An agent cannot change a contract. It can report a rule that is in its way."))
    require(actor, Permission.PROPOSE, version.program, version.workstream)


def require_publisher(actor: Actor, version: ContractVersion) -> None:
    if actor.kind != Actor.Kind.PERSON:
        raise Forbidden(_("Only a person can decide which contract is in force."))
    require(actor, Permission.MANAGE, version.program)


def _lock(version: ContractVersion) -> None:
    """An unchanged version 1 has no row to read again."""
    lock(version if version.pk else version.program)


def _require_open(version: ContractVersion) -> None:
    if not version.is_open:
        words = {"version": version.version, "state": version.get_state_display().lower()}
        raise Refused(_("Version %(version)s is %(state)s, and no longer a draft.") % words)


def _redraft(draft: ContractVersion) -> None:
    """It is the version in force with its own amendments. A change to either undoes its test."""
    changes = (each.clause for each in draft.amendments.order_by("decided_at", "pk"))
    clauses = amended(in_force(draft.program, draft.workstream).terms.clauses, changes)
    draft.clauses = [each.model_dump(mode="json") for each in clauses]
    draft.state, draft.replay, draft.tested_at = State.DRAFT, None, None
    draft.save()


def add_to_draft(amendment: Amendment, actor: Actor) -> None:
    """Within the action that approves it."""
    program, workstream = amendment.program, amendment.workstream
    if (draft := in_the_making(program, workstream)) is None:
        last = versions(program, workstream)[0]
        if last.pk is None:
            last.save()
        draft = program.contract_versions.create(workstream=workstream, version=last.version + 1)
    amendment.version = draft
    amendment.save()
    _redraft(draft)
    record(actor, "agent_contract.drafted", draft, amendment=amendment.number, sha256=draft.checksum)


def try_version(version: ContractVersion, *, actor: Actor) -> ContractVersion:
    """Replay it on the specialist's past answers. No model is asked."""
    require_drafter(actor, version)
    _require_open(version)
    program, workstream, tested = version.program, version.workstream, version.checksum
    outcome = replay(past_answers(program, workstream), in_force(program, workstream).terms, version.terms)
    with transaction.atomic():
        require_drafter(actor, lock(version))
        _require_open(version)
        if (version.checksum, in_force(program, workstream).version) != (tested, outcome["against"]):
            raise Outdated(_("The contract changed during the test. Test it again."))
        version.state, version.replay, version.tested_at = State.TESTING, outcome, clock.now()
        version.save()
        counts = {name: count for name, count in outcome.items() if name != "differences"}
        record(actor, "agent_contract.tested", version, sha256=tested, replay=counts)
    return version


def _put_in_force(version: ContractVersion, actor: Actor, why: str) -> None:
    last = in_force(version.program, version.workstream)
    last.state, last.note = State.RETIRED, why
    last.save()
    record(actor, "agent_contract.retired", last, reason=why)
    version.state, version.note = State.PUBLISHED, ""
    version.published_at, version.published_by = clock.now(), actor
    version.save()


@transaction.atomic
def publish_version(version: ContractVersion, *, actor: Actor, checksum: str = "") -> ContractVersion:
    """`checksum` is that of what the person was shown."""
    _lock(version)
    require_publisher(actor, version)
    _require_open(version)
    if checksum not in ("", version.checksum):
        raise Outdated(_("This version has changed since you opened it. Read it again."))
    if version.state != State.TESTING:
        raise Refused(
            _("Version %(version)s has not been tested as it now is.") % {"version": version.version}
        )
    _put_in_force(version, actor, _("Replaced by version %(version)s.") % {"version": version.version})
    record(actor, "agent_contract.published", version, sha256=version.checksum, clauses=version.clauses)
    return version


@transaction.atomic
def roll_back_to(version: ContractVersion, *, actor: Actor, reason: str) -> ContractVersion:
    _lock(version)
    require_publisher(actor, version)
    if version.state != State.RETIRED:
        raise Refused(_("Only a retired version can be put back in force."))
    reason = required(reason, "reason", _("Say why the contract is rolled back."))
    why = _("Rolled back to version %(version)s: %(reason)s") % {"version": version.version, "reason": reason}
    _put_in_force(version, actor, why)
    record(actor, "agent_contract.rolled_back", version, reason=reason)
    if draft := in_the_making(version.program, version.workstream):
        _redraft(draft)
    return version


@transaction.atomic
def discard_version(version: ContractVersion, *, actor: Actor, reason: str) -> ContractVersion:
    """Its amendments go with it, and can be proposed again."""
    _lock(version)
    require_publisher(actor, version)
    _require_open(version)
    version.state, version.note = State.DISCARDED, required(reason, "reason", _("Say why it is discarded."))
    version.save()
    record(actor, "agent_contract.discarded", version, reason=version.note)
    return version
