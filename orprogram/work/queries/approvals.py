from collections.abc import Collection

from django.db.models import QuerySet

from orprogram.programs.access import Permission, allows, members
from orprogram.programs.addresses import holders
from orprogram.programs.models import Membership, Program, Role, User
from orprogram.programs.workstreams import Workstream
from orprogram.work.approval_kinds import MANAGEMENT, Seat, kind_of
from orprogram.work.models import Approval, RequiredSigner, Signature


def approvals(program: Program) -> QuerySet[Approval]:
    return program.approvals.select_related("requested_by__user").prefetch_related(
        "signers__signature__actor__user", "authors"
    )


def pending_approval(program: Program, kind: str, subject: str) -> Approval | None:
    return approvals(program).filter(kind=kind, subject=subject, state=Approval.State.PENDING).first()


def lead_or_management(program: Program, workstream: Workstream, authors: Collection[User]) -> Seat:
    """The workstream's lead, or the manager where a lead of it is the author or it has none."""
    address = workstream.agent
    if workstream == Workstream.GOVERNANCE and not any(workstream in each.led for each in members(program)):
        # Only the manager holds that address, and in the orchestrator's name it reads as if an agent signed.
        address = Role.MANAGER.value
    leads = holders(program, [address])
    return Seat((address,)) if leads and not set(leads) & set(authors) else MANAGEMENT


def open_seats(approval: Approval) -> list[RequiredSigner]:
    """The signatures that can be given now."""
    if approval.state != Approval.State.PENDING:
        return []
    unsigned = [signer for signer in approval.signers.all() if not signer.has_signed]
    return [signer for signer in unsigned if not signer.last] or unsigned


def has_had_their_turn(membership: Membership, approval: Approval) -> bool:
    given = Signature.objects.filter(signer__approval=approval, actor__user=membership.user)
    return kind_of(approval).separate_signers and given.exists()


def signs_as_a_second_person(membership: Membership, signer: RequiredSigner) -> bool:
    holds_it = not membership.addresses.isdisjoint(signer.addresses)
    return (
        holds_it
        and membership.user not in signer.approval.authors.all()
        and not has_had_their_turn(membership, signer.approval)
    )


def is_vacant(signer: RequiredSigner) -> bool:
    """Nobody but an author holds this seat, so it waits until someone is invited."""
    return not any(signs_as_a_second_person(member, signer) for member in members(signer.approval.program))


def may_fill(membership: Membership, signer: RequiredSigner) -> bool:
    if signs_as_a_second_person(membership, signer):
        return True
    if not membership.program.policy.self_approval:
        return False
    holds_it = not membership.addresses.isdisjoint(signer.addresses)
    return holds_it or (allows(membership, Permission.MANAGE) and is_vacant(signer))


def seats_for(membership: Membership, approval: Approval) -> list[RequiredSigner]:
    seats = [signer for signer in open_seats(approval) if may_fill(membership, signer)]
    if len(seats) > 1 and kind_of(approval).separate_signers:
        # The seat that is left over should be one that somebody else can fill.
        seats = [min(seats, key=lambda signer: len(holders(approval.program, signer.addresses)))]
    return seats


def waiting_for(membership: Membership) -> list[Approval]:
    pending = approvals(membership.program).filter(state=Approval.State.PENDING).order_by("pk")
    return [approval for approval in pending if seats_for(membership, approval)]
