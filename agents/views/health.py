"""Background work: for one program, or with no `program` for the installation's own jobs."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from agents.actions.failed_jobs import discard_failed_job, retry_failed_job
from agents.models.health import FailedJob
from agents.queries.health import failed_jobs, in_words, require_keeper
from orprogram.ledger import pulse
from orprogram.ledger.models import Worker
from orprogram.programs.command import find_numbered
from orprogram.programs.models import Actor, Membership, Program
from orprogram.programs.pages import View, program_page
from orprogram.web.forms import flash_refusals, form_page, posted
from orprogram.web.listing import paginate

SHOWN = 10


class DiscardForm(forms.Form):
    reason = forms.CharField(label=gettext_lazy("Reason"), max_length=2000, widget=forms.Textarea)


def of_a_program(view: Callable[..., HttpResponse]) -> View:
    def page(request: Any, membership: Membership, **path: str) -> HttpResponse:
        require_keeper(membership.actor, membership.program)
        return view(request, membership.program, **path)

    return program_page(page)


def of_the_installation(view: Callable[..., HttpResponse]) -> View:
    def page(request: Any, **path: str) -> HttpResponse:
        require_keeper(Actor.of(request.user), None)
        return view(request, None, **path)

    return login_required(page)


def _address(program: Program | None) -> str:
    return reverse("health", args=[program.code]) if program else reverse("installation-health")


@require_safe
def overview(request: Any, program: Program | None) -> HttpResponse:
    failed, beat = failed_jobs(program), pulse.last_beat()
    context = {
        "address": _address(program),
        "silences": [in_words(each) for each in pulse.silences()],
        "workers": [(each, pulse.is_recent(each.seen_at)) for each in Worker.objects.order_by("name")],
        "beat": beat,
        "beats": pulse.is_recent(beat),
        "page": paginate(request, failed.filter(state=FailedJob.State.WAITING), SHOWN),
        "settled": failed.exclude(state=FailedJob.State.WAITING).order_by("-settled_at")[:SHOWN],
        "stalls": program.stalls.order_by("-pk")[:SHOWN] if program else (),
    }
    return render(request, "agents/health/overview.html", context)


@require_POST
def retry(request: Any, program: Program | None, number: str) -> HttpResponse:
    with flash_refusals(request):
        retry_failed_job(find_numbered(failed_jobs(program), number), actor=Actor.of(request.user))
        messages.success(request, _("It will be tried again."))
    return redirect(_address(program))


def discard(request: Any, program: Program | None, number: str) -> HttpResponse:
    failed = find_numbered(failed_jobs(program), number)
    return form_page(
        request,
        DiscardForm(posted(request)),
        partial(discard_failed_job, failed, actor=Actor.of(request.user)),
        done=_("It is discarded."),
        back=_address(program),
        title=_("Discard %(job)s") % {"job": failed},
        intro=_(
            "Its work stays undone. A job that recurs goes on being tried, and is listed again if it still "
            "fails a day later."
        ),
        breadcrumb=[(_("Background work"), _address(program))],
        submit=_("Discard"),
    )
