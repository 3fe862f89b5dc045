from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from communications.actions.readers import subscribe
from communications.queries.newsletters import (
    is_subscribed,
    keys_of_member,
    newsletters_for,
    next_newsletter,
    unsubscribed,
)
from governance.actions.newsletters import draft_newsletter
from orprogram.programs.access import Permission, allows, require
from orprogram.programs.models import Membership
from orprogram.programs.pages import program_page
from orprogram.web.forms import attempt, posted
from orprogram.web.listing import paginate


class NewsletterForm(forms.Form):
    period = forms.ChoiceField(
        label=_("It covers"), choices=[("weekly", _("A week")), ("monthly", _("A month"))]
    )
    on = forms.DateField(
        label=_("That holds this day"), required=False, help_text=_("Leave it empty for the last whole one.")
    )


@program_page
@require_safe
def archive(request: HttpRequest, membership: Membership) -> HttpResponse:
    program, manages = membership.program, allows(membership, Permission.MANAGE)
    context = {
        "current_nav": "bulletins",
        "page": paginate(request, newsletters_for(membership.actor, program)),
        "next": next_newsletter(program),
        "subscribed": is_subscribed(program, keys_of_member(program, membership.user)),
        "manages": manages,
        "unsubscribed": unsubscribed(program) if manages else [],
    }
    return render(request, "communications/bulletins/newsletters.html", context)


@program_page
def generate(request: HttpRequest, membership: Membership) -> HttpResponse:
    program = membership.program
    require(membership.actor, Permission.MANAGE, program)
    form = NewsletterForm(posted(request), initial={"period": program.policy.newsletter_frequency})
    if form.is_valid():
        with attempt(form):
            bulletin, is_new = draft_newsletter(program, actor=membership.actor, **form.cleaned_data)
            said = gettext("It is drafted.") if is_new else gettext("That period has its newsletter already.")
            messages.success(request, said)
            return redirect(bulletin)
    back = reverse("newsletters", args=[program.code])
    context = {
        "current_nav": "bulletins",
        "form": form,
        "title": _("Draft a newsletter"),
        "intro": _(
            "It is built from the records. You can edit it, and nothing goes out until it is approved."
        ),
        "submit": _("Draft it"),
        "cancel_url": back,
        "breadcrumb": [(_("Newsletter"), back)],
    }
    return render(request, "web/form_page.html", context)


@program_page
@require_POST
def subscription(request: HttpRequest, membership: Membership) -> HttpResponse:
    wanted = request.POST.get("step") == "subscribe"
    subscribe(membership.program, actor=membership.actor, wanted=wanted)
    messages.success(request, gettext("You are subscribed.") if wanted else gettext("You are unsubscribed."))
    return redirect("newsletters", membership.program.code)
