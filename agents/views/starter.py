from itertools import groupby

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from agents.actions.registers import find_register, require_keeper
from agents.actions.starter import apply_starter
from agents.forms.starter import StarterForm
from agents.models import Standing
from agents.queries.starter import area_names, lacks
from agents.queries.submissions import may_keep
from agents.specialists.operations.checklist import CHECKLIST
from agents.specialists.operations.starter import FILENAME, starter_items, starter_workbook
from orprogram.programs.models import Membership
from orprogram.programs.pages import program_page
from orprogram.programs.workstreams import Workstream
from orprogram.web.downloads import download
from orprogram.web.forms import attempt, posted


@program_page
def starter_page(request: HttpRequest, membership: Membership) -> HttpResponse:
    register = find_register(membership.program, CHECKLIST.key)
    if request.method == "POST":
        require_keeper(membership.actor, register)
    lacking = lacks(register)
    form = StarterForm(posted(request), lacks=lacking)
    if form.is_valid():
        with attempt(form):
            submission = apply_starter(membership.program, actor=membership.actor, **form.cleaned_data)
            if submission.standing.state != Standing.State.ACCEPTED:
                return redirect(submission)
            messages.success(request, " ".join(submission.notes))
            return redirect(register)
    topics = groupby(starter_items(), lambda item: (item.topic, item.workstream))
    context = {
        "register": register,
        "form": form,
        "lacks": lacking,
        "is_applied": not any(each.missing for each in lacking),
        "may_keep": may_keep(membership.actor, register),
        "count": len(starter_items()),
        "critical": sum(item.priority == "critical" for item in starter_items()),
        "topics": [(topic, Workstream(stream).label, list(items)) for (topic, stream), items in topics],
    }
    return render(request, "agents/checklist_starter.html", context)


@program_page
def workbook(request: HttpRequest, membership: Membership) -> HttpResponse:
    """Each item once, or once for each `?area=`."""
    register, wanted = find_register(membership.program, CHECKLIST.key), request.GET.getlist("area")
    return download(starter_workbook(area_names(register, wanted) if wanted else ()), FILENAME)
