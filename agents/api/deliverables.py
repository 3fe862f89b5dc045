"""A task's inputs, and the ways of handing in its deliverable."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from agents.actions.compiling import build_deliverable
from agents.actions.deliverables import require_producer, upload_deliverable, write_deliverable
from agents.api.outcomes import OutcomeSerializer
from agents.deliverables.compiling import Question
from agents.deliverables.types import deliverable_type
from agents.models import Submission
from agents.queries.production import questions_for
from agents.queries.snapshot import Snapshot
from agents.queries.submissions import submissions, without_confidential
from communications.api.rfis import RfiSerializer
from communications.queries.rfis import in_full, visible_rfis
from documents.api.files import UploadField
from orprogram.errors import Problem, Refused
from orprogram.programs.viewsets import ProgramViewSet
from orprogram.web.openapi import Words
from orprogram.web.rest_input import Given, JsonObject
from orprogram.work.models import Task
from orprogram.work.queries.tasks import tasks


class InputPackageSerializer(serializers.Serializer):
    released = serializers.BooleanField(help_text="Until it is, the package is empty.")
    hold_reason = serializers.CharField()
    dependencies = serializers.ListField(child=serializers.DictField(), default=list)
    facts = serializers.ListField(child=serializers.DictField())
    registers = Words(default=list)
    rfis = RfiSerializer(many=True, help_text="Those of the task that have been answered, at any time.")


class QuestionSerializer(serializers.Serializer):
    name = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    kind = serializers.ChoiceField(["text", "long_text", "integer", "month", "choice"])
    choices = serializers.SerializerMethodField()
    help = serializers.CharField()

    def get_choices(self, question: Question) -> list[str]:
        return [value for value, _label in question.choices]


class _RestsOnFacts(Given):
    facts = JsonObject(
        required=False,
        help_text="Each fact that it rests on, with the value that you used or null. Else those of its type.",
    )
    documents = serializers.ListField(
        child=serializers.CharField(max_length=100),
        required=False,
        max_length=200,
        help_text="The numbers of the source documents that it rests on.",
    )


class FailureModePair(Given):
    mechanism = serializers.CharField(max_length=200)
    cause = serializers.CharField(max_length=200)


class Writing(_RestsOnFacts):
    sections = JsonObject(
        child=serializers.CharField(allow_blank=True), help_text="The text under each heading of the outline."
    )
    failure_modes = serializers.ListField(child=FailureModePair(), default=list, max_length=1000)


class DeliverableUpload(_RestsOnFacts):
    file = UploadField(help_text="PDF or DOCX.")


class Answers(Given):
    answers = JsonObject(required=False, help_text="By the `name` of each question.")


def _refuse_strange_headings(task: Task, sections: dict[str, str]) -> None:
    """Text under a misspelt heading would otherwise be left out without a word."""
    titles = [heading.title for heading in deliverable_type(task.type).outline]
    if titles and (strange := [title for title in sections if title not in titles]):
        message = _("This is not one of: %(known)s.") % {"known": ", ".join(titles)}
        problems = [Problem(f"sections.{title}", message) for title in strange]
        raise Refused(_("Some headings are not in the outline."), problems=problems)


class DeliverableViewSet(ProgramViewSet):
    model = Task
    serializer_class = OutcomeSerializer

    def visible(self) -> QuerySet[Task]:
        return tasks(self.program)

    def _task_to_produce(self) -> Task:
        task = self.get_object()
        require_producer(self.actor, task)
        return task

    def _outcome(self, submission: Submission) -> Response:
        return self.created(submissions(self.program).get(pk=submission.pk))

    @extend_schema(responses=InputPackageSerializer)
    @action(["get"], detail=True, url_path="input-package")
    def input_package(self, request: Request, **path: Any) -> Response:
        """The upstream results, facts and registers that the task was released with."""
        task = self.get_object()
        answered = visible_rfis(self.actor, self.program).filter(task=task).exclude(answered_on=None)
        package = task.input_package | {
            "rfis": in_full(answered).order_by("pk"),
            "released": task.released_at is not None,
            "hold_reason": task.hold_reason,
            "facts": without_confidential(task.input_package.get("facts", []), self.membership),
        }
        return self.answer(package, InputPackageSerializer)

    @extend_schema(responses=QuestionSerializer(many=True))
    @action(["get"], detail=True)
    def questions(self, request: Request, **path: Any) -> Response:
        """What `build` must be told, because no register holds it."""
        return self.page_of(
            questions_for(self._task_to_produce(), Snapshot(self.program)), QuestionSerializer
        )

    @extend_schema(request=Writing, responses={201: OutcomeSerializer})
    @action(["post"], detail=True)
    def write(self, request: Request, **path: Any) -> Response:
        """Hand in the deliverable as text under its type's outline."""
        task, given = self._task_to_produce(), self.given(Writing)
        _refuse_strange_headings(task, given["sections"])
        given["failure_modes"] = [(each["mechanism"], each["cause"]) for each in given["failure_modes"]]
        return self._outcome(write_deliverable(task, actor=self.actor, **given))

    @extend_schema(request=DeliverableUpload, responses={201: OutcomeSerializer})
    @action(["post"], detail=True)
    def upload(self, request: Request, **path: Any) -> Response:
        """Hand in the deliverable as a document, which is labelled as not machine-checked."""
        task, given = self._task_to_produce(), self.given(DeliverableUpload)
        return self._outcome(upload_deliverable(task, actor=self.actor, upload=given.pop("file"), **given))

    @extend_schema(request=Answers, responses={201: OutcomeSerializer})
    @action(["post"], detail=True)
    def build(self, request: Request, **path: Any) -> Response:
        """Compile the deliverable from the accepted registers, or join its contributions."""
        return self._outcome(
            build_deliverable(self._task_to_produce(), actor=self.actor, **self.given(Answers))
        )
