from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from communications.delivery.letters import sections_of
from communications.models.stakeholders import Audience
from governance.actions.updates import draft_update, write_update
from governance.letters.updates import Updates
from governance.queries.updates import find_readers
from orprogram.programs.access import Permission, require
from orprogram.programs.models import Membership
from orprogram.programs.pages import program_page
from orprogram.web.forms import flash_refusals


@program_page
def write(request: HttpRequest, membership: Membership) -> HttpResponse:
    """Shows the update as it would be written now, and makes a draft of it."""
    program = membership.program
    require(membership.actor, Permission.PLAN, program)
    readers = find_readers(program, request.GET.get("audience", Audience.EXECUTIVE.value))
    if request.method == "POST":
        with flash_refusals(request):
            bulletin = draft_update(program, actor=membership.actor, readers=readers)
            messages.success(request, _("Here is the draft. Edit it, then ask for approval."))
            return redirect(bulletin)
    update = write_update(Updates(program), readers.audience, readers.groups)
    context = {
        "audiences": Audience.choices,
        "groups": program.stakeholder_groups.filter(audience=readers.audience),
        "readers": readers,
        "subject": update.subject,
        "sections": sections_of(update.body),
        "current_nav": "stakeholders",
    }
    return render(request, "governance/update.html", context)
