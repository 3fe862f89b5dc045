from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from agents.actions.assigning import assign, propose
from agents.forms.assigning import ChoiceForm, RequestForm, plannable, seal, unseal
from agents.queries.assignments import foreseen
from orprogram.errors import Forbidden
from orprogram.programs.access import Permission, require
from orprogram.programs.models import Membership
from orprogram.programs.pages import program_page
from orprogram.web.forms import attempt, posted


def _page(request: HttpRequest, membership: Membership, template: str, **context: object) -> HttpResponse:
    url = reverse("tasks", args=[membership.program.code])
    shared = {
        "title": _("Assign in plain words"),
        "breadcrumb": [(_("Tasks"), url)],
        "cancel_url": url,
        "current_nav": "tasks",
    }
    return render(request, template, shared | context)


def _choice_page(request: HttpRequest, membership: Membership, form: ChoiceForm) -> HttpResponse:
    own = plannable(membership)
    return _page(
        request,
        membership,
        "agents/assign.html",
        form=form,
        routing=form.routing,
        assignment=foreseen(membership.program, form.routing, None, None),
        not_theirs=any(each.workstream not in own for each in form.routing.chosen),
        intro=_("No task has been made yet. Check the choice, and correct it if it is wrong."),
        submit=_("Make the tasks") if form.routing.is_joint else _("Make the task"),
    )


def _confirm(request: HttpRequest, membership: Membership) -> HttpResponse:
    form = ChoiceForm(request.POST, membership=membership, routing=unseal(request.POST["sealed"], membership))
    if form.is_valid():
        with attempt(form):
            done = assign(
                membership.program, actor=membership.actor, order=form.order(), routing=form.corrected()
            )
            if not done.created:
                messages.info(request, done.about_existing)
                return redirect(done.existing[0])
            added = _("Added: %(tasks)s.") % {"tasks": ", ".join(each.number for each in done.created)}
            messages.success(request, f"{added} {done.producer} {done.about_existing}".strip())
            return redirect(done.created[-1])
    return _choice_page(request, membership, form)


@program_page
def assign_in_words(request: HttpRequest, membership: Membership) -> HttpResponse:
    require(membership.actor, Permission.PLAN, membership.program)
    if "sealed" in request.POST:
        return _confirm(request, membership)
    form = RequestForm(posted(request), membership=membership)
    if form.is_valid():
        with attempt(form):
            try:
                proposed = propose(membership.program, actor=membership.actor, order=form.order())
            except Forbidden:
                form.add_error("agents", _("Only the manager or the director can give work to several."))
            else:
                given = {"request": form.order().request, "gate": proposed.gate, "due": proposed.due}
                initial = given | {"sealed": seal(proposed.routing, membership)}
                choice = ChoiceForm(membership=membership, routing=proposed.routing, initial=initial)
                return _choice_page(request, membership, choice)
    intro = _("Say what you need. You see who would do it before any task is made.")
    return _page(
        request, membership, "web/form_page.html", form=form, intro=intro, submit=_("Show the choice")
    )
