from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from communications.actions.polishing import ask_for_polish, undo_polish
from communications.queries.polishes import polishing_of
from orprogram.programs.models import Membership
from orprogram.programs.pages import program_page
from orprogram.web.forms import flash_refusals


@program_page
@require_POST
def step(request: HttpRequest, membership: Membership, number: str) -> HttpResponse:
    """The draft's own page shows what comes of it."""
    act = undo_polish if request.POST.get("step") == "undo" else ask_for_polish
    with flash_refusals(request):
        act(membership.program, actor=membership.actor, number=number)
    return redirect(polishing_of(membership.program, membership.actor, number).draft)
