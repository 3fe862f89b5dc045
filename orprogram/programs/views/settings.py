from datetime import date
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from orprogram.programs.access import Permission, allows, require
from orprogram.programs.actions.programs import change_settings, edit_program
from orprogram.programs.forms.settings import DetailsForm, PolicyForm, groups_of
from orprogram.programs.models import Membership
from orprogram.programs.pages import program_page
from orprogram.web.forms import attempt, posted


def _form_page(request: HttpRequest, membership: Membership, **context: Any) -> HttpResponse:
    back = reverse("program-settings", args=[membership.program.code])
    frame = {"cancel_url": back, "breadcrumb": [(_("Settings"), back)]}
    return render(request, "web/form_page.html", frame | context)


@program_page
@require_safe
def overview(request: HttpRequest, membership: Membership) -> HttpResponse:
    program = membership.program
    context = {
        "groups": groups_of(program.policy),
        "holidays": sorted(date.fromisoformat(day) for day in program.holidays),
        "manages": allows(membership, Permission.MANAGE),
    }
    return render(request, "programs/settings.html", context)


@program_page
def edit_details(request: HttpRequest, membership: Membership) -> HttpResponse:
    program = membership.program
    require(membership.actor, Permission.MANAGE, program)
    initial = {
        "name": program.name,
        "client": program.client,
        "phase": program.phase,
        "holidays": "\n".join(program.holidays),
    }
    form = DetailsForm(posted(request), program=program, initial=initial)
    if form.is_valid():
        with attempt(form):
            edit_program(program, actor=membership.actor, **form.cleaned_data)
            messages.success(request, _("The program's details are saved."))
            return redirect("program-settings", program.code)
    return _form_page(request, membership, title=_("Program details"), form=form)


@program_page
def edit_policy(request: HttpRequest, membership: Membership, group: str) -> HttpResponse:
    program = membership.program
    require(membership.actor, Permission.MANAGE, program)
    chosen = next((each for each in groups_of(program.policy) if each.slug == group), None)
    if chosen is None:
        raise Http404
    form = PolicyForm(posted(request), program=program, group=chosen)
    if form.is_valid():
        values = dict(form.cleaned_data)
        seen = values.pop("seen")
        with attempt(form):
            change_settings(program, actor=membership.actor, values=values, seen=seen)
            messages.success(request, _("The settings are saved."))
            return redirect("program-settings", program.code)
    return _form_page(request, membership, title=chosen.title, intro=chosen.note, form=form)
