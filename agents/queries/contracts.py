"""The contract that a specialist works under, its versions and its amendments."""

from dataclasses import replace

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from agents.contracts.learning import Evidence
from agents.contracts.terms import Terms
from agents.models.contracts import Amendment, Breach, ContractVersion
from agents.queries.control import suspended_tiers
from orprogram.errors import NotFound
from orprogram.programs.access import Permission, allows
from orprogram.programs.models import Membership, Program
from orprogram.programs.workstreams import Workstream


def specialist_named(program: Program, name: str) -> Workstream:
    """By its workstream, its agent's id or its area code."""
    known = list(dict.fromkeys([*program.workstreams, Workstream.GOVERNANCE]))
    if (found := Workstream.named(name)) and found in known:
        return found
    words = {"name": name, "known": ", ".join(known)}
    raise NotFound(_("This program has no specialist “%(name)s”. It has: %(known)s.") % words)


def _first(program: Program, workstream: str) -> ContractVersion:
    return ContractVersion(program=program, workstream=workstream, version=1, state="published")


def in_force(program: Program, workstream: str) -> ContractVersion:
    """Version 1 is not saved until there is a second."""
    published = program.contract_versions.filter(workstream=workstream, state="published").defer("replay")
    return published.first() or _first(program, workstream)


def in_the_making(program: Program, workstream: str) -> ContractVersion | None:
    return program.contract_versions.filter(workstream=workstream, state__in=ContractVersion.OPEN).first()


def versions(program: Program, workstream: str) -> list[ContractVersion]:
    """The newest first."""
    saved = program.contract_versions.filter(workstream=workstream).select_related("published_by__user")
    return list(saved) or [_first(program, workstream)]


def find_version(program: Program, name: str, version: object) -> ContractVersion:
    for each in versions(program, specialist_named(program, name)):
        if str(each.version) == str(version):
            return each
    raise NotFound(_("This contract has no version %(version)s.") % {"version": version})


def next_terms(program: Program, workstream: str) -> Terms:
    """What an amendment would be added to."""
    return (in_the_making(program, workstream) or in_force(program, workstream)).terms


def terms_for(program: Program, workstream: str) -> Terms:
    """What a draft is held to now."""
    return replace(in_force(program, workstream).terms, suspended=suspended_tiers(program))


def contract_block(program: Program, workstream: str) -> str:
    """For the system blocks of any prompt. It changes only with the version."""
    return in_force(program, workstream).terms.block


def amendments(program: Program) -> QuerySet[Amendment]:
    return program.amendments.select_related("proposed_by__user", "decided_by__user", "approval", "version")


def may_defer(membership: Membership) -> bool:
    return allows(membership, Permission.MANAGE)


def evidence_for(membership: Membership | None, amendment: Amendment) -> list[Evidence]:
    """Without the words of confidential work, for a role that may not see it. The operator has no role."""
    sees_all = membership is None or allows(membership, Permission.SEE_CONFIDENTIAL)
    return [
        each if sees_all or not each["confidential"] else each | {"text": ""} for each in amendment.evidence
    ]


def breaches(program: Program, workstream: str) -> QuerySet[Breach]:
    return program.breaches.filter(attempt__workstream=workstream).select_related("attempt")
