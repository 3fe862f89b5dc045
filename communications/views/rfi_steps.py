"""The forms and buttons that move an RFI on."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from communications.actions import rfi_answers, rfi_ending, rfi_issuing
from communications.actions.rfi_tasks import can_be_blocked
from communications.actions.rfis import draft_rfi, edit_rfi, restrict_rfi
from communications.forms.rfis import AnswerForm, ExtensionForm, ReceivedAnswerForm, ResolutionForm, RfiForm
from communications.models.rfis import Rfi
from communications.queries import rfi_recipients
from communications.queries.rfi_sources import impact_on, seed_of
from communications.queries.rfis import is_asked, may_read, require_answerer, require_handler, visible_rfis
from communications.views.rfis import known
from documents.forms.register import ReasonForm
from documents.views.common import step_button
from orprogram.programs.access import Permission, require
from orprogram.programs.models import Membership
from orprogram.programs.pages import program_page
from orprogram.web.forms import form_page, posted
from orprogram.work.queries.tasks import works_on
from orprogram.work.views.common import numbered


def _to_handle(membership: Membership, number: str) -> Rfi:
    require_handler(membership.actor, rfi := known(membership, number))
    return rfi


def _log_crumb(membership: Membership) -> tuple[str, str]:
    return _("RFIs"), reverse("rfis", args=[membership.program.code])


def _step_page(
    request: HttpRequest, membership: Membership, rfi: Rfi, form: forms.Form, action: Any, **page: Any
) -> HttpResponse:
    url, act = rfi.get_absolute_url(), partial(action, rfi, actor=membership.actor)
    return form_page(
        request, form, act, back=url, breadcrumb=[_log_crumb(membership), (str(rfi), url)], **page
    )


def _for_task(membership: Membership, number: str) -> dict[str, Any]:
    task = numbered(membership.program.tasks.all(), number)
    blocks = works_on(membership, task) and can_be_blocked(task)
    return {"task": task, "blocks": blocks, "impact": impact_on(task)}


@program_page
def draft(request: HttpRequest, membership: Membership) -> HttpResponse:
    program, actor, made = membership.program, membership.actor, list[Rfi]()
    require(actor, Permission.DISCUSS, program)
    source, initial = request.GET.get("source", ""), {}
    if source:
        seed = seed_of(program, actor, source)
        twin = visible_rfis(actor, program).filter(occasion=seed.occasion, state__in=Rfi.UNISSUED).first()
        if twin and request.method == "GET":
            messages.info(request, _("This one has already been drafted from %(source)s.") % vars(seed))
            return redirect(twin)
        initial = seed.values
    elif task := request.GET.get("task"):
        initial = _for_task(membership, task)
    return form_page(
        request,
        RfiForm(posted(request), request.FILES or None, membership=membership, initial=initial),
        lambda **values: made.append(draft_rfi(program, actor=actor, source=source, **values)),
        done=_("The draft is saved. Nothing goes out until a second person approves it."),
        back=_log_crumb(membership)[1],
        then=lambda: made[0].get_absolute_url(),
        template="communications/rfis/form.html",
        title=_("Draft an RFI from %(source)s") % {"source": source} if source else _("Draft an RFI"),
        intro=_("A draft needs only a subject. The rest can follow before it is sent for approval."),
        submit=_("Save the draft"),
        breadcrumb=[_log_crumb(membership)],
        recipients=rfi_recipients.suggestions(program),
    )


@program_page
def edit(request: HttpRequest, membership: Membership, number: str) -> HttpResponse:
    rfi = _to_handle(membership, number)
    return _step_page(
        request,
        membership,
        rfi,
        RfiForm(posted(request), request.FILES or None, membership=membership, rfi=rfi),
        edit_rfi,
        done=_("The draft is saved."),
        template="communications/rfis/form.html",
        title=_("Edit %(number)s") % {"number": number},
        intro=_("A change takes it out of the approval queue.") if rfi.state == Rfi.State.IN_APPROVAL else "",
        submit=_("Save the draft"),
        recipients=rfi_recipients.suggestions(membership.program),
    )


@program_page
def answer(request: HttpRequest, membership: Membership, number: str) -> HttpResponse:
    require_answerer(membership.actor, rfi := known(membership, number))
    initial = {"name": rfi.to_name, "received_on": membership.program.today()}
    is_own = is_asked(membership.actor, rfi)
    return _step_page(
        request,
        membership,
        rfi,
        (AnswerForm if is_own else ReceivedAnswerForm)(
            posted(request), request.FILES or None, initial=initial
        ),
        rfi_answers.record_answer,
        done=_("The answer is recorded."),
        then=lambda: rfi.get_absolute_url() if may_read(membership.actor, rfi) else _log_crumb(membership)[1],
        template="communications/rfis/answer.html",
        title=(_("Answer %(number)s") if is_own else _("Enter the answer to %(number)s"))
        % {"number": number},
        intro="" if is_own else _("For an answer that came by letter or by mail. Attach the original."),
        submit=_("Record the answer"),
        questions=rfi.questions,
    )


@program_page
def extend(request: HttpRequest, membership: Membership, number: str) -> HttpResponse:
    rfi = _to_handle(membership, number)
    return _step_page(
        request,
        membership,
        rfi,
        ExtensionForm(posted(request), initial={"due_on": rfi.due_on}),
        rfi_issuing.extend_rfi,
        done=_("The deadline is extended."),
        title=_("Extend the deadline of %(number)s") % {"number": number},
        intro=_("A deadline that has already passed still counts as missed in the closure rate."),
        submit=_("Extend"),
    )


@program_page
def close(request: HttpRequest, membership: Membership, number: str) -> HttpResponse:
    return _step_page(
        request,
        membership,
        _to_handle(membership, number),
        ResolutionForm(posted(request)),
        rfi_ending.close_rfi,
        done=_("%(number)s is closed.") % {"number": number},
        title=_("Close %(number)s") % {"number": number},
        submit=_("Close the RFI"),
    )


@program_page
def cancel(request: HttpRequest, membership: Membership, number: str) -> HttpResponse:
    return _step_page(
        request,
        membership,
        _to_handle(membership, number),
        ReasonForm(posted(request)),
        rfi_ending.cancel_rfi,
        done=_("%(number)s is cancelled.") % {"number": number},
        title=_("Cancel %(number)s") % {"number": number},
        intro=_("It stops blocking its task. If it was mailed, its recipient is told, without your reason."),
        submit=_("Cancel the RFI"),
        danger=True,
    )


@program_page
def again(request: HttpRequest, membership: Membership, number: str) -> HttpResponse:
    rfi = _to_handle(membership, number)
    return _step_page(
        request,
        membership,
        rfi,
        ReasonForm(posted(request)),
        rfi_ending.ask_again,
        done=_("This draft takes the place of %(number)s. Change what it needs.") % {"number": number},
        then=lambda: reverse("rfi-edit", args=[rfi.program.code, rfi.sequel.number]),
        title=_("Ask %(number)s again") % {"number": number},
        intro=_(
            "For an answer that is not enough, or the wrong recipient. This one ends, and a new draft takes "
            "its place, with your reason at the head of its context."
        ),
        submit=_("Draft the follow-up"),
    )


def _button(action: Callable[..., object], done: Any) -> Callable[..., Any]:
    @program_page
    @require_POST
    def view(request: HttpRequest, membership: Membership, number: str) -> HttpResponse:
        return step_button(request, membership, known(membership, number), action, str(done))

    return view


submit = _button(rfi_issuing.submit_rfi, gettext_lazy("It is waiting for approval."))
withdraw = _button(rfi_issuing.withdraw_rfi, gettext_lazy("It is a draft again."))
renew = _button(rfi_issuing.renew_link, gettext_lazy("It has a new link, and the old one no longer works."))
revoke = _button(rfi_issuing.revoke_link, gettext_lazy("The link no longer works."))
restrict = _button(partial(restrict_rfi, confidential=True), gettext_lazy("It is now confidential."))
unrestrict = _button(partial(restrict_rfi, confidential=False), gettext_lazy("Every member can now read it."))
