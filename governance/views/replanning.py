"""Changing the plan. Nothing is made or proposed before its impact has been shown."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from governance.actions.criteria import require_not_passed
from governance.actions.replanning import change_plan, refresh_proposal, withdraw_proposal
from governance.forms.replanning import ChangeForm, LinkedDatesForm, MoveForm, ScopeForm
from governance.planning.impact import Replanning
from governance.views.pages import gate_view
from orprogram.errors import UserError
from orprogram.programs.access import Permission, require
from orprogram.programs.models import Gate, Membership, Program
from orprogram.programs.pages import program_page
from orprogram.web.forms import attempt, flash_refusals, posted
from orprogram.work.queries.baselines import plan_changes
from orprogram.work.views.common import numbered

MAKE, PROPOSE = "make", "propose"


def _onward(request: HttpRequest, program: Program, result: Replanning, back: str) -> HttpResponse:
    if refusals := result.impact.refusals:
        messages.error(request, "\n".join([_("Not applied:"), *map(str, refusals)]))
    if result.proposal:
        messages.success(request, _("%(number)s is waiting for approval.") % {"number": result.proposal})
        return redirect("approval", program.code, result.approval)
    messages.success(request, _("Replanned: %(change)s") % {"change": result.impact.change})
    if result.baseline:
        return redirect(
            reverse("baseline", args=[program.code, result.baseline], query={"against": "before"})
        )
    return redirect(back)


def _change_page(
    request: HttpRequest, membership: Membership, form: ChangeForm, template: str, back: str, **page: Any
) -> HttpResponse:
    program, actor, preview = membership.program, membership.actor, None
    if form.is_valid():
        terms, step = form.terms(), request.POST.get("step")
        how = {name: form.cleaned_data[name] for name in ("reason", "seen") if name in form.cleaned_data}
        with attempt(form):
            if step in (MAKE, PROPOSE):
                shown = request.POST.get("fingerprint", "")
                result = change_plan(program, terms, actor=actor, propose=step == PROPOSE, shown=shown, **how)
                return _onward(request, program, result, back)
            preview = change_plan(program, terms, actor=actor, dry_run=True, **how)
        if step in (MAKE, PROPOSE):
            # The form already says why the change was refused, which may be why this is too.
            with suppress(UserError):
                preview = change_plan(program, terms, actor=actor, dry_run=True)
    context = {"form": form, "preview": preview, "cancel_url": back, **page}
    return render(request, f"governance/replanning/{template}.html", context)


@gate_view
def move(request: HttpRequest, membership: Membership, gate: Gate) -> HttpResponse:
    require(membership.actor, Permission.PROPOSE, membership.program)
    require_not_passed(gate)
    form = MoveForm(posted(request), gate=gate)
    return _change_page(request, membership, form, "move", gate.get_absolute_url(), gate=gate)


@program_page
def change_scope(request: HttpRequest, membership: Membership) -> HttpResponse:
    program = membership.program
    require(membership.actor, Permission.PROPOSE, program)
    form = ScopeForm(posted(request), program=program)
    return _change_page(request, membership, form, "scope", reverse("baselines", args=[program.code]))


@program_page
@require_POST
def apply_linked_dates(request: HttpRequest, membership: Membership) -> HttpResponse:
    program = membership.program
    require(membership.actor, Permission.MANAGE, program)
    form = LinkedDatesForm(request.POST, program=program)
    return _change_page(request, membership, form, "linked_dates", reverse("schedule", args=[program.code]))


@program_page
@require_POST
def refresh(request: HttpRequest, membership: Membership, number: str) -> HttpResponse:
    proposal = numbered(plan_changes(membership.program), number)
    with flash_refusals(request):
        proposal = refresh_proposal(proposal, actor=membership.actor)
        messages.success(request, _("%(number)s shows today's impact.") % {"number": proposal.number})
    return redirect(proposal)


@program_page
@require_POST
def withdraw(request: HttpRequest, membership: Membership, number: str) -> HttpResponse:
    proposal = numbered(plan_changes(membership.program), number)
    with flash_refusals(request):
        withdraw_proposal(proposal, actor=membership.actor)
        messages.success(request, _("%(number)s is withdrawn.") % {"number": proposal.number})
    return redirect(proposal)
