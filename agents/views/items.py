"""Punch and checklist items: the list, one item, and taking a step on one or several."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from agents.actions.items import require_worker, take_step, what_was_done
from agents.actions.registers import find_register
from agents.forms.items import ItemFilters, StepForm, state_in
from agents.items.kinds import State
from agents.items.steps import Act
from agents.queries.item_filters import counts_by_state
from agents.queries.item_rights import Rights
from agents.queries.items import Item, Items
from agents.queries.rows import headings_of
from agents.queries.snapshot import Snapshot
from agents.queries.steps import evidence_in, steps_in_force
from orprogram.errors import NotFound, Unreadable
from orprogram.ledger import files
from orprogram.programs.models import Membership
from orprogram.programs.pages import program_page
from orprogram.web.downloads import download, inline
from orprogram.web.forms import attempt
from orprogram.web.listing import export, paginate

VERBS = {"close": Act.CLOSED, "verify": Act.VERIFIED, "return": Act.RETURNED, "reopen": Act.REOPENED}
_LABELS = {
    "close": gettext_lazy("Close"),
    "verify": gettext_lazy("Verify"),
    "return": gettext_lazy("Return"),
    "reopen": gettext_lazy("Reopen"),
}


def _rights(membership: Membership, type: str) -> Rights:
    return Rights(membership, Items(Snapshot(membership.program), type))


def _verbs_for(rights: Rights, item: Item) -> list[str]:
    return [verb for verb, act in VERBS.items() if rights.may(act, item)]


@program_page
def item_list(request: HttpRequest, membership: Membership, type: str) -> HttpResponse:
    rights, state = _rights(membership, type), state_in(request.GET)
    items = rights.items
    filters, found = ItemFilters(request.GET, items), []
    try:
        found = filters.selection().among(items, rights)
    except Unreadable as error:
        filters.add_error(error.field, error.message)
    shown = [each for each in found if not state or each.closure.state == state]
    columns = {
        heading.column.name: lambda item, heading=heading: heading.value(item.row)
        for heading in headings_of(type, items.table.columns)
    }
    if file := export(request, shown, columns, f"{membership.program.code}-{type}-items"):
        return file
    page = paginate(request, shown)
    lines = [(item, _verbs_for(rights, item)) for item in page]
    offered = {verb for _item, verbs in lines for verb in verbs}
    context = {
        "register": items.register,
        "filters": filters,
        "state": state,
        "tabs": [*counts_by_state(found).items()],
        "total": len(found),
        "page": page,
        "lines": lines,
        "verbs": [(verb, label) for verb, label in _LABELS.items() if verb in offered],
    }
    return render(request, "agents/items/list.html", context)


@program_page
def item_page(request: HttpRequest, membership: Membership, type: str, number: str) -> HttpResponse:
    rights = _rights(membership, type)
    item, items = rights.items.find(number), rights.items
    steps, digest = item.steps, items.kind.digest(item.row)
    hidden = {"number", items.kind.text_column, items.kind.rank_column, "area"}
    headings = (each for each in headings_of(type, items.table.columns) if each.name not in hidden)
    context = {
        "register": items.register,
        "item": item,
        "cells": [(each, each.value(item.row)) for each in headings if each.text(item.row)],
        "steps": [(step, step.digest == digest) for step in reversed(steps)],
        "has_lapsed": bool(item.history.standing) and not item.history.in_force(digest),
        "sent_back": steps[-1] if steps and item.state == State.OPEN and not item.history.standing else None,
        "forms": [(verb, _LABELS[verb], StepForm(VERBS[verb])) for verb in _verbs_for(rights, item)],
        "verifiers": rights.verifiers_in_words(item) if item.state == State.CLEARED else "",
    }
    return render(request, "agents/items/item.html", context)


def _back(data: Any, items: Items) -> str:
    wanted = data.get("next", "")
    if wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None):
        return wanted
    return reverse("items", args=[items.snapshot.program.code, items.kind.type])


@program_page
def step(request: HttpRequest, membership: Membership, type: str) -> HttpResponse:
    """Each `item` is the version that the person saw, a colon and the number."""
    data = request.POST if request.method == "POST" else request.GET
    rights, verb = _rights(membership, type), data.get("step", "")
    require_worker(membership.actor, rights.items.register)
    if verb not in VERBS:
        raise NotFound(_("The steps are: %(verbs)s.") % {"verbs": ", ".join(VERBS)})
    seen = {
        number: version for version, _colon, number in (each.partition(":") for each in data.getlist("item"))
    }
    act, back = VERBS[verb], _back(data, rights.items)
    form = StepForm(act, request.POST, request.FILES) if request.method == "POST" else StepForm(act)
    if form.is_valid():
        with attempt(form):
            steps = take_step(
                rights.items.register, act, seen, actor=membership.actor, seen=seen, **form.cleaned_data
            )
            messages.success(request, what_was_done(act, len(steps)))
            return redirect(back)
    chosen = [item for item in map(rights.items.get, seen) if item]
    allowed = [item for item in chosen if rights.may(act, item)]
    standing = steps_in_force(rights.items.register, [item.row for item in allowed])
    context = {
        "register": rights.items.register,
        "verb": verb,
        "label": _LABELS[verb],
        "form": form,
        "chosen": [(item, standing.get(item.row.key, [None])[0]) for item in allowed],
        "needs_evidence": "photo" in form.fields and any(item.verifier_must_prove for item in allowed),
        "left_out": [(item, rights.why_not(act, item)) for item in chosen if not rights.may(act, item)],
        "back": back,
    }
    return render(request, "agents/items/step.html", context)


@program_page
def evidence(request: HttpRequest, membership: Membership, type: str, sha256: str) -> HttpResponse:
    found = evidence_in(find_register(membership.program, type), sha256)
    return (inline if found.has_picture else download)(files.read(sha256), found.filename, found.media_type)
