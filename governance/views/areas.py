"""The areas against the criteria, and each area's own page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from governance.queries.areas import Areas
from governance.queries.records import Records
from orprogram.programs.models import Membership
from orprogram.programs.pages import program_page


@program_page
@require_safe
def start_up(request: HttpRequest, membership: Membership) -> HttpResponse:
    reviews = Areas(Records(membership.program)).reviews()
    return render(request, "governance/startup/start_up.html", {"reviews": reviews})


@program_page
@require_safe
def area_page(request: HttpRequest, membership: Membership, slug: str) -> HttpResponse:
    areas = Areas(Records(membership.program))
    return render(request, "governance/startup/area.html", {"review": areas.review(areas.find(slug))})
