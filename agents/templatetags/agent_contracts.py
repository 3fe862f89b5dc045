from typing import Any

from django import template

from agents.models.contracts import Amendment
from agents.queries import contracts
from orprogram.programs.models import Membership, Program

register = template.Library()


@register.inclusion_tag("agents/contracts/card.html")
def contract_card(program: Program, workstream: str) -> dict[str, Any]:
    return {
        "program": program,
        "terms": contracts.terms_for(program, workstream),
        "waiting": program.amendments.filter(workstream=workstream, state=Amendment.State.PROPOSED).count(),
        "draft": contracts.in_the_making(program, workstream),
    }


@register.inclusion_tag("agents/contracts/proposal.html")
def proposal(amendment: Amendment, membership: Membership) -> dict[str, Any]:
    clause = amendment.clause
    return {
        "program": membership.program,
        "amendment": amendment,
        "clause": clause,
        "rule": contracts.next_terms(membership.program, amendment.workstream).rules.get(clause.rule),
        "evidence": contracts.evidence_for(membership, amendment),
        "may_defer": amendment.state in Amendment.OPEN and contracts.may_defer(membership),
    }
