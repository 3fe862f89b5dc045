"""Writing, uploading or building a task's deliverable. Each leads to the gateway's verdict."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from agents.actions.compiling import build_deliverable
from agents.actions.deliverables import require_producer, upload_deliverable, write_deliverable
from agents.deliverables.types import deliverable_type
from agents.forms.deliverables import AnswersForm, UploadForm, WritingForm
from agents.queries import production
from agents.queries.snapshot import Snapshot
from agents.queries.submissions import may_produce
from orprogram.programs.models import Membership
from orprogram.programs.pages import program_page
from orprogram.web.forms import attempt, posted
from orprogram.work.models import Task
from orprogram.work.queries.tasks import tasks


def _task_to_produce(request: HttpRequest, membership: Membership, number: str) -> Task:
    task = get_object_or_404(tasks(membership.program), number=number)
    # If the task's state has changed under a filled form, the action says so and the form keeps its text.
    if request.method != "POST" or not may_produce(membership.actor, task):
        require_producer(membership.actor, task)
    return task


@program_page
def write(request: HttpRequest, membership: Membership, number: str) -> HttpResponse:
    task = _task_to_produce(request, membership, number)
    if not deliverable_type(task.type).outline:
        return redirect("task-upload", membership.program.code, number)
    form = WritingForm(posted(request), task=task, membership=membership)
    if form.is_valid():
        with attempt(form):
            submission = write_deliverable(
                task,
                actor=membership.actor,
                sections=form.sections(),
                facts=form.stated_facts(),
                failure_modes=form.chosen_pairs(),
                documents=form.cleaned_data["documents"],
            )
            return redirect(submission)
    return render(request, "agents/task_write.html", {"task": task, "form": form})


@program_page
def upload(request: HttpRequest, membership: Membership, number: str) -> HttpResponse:
    task = _task_to_produce(request, membership, number)
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    form = UploadForm(*sent, task=task, membership=membership)
    if form.is_valid():
        with attempt(form):
            submission = upload_deliverable(
                task,
                actor=membership.actor,
                upload=form.cleaned_data["file"],
                facts=form.stated_facts(),
                documents=form.cleaned_data["documents"],
            )
            return redirect(submission)
    return render(request, "agents/task_upload.html", {"task": task, "form": form})


@program_page
def build(request: HttpRequest, membership: Membership, number: str) -> HttpResponse:
    task = _task_to_produce(request, membership, number)
    questions = production.questions_for(task, Snapshot(membership.program))
    form = AnswersForm(posted(request), task=task, questions=questions)
    if form.is_valid():
        with attempt(form):
            return redirect(build_deliverable(task, actor=membership.actor, answers=form.cleaned_data))
    context = {"task": task, "form": form, "joins": production.form_of(task) == "synthesis"}
    return render(request, "agents/task_build.html", context)
