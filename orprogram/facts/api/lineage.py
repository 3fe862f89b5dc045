from typing import Any

import django_filters
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from orprogram.errors import NotFound, Refused
from orprogram.facts.lineage.confirming import confirm_deliverables
from orprogram.facts.lineage.neighbours import neighbourhood, visible_confirmations
from orprogram.facts.lineage.queue import rework_queue
from orprogram.facts.lineage.reading import Lineage
from orprogram.facts.models import Confirmation, Reliance
from orprogram.programs.api.fields import ActorField
from orprogram.programs.viewsets import ProgramViewSet
from orprogram.web.openapi import Words
from orprogram.web.rest_input import Given
from orprogram.work.models import Approval, Task
from orprogram.work.queries.tasks import tasks


class _Result(serializers.Serializer):
    task = serializers.CharField(allow_null=True)
    title = serializers.CharField()
    document = serializers.CharField()


class ReworkSerializer(_Result):
    place = serializers.IntegerField()
    type = serializers.CharField()
    gate = serializers.CharField(allow_null=True)
    owner = serializers.CharField()
    state = serializers.CharField(help_text="due, waiting or awaiting_approval.")
    reasons = Words()
    waits_for = Words()
    next_step = serializers.CharField()
    approval = serializers.CharField(allow_null=True)
    may_confirm = serializers.BooleanField()
    token = serializers.CharField(help_text="Give it with a confirmation, to confirm only what you read.")


class ReworkViewSet(ProgramViewSet):
    model = Task
    serializer_class = ReworkSerializer

    def visible(self) -> QuerySet[Task]:
        return tasks(self.program)

    def list(self, request: Request, **path: Any) -> Response:
        """Everything that is stale, in the order in which it is reworked."""
        return self.page_of([each.as_json() for each in rework_queue(self.program, self.membership)])


class ConfirmationSerializer(serializers.ModelSerializer):
    task = serializers.CharField(source="task.number", allow_null=True)
    state = serializers.ChoiceField(Approval.State.choices)
    approval = serializers.CharField(source="approval.number", allow_null=True)
    confirmed_by = ActorField()

    class Meta:
        model = Confirmation
        fields = [
            *("number", "task", "result", "state", "approval"),
            *("changes", "versions", "reason", "confirmed_by", "at"),
        ]


class StillHolds(Given):
    task = serializers.CharField(max_length=12)
    reason = serializers.CharField(max_length=2000)
    token = serializers.CharField(required=False, help_text="From the rework queue.")


class ConfirmationFilter(django_filters.FilterSet):
    task = django_filters.CharFilter("task__number")


class ConfirmationViewSet(mixins.ListModelMixin, ProgramViewSet):
    """The word that a stale deliverable still holds."""

    model = Confirmation
    serializer_class = ConfirmationSerializer
    filterset_class = ConfirmationFilter

    def visible(self) -> QuerySet[Confirmation]:
        return visible_confirmations(self.membership)

    @extend_schema(request=StillHolds)
    def create(self, request: Request, **path: Any) -> Response:
        """It counts at once, unless the deliverable takes a signature that you could not give."""
        given = self.given(StillHolds)
        number = given["task"]
        if (task := tasks(self.program).filter(number=number).first()) is None:
            raise Refused(_("There is no task %(number)s.") % {"number": number}, field="task")
        shown = {number: given["token"]} if "token" in given else None
        [done] = confirm_deliverables(
            self.program, actor=self.actor, tasks=[task], reason=given["reason"], shown=shown
        )
        return self.created(done)


class SourceSerializer(serializers.Serializer):
    kind = serializers.CharField(help_text=", ".join(Reliance.Kind.values))
    key = serializers.CharField()
    title = serializers.CharField()
    version = serializers.CharField()
    used = serializers.CharField(help_text="The value or revision. Empty where your role does not see it.")
    present = serializers.CharField()
    changed = serializers.BooleanField()
    stale = serializers.BooleanField()


class DependantSerializer(_Result):
    direct = serializers.BooleanField()
    stale = serializers.BooleanField()


class LineageSerializer(serializers.Serializer):
    result = serializers.CharField()
    document = serializers.CharField()
    stale = serializers.BooleanField()
    rests_on = SourceSerializer(many=True)
    resting_on_it = DependantSerializer(many=True)


class LineageViewSet(ProgramViewSet):
    model = Task
    serializer_class = LineageSerializer

    def visible(self) -> QuerySet[Task]:
        return tasks(self.program)

    @action(["get"], detail=True)
    def lineage(self, request: Request, **path: Any) -> Response:
        """What the task's accepted deliverable rests on, at which versions, and what rests on it."""
        task, lineage = self.get_object(), Lineage(self.program)
        if (product := lineage.product_of(task)) is None:
            raise NotFound(_("%(task)s has no accepted deliverable.") % {"task": task.number})
        return self.answer(neighbourhood(lineage, product, self.membership).as_json())
