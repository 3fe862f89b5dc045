from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from orprogram.programs.models import Membership
from orprogram.programs.pages import program_page


@program_page
def to_the_tasks(request: HttpRequest, membership: Membership, **where: str) -> HttpResponse:
    return redirect("tasks", membership.program.code)
