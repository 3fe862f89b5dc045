"""A small site on the shared templates. It keeps its state in memory, so its tests need no database."""

from datetime import UTC, date, datetime
from types import SimpleNamespace

from django import forms
from django.contrib import admin, messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from orprogram.web import listing, navigation
from orprogram.web.forms import attempt, flash_refusals

state = SimpleNamespace()


def reset():
    vars(state).update(
        pulse=1,
        headline="G3 on hold",
        unread=2,
        error=None,
        signed_in=True,
        saved=[],
        simulated=False,
        self_approval=False,
        tasks=[
            SimpleNamespace(title="Spares", due=date(2027, 1, 4), owner=SimpleNamespace(name="Ana")),
            SimpleNamespace(title="Drills", due=None, owner=None),
            SimpleNamespace(title="Permits", due=date(2026, 12, 1), owner=SimpleNamespace(name="=Luis")),
        ],
    )


class TaskForm(forms.Form):
    title = forms.CharField(help_text="Say <what> is delivered.")
    due = forms.DateField(required=False, initial=date(2027, 1, 4))
    priority = forms.ChoiceField(choices=[("high", "High"), ("low", "Low")], widget=forms.RadioSelect)


class TaskFilter(forms.Form):
    q = forms.CharField(label="Search", required=False)


def program_page(request, template, **context):
    program = SimpleNamespace(
        code="SV",
        name="Sierra Verde",
        timezone="America/Santiago",
        simulated=state.simulated,
        policy=SimpleNamespace(self_approval=state.self_approval),
    )
    shared = {"program": program, "pulse": state.pulse, "unread_messages": state.unread}
    return render(request, template, shared | context)


def act(value):
    if state.error:
        raise state.error
    state.saved.append(value)


def overview(request, code):
    if not state.signed_in:
        return redirect("sign-in")
    changed = datetime(2027, 1, 5, 1, 30, tzinfo=UTC)
    return program_page(request, "overview.html", headline=state.headline, changed=changed)


def tasks(request, code):
    if not state.signed_in:
        return redirect("sign-in")
    rows = [task for task in state.tasks if request.GET.get("q", "") in task.title]
    rows, sort = listing.sort_rows(request, rows, {"title": "title", "due": "due"}, default="title")
    if file := listing.export(request, rows, {"Task": "title", "Owner": "owner__name"}, "tasks"):
        return file
    page = listing.paginate(request, rows, size=2)
    return program_page(request, "task_list.html", page=page, sort=sort, filters=TaskFilter(request.GET))


def add_task(request, code):
    form = TaskForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with attempt(form):
            act(form.cleaned_data["title"])
            return redirect("tasks", code)
    return program_page(request, "web/form_page.html", title="Add a task", form=form)


def approve(request, code):
    with flash_refusals(request):
        act("approved")
        messages.success(request, "Approved.")
    return redirect("dashboard", code)


def pulse(request, code):
    if request.GET["seen"] == str(state.pulse):
        return HttpResponse(status=204)
    return HttpResponse(headers={"HX-Trigger": "program-changed"})


def sign_in(request):
    return HttpResponse('<h1 id="headline" data-live>Sign in</h1>')


urlpatterns = [
    path("admin/", admin.site.urls),
    *(
        path(f"{name}/", sign_in, name=name)
        for name in ("home", "portfolio", "account", "sign-in", "sign-out")
    ),
    path("p/<code>/", overview, name="dashboard"),
    path("p/<code>/tasks/", tasks, name="tasks"),
    path("p/<code>/tasks/add/", add_task),
    path("p/<code>/approve/", approve),
    path("p/<code>/search/", overview, name="search"),
    path("p/<code>/pulse/", pulse, name="pulse"),
    *(
        path(f"p/<code>/{entry.url_name}/", overview, name=entry.url_name)
        for _, entries in navigation.GROUPS
        for entry in entries
        if entry.url_name not in ("dashboard", "tasks")
    ),
]
