"""A specialist's contract, its versions and its amendments."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from agents.actions import contract_versions as lifecycle
from agents.actions.amendments import defer_amendment, propose_amendment
from agents.contracts.clauses import GUIDANCE, NEW_RULES, Change, Clause
from agents.forms.amendments import AmendmentForm, DeferralForm, WhyForm
from agents.models.contracts import ContractVersion
from agents.queries import contracts
from orprogram.programs.access import Permission, allows, require
from orprogram.programs.models import Membership, Program
from orprogram.programs.pages import program_page
from orprogram.programs.workstreams import Workstream
from orprogram.web.forms import flash_refusals, form_page, posted
from orprogram.web.listing import paginate

BREACHES_SHOWN = 10


def _url(program: Program, workstream: str) -> str:
    return reverse("agent-contract", args=[program.code, workstream])


def _frame(program: Program, workstream: str) -> dict[str, Any]:
    breadcrumb = [
        (_("Specialists"), reverse("specialists", args=[program.code])),
        (Workstream(workstream).label, reverse("specialist", args=[program.code, workstream])),
        (_("Contract"), _url(program, workstream)),
    ]
    return {"breadcrumb": breadcrumb, "current_nav": "specialists"}


@program_page
def contract_page(request: HttpRequest, membership: Membership, workstream: str) -> HttpResponse:
    program = membership.program
    specialist = contracts.specialist_named(program, workstream)
    context = {
        **_frame(program, specialist),
        "specialist": specialist,
        "terms": contracts.terms_for(program, specialist),
        "versions": contracts.versions(program, specialist),
        "page": paginate(request, contracts.amendments(program).filter(workstream=specialist)),
        "breaches": contracts.breaches(program, specialist)[:BREACHES_SHOWN],
        "changes": list(Change) if allows(membership, Permission.PROPOSE, specialist) else [],
    }
    return render(request, "agents/contracts/contract.html", context)


@program_page
def version_page(request: HttpRequest, membership: Membership, workstream: str, version: str) -> HttpResponse:
    found = contracts.find_version(membership.program, workstream, version)
    context = {
        **_frame(found.program, found.workstream),
        "version": found,
        "terms": found.terms,
        "amendments": contracts.amendments(found.program).filter(version=found) if found.pk else [],
        "may_test": allows(membership, Permission.PROPOSE, found.workstream),
        "manages": allows(membership, Permission.MANAGE),
    }
    return render(request, "agents/contracts/version.html", context)


@program_page
@require_POST
def try_out(request: HttpRequest, membership: Membership, workstream: str, version: str) -> HttpResponse:
    found = contracts.find_version(membership.program, workstream, version)
    with flash_refusals(request):
        lifecycle.try_version(found, actor=membership.actor)
    return redirect(found)


@program_page
@require_POST
def publish(request: HttpRequest, membership: Membership, workstream: str, version: str) -> HttpResponse:
    found = contracts.find_version(membership.program, workstream, version)
    with flash_refusals(request):
        lifecycle.publish_version(found, actor=membership.actor, checksum=request.POST.get("checksum", ""))
        messages.success(request, _("Version %(version)s is in force.") % {"version": found.version})
    return redirect(found)


def _with_a_reason(
    request: HttpRequest,
    membership: Membership,
    version: ContractVersion,
    act: Callable[..., object],
    **words: Any,
) -> HttpResponse:
    lifecycle.require_publisher(membership.actor, version)
    return form_page(
        request,
        WhyForm(posted(request)),
        partial(act, version, actor=membership.actor),
        back=version.get_absolute_url(),
        **_frame(version.program, version.workstream),
        **words,
    )


@program_page
def roll_back(request: HttpRequest, membership: Membership, workstream: str, version: str) -> HttpResponse:
    found = contracts.find_version(membership.program, workstream, version)
    return _with_a_reason(
        request,
        membership,
        found,
        lifecycle.roll_back_to,
        title=_("Roll back to version %(version)s") % {"version": found.version},
        intro=_("The version in force is retired. Every attempt from now on is held to this one."),
        submit=_("Roll back"),
        done=_("Version %(version)s is in force.") % {"version": found.version},
    )


@program_page
def discard(request: HttpRequest, membership: Membership, workstream: str, version: str) -> HttpResponse:
    found = contracts.find_version(membership.program, workstream, version)
    return _with_a_reason(
        request,
        membership,
        found,
        lifecycle.discard_version,
        title=_("Discard version %(version)s") % {"version": found.version},
        intro=_("Its amendments go with it, and can be proposed again."),
        submit=_("Discard"),
        danger=True,
        done=_("The version is discarded."),
    )


def _intro(change: Change) -> str:
    if change in NEW_RULES:
        return _("Code will check this in each section or cell where it holds, and send back what breaks it.")
    if change in GUIDANCE:
        return _("The model is told this beside the rule. Code checks the rule, and not these words.")
    if change == Change.RELAX:
        return _("The approver will still see what it finds. Rules of tiers 0 and 1 cannot be relaxed.")
    return _("Any guidance beside the rule that it added goes too.")


@program_page
def propose(request: HttpRequest, membership: Membership, workstream: str, change: str) -> HttpResponse:
    program, actor = membership.program, membership.actor
    specialist = contracts.specialist_named(program, workstream)
    if change not in Change.values:
        raise Http404
    require(actor, Permission.PROPOSE, program, specialist)
    chosen = Change(change)

    def act(reason: str, **values: Any) -> None:
        clause = Clause(change=chosen, **values)
        propose_amendment(program, actor=actor, specialist=specialist, clause=clause, reason=reason)

    return form_page(
        request,
        AmendmentForm(posted(request), change=chosen, terms=contracts.next_terms(program, specialist)),
        act,
        title=chosen.label,
        intro=_intro(chosen),
        submit=_("Propose"),
        done=_("The amendment waits for approval."),
        back=_url(program, specialist),
        **_frame(program, specialist),
    )


@program_page
def amendment_page(request: HttpRequest, membership: Membership, number: str) -> HttpResponse:
    amendment = get_object_or_404(contracts.amendments(membership.program), number=number)
    context = {**_frame(membership.program, amendment.workstream), "amendment": amendment}
    return render(request, "agents/contracts/amendment.html", context)


@program_page
def defer(request: HttpRequest, membership: Membership, number: str) -> HttpResponse:
    amendment = get_object_or_404(membership.program.amendments, number=number)
    require(membership.actor, Permission.MANAGE, membership.program)
    return form_page(
        request,
        DeferralForm(posted(request)),
        partial(defer_amendment, amendment, actor=membership.actor),
        title=_("Defer %(number)s") % {"number": number},
        intro=_("It leaves the approval queue, and comes back on that day."),
        submit=_("Defer"),
        done=_("The amendment is deferred."),
        back=amendment.get_absolute_url(),
        **_frame(membership.program, amendment.workstream),
    )
