from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from governance.actions import milestone_links as actions
from governance.forms.schedules import LinkForm
from governance.queries.schedules import require_schedule
from governance.views.schedules import back_to_the_schedule
from orprogram.programs.access import Permission, require
from orprogram.programs.models import Membership
from orprogram.programs.pages import program_page
from orprogram.web.forms import attempt, flash_refusals, posted


@program_page
def link(request: HttpRequest, membership: Membership) -> HttpResponse:
    program = membership.program
    require(membership.actor, Permission.MANAGE, program)
    initial = {"milestone": request.GET.get("milestone")}
    form = LinkForm(posted(request), schedule=require_schedule(program), initial=initial)
    if form.is_valid():
        with attempt(form):
            linked = actions.link_milestone(program, actor=membership.actor, **form.cleaned_data)
            words = {"target": linked.target.title, "milestone": linked.milestone_name}
            messages.success(request, _("%(target)s now follows %(milestone)s.") % words)
            return redirect("schedule", program.code)
    context = {
        "title": _("Link a milestone"),
        "intro": _("Whenever the two dates differ, the schedule's is proposed. Nothing changes by itself."),
        "submit": _("Link"),
        "form": form,
    }
    return render(request, "web/form_page.html", context | back_to_the_schedule(membership))


@program_page
@require_POST
def unlink(request: HttpRequest, membership: Membership, target: str) -> HttpResponse:
    with flash_refusals(request):
        actions.unlink_milestone(membership.program, actor=membership.actor, target=target)
        messages.success(request, _("%(target)s no longer follows a milestone.") % {"target": target})
    return redirect("schedule", membership.program.code)


@program_page
@require_POST
def propose(request: HttpRequest, membership: Membership) -> HttpResponse:
    with flash_refusals(request):
        change = actions.propose_linked_facts(membership.program, actor=membership.actor)
        messages.success(request, _("%(number)s is waiting for approval.") % {"number": change.number})
    return redirect("schedule", membership.program.code)
