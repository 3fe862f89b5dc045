from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from agents.actions.owners import match_owner, unmatch_owner
from agents.queries.owners import owners
from agents.queries.snapshot import Snapshot
from orprogram.programs.access import Permission, allows, workers
from orprogram.programs.models import Membership
from orprogram.programs.pages import program_page
from orprogram.web.forms import flash_refusals
from orprogram.web.listing import paginate


@program_page
def owner_list(request: HttpRequest, membership: Membership) -> HttpResponse:
    program, actor = membership.program, membership.actor
    if request.method == "POST":
        name = request.POST.get("name", "")
        with flash_refusals(request):
            if "forget" in request.POST:
                unmatch_owner(program, actor=actor, name=name)
                messages.success(request, _("“%(name)s” no longer means a member.") % {"name": name})
            else:
                row = match_owner(program, actor=actor, name=name, member=request.POST.get("member", ""))
                messages.success(
                    request, _("“%(name)s” means %(member)s.") % {"name": row, "member": row.user}
                )
        return redirect("owners", program.code)
    snapshot = Snapshot(program)
    lines = [
        (each, [(snapshot.registers[type], count) for type, count in each.open_rows.items()])
        for each in owners(snapshot)
    ]
    context = {
        "page": paginate(request, [line for line in lines if line[0].needs_a_member]),
        "matched": [line for line in lines if line[0].member],
        "members": list(workers(program)) if allows(membership, Permission.MANAGE) else [],
        "current_nav": "registers",
    }
    return render(request, "agents/items/owners.html", context)
