from typing import Any

import django_filters
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from agents.actions.agreements import apply_agreement
from agents.actions.negotiations import open_negotiation, step_in, take_turn
from agents.actions.talks import pass_on, say
from agents.models.talks import Negotiation, Remark
from agents.queries.negotiations import negotiations, require_open_to
from agents.queries.talk_records import record_of, remark_record, summary_of, talk_record
from agents.queries.talks import require_talker
from agents.talks.rules import About, Move
from orprogram.programs.api.fields import Search
from orprogram.programs.models import Membership
from orprogram.programs.viewsets import ProgramViewSet
from orprogram.web.rest_input import Given
from orprogram.work.api.task_shapes import TaskNumber
from orprogram.work.models import Task
from orprogram.work.views.common import numbered


def _one_of(values: Any, **options: Any) -> serializers.CharField:
    return serializers.CharField(help_text=f"One of: {', '.join(values)}.", **options)


def _optional(help_text: str | None = None) -> serializers.CharField:
    return serializers.CharField(required=False, allow_blank=True, help_text=help_text)


class ConflictNumber(TaskNumber):
    def find(self, membership: Membership, name: str) -> object | None:
        return membership.program.conflicts.filter(number=name).first()


class TalkSourceSerializer(serializers.Serializer):
    label = serializers.CharField()  # type: ignore[assignment]
    link = serializers.CharField()


class NegotiationTermsSerializer(serializers.Serializer):
    terms = serializers.CharField()
    duration_days = serializers.IntegerField(allow_null=True)
    owner = serializers.CharField()
    terms_hash = serializers.CharField()


class NegotiationTurnSerializer(serializers.Serializer):
    round = serializers.IntegerField()
    workstream = serializers.CharField()
    move = _one_of(Move.values)
    offer = NegotiationTermsSerializer(allow_null=True)
    reason = serializers.CharField()
    sources = TalkSourceSerializer(many=True)
    author = serializers.CharField()
    model = serializers.CharField(help_text="Empty unless a specialist wrote it.")
    message = serializers.CharField()
    at = serializers.DateTimeField()


class NegotiationSummarySerializer(serializers.Serializer):
    number = serializers.CharField()
    title = serializers.CharField()
    about = _one_of(About.values)
    state = _one_of(Negotiation.State.values)
    confidential = serializers.BooleanField()
    sides = serializers.ListField(child=serializers.CharField())
    task = serializers.CharField(allow_null=True)
    upstream = serializers.CharField(allow_null=True)
    conflict = serializers.CharField(allow_null=True)
    round = serializers.IntegerField()
    rounds = serializers.IntegerField()
    turn_of = serializers.CharField(allow_null=True)
    opened_at = serializers.DateTimeField()
    ends_by = serializers.DateTimeField()
    ended_at = serializers.DateTimeField(allow_null=True)
    outcome = serializers.CharField()


class NegotiationSerializer(NegotiationSummarySerializer):
    question = serializers.CharField()
    thread = serializers.CharField(help_text="Its first message.")
    stepped_in = serializers.ListField(child=serializers.CharField())
    on_the_table = NegotiationTermsSerializer(allow_null=True)
    turns = NegotiationTurnSerializer(many=True)
    agreement = NegotiationTermsSerializer(allow_null=True)
    applied_at = serializers.DateTimeField(allow_null=True)


class NegotiationOffer(Given):
    terms = _optional()
    duration_days = serializers.IntegerField(required=False, allow_null=True)
    owner = _optional()
    reason = _optional()


class NegotiationOpened(NegotiationOffer):
    about = _one_of(About.values)
    task = TaskNumber(required=False, allow_null=True)
    upstream = TaskNumber(required=False, allow_null=True, help_text="In a handover: what `task` depends on.")
    conflict = ConflictNumber(required=False, allow_null=True)
    workstream = _optional("The side that you speak for.")
    other = _optional("The other side.")
    question = _optional("What is to be settled. Needed where you give no terms.")
    in_person = serializers.BooleanField(required=False)


class NegotiationMove(NegotiationOffer):
    move = _one_of(Move.values)
    terms_hash = _optional("Of the terms that you read. Needed to accept them.")


class NegotiationSide(Given):
    workstream = _optional()


class NegotiationFilter(django_filters.FilterSet):
    q = Search("number", "title")
    state = django_filters.MultipleChoiceFilter(choices=Negotiation.State.choices)
    about = django_filters.MultipleChoiceFilter(choices=About.choices)
    task = django_filters.CharFilter("task__number")


class NegotiationViewSet(ProgramViewSet):
    """Two workstreams take turns over a task, a handover or a conflict."""

    model = Negotiation
    serializer_class = NegotiationSerializer
    filterset_class = NegotiationFilter

    def visible(self) -> QuerySet[Negotiation]:
        return negotiations(self.program)

    def get_object(self) -> Negotiation:
        return require_open_to(self.membership, super().get_object())

    @extend_schema(responses=NegotiationSummarySerializer(many=True))
    def list(self, request: Request, **path: Any) -> Response:
        rows = [summary_of(each) for each in self.page(self.visible())]
        return self.get_paginated_response(self.shown(rows, NegotiationSummarySerializer, many=True))

    def retrieve(self, request: Request, **path: Any) -> Response:
        return self.answer(record_of(self.get_object()))

    @extend_schema(request=NegotiationOpened, responses={201: NegotiationSerializer})
    def create(self, request: Request, **path: Any) -> Response:
        """Open one. With terms, this is also its first turn."""
        opened = open_negotiation(self.program, actor=self.actor, **self.given(NegotiationOpened))
        return self.created(record_of(opened))

    @extend_schema(request=NegotiationMove)
    @action(["post"], detail=True)
    def turn(self, request: Request, **path: Any) -> Response:
        """Propose, counter, accept or give up, for the side whose turn it is."""
        take_turn(self.get_object(), actor=self.actor, **self.given(NegotiationMove))
        return self.answer(record_of(self.get_object()))

    @extend_schema(request=NegotiationSide)
    @action(["post"], detail=True, url_path="step-in")
    def step_in(self, request: Request, **path: Any) -> Response:
        """Take your side's turns in the place of its specialist."""
        return self.answer(
            record_of(step_in(self.get_object(), actor=self.actor, **self.given(NegotiationSide)))
        )

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def apply(self, request: Request, **path: Any) -> Response:
        """Change the task as was agreed."""
        negotiation = self.get_object()
        self.nothing_given()
        return self.answer(record_of(apply_agreement(negotiation, actor=self.actor)))


class TalkRemarkSerializer(serializers.Serializer):
    number = serializers.CharField()
    mode = _one_of(Remark.Mode.values)
    text = serializers.CharField()
    author = serializers.CharField()
    at = serializers.DateTimeField()
    state = _one_of(Remark.State.values)
    reply = serializers.CharField()
    sources = TalkSourceSerializer(many=True)
    model = serializers.CharField()
    note = serializers.CharField(help_text="Why there is no reply.")
    passed_on = serializers.ListField(child=serializers.CharField())


class TalkSerializer(serializers.Serializer):
    task = serializers.CharField()
    why_not = serializers.CharField(help_text="Why nothing more can be said now; empty if it can.")
    messages = TalkRemarkSerializer(many=True)


class RemarkSaid(Given):
    text = _optional()
    mode = _one_of(Remark.Mode.values, required=False)


class RemarkPassedOn(Given):
    message = serializers.CharField(help_text="Its number.")
    part = _one_of(("message", "reply"), required=False)


class TalkViewSet(ProgramViewSet):
    """A task's conversation with its specialist."""

    model = Task
    serializer_class = TalkSerializer

    def visible(self) -> QuerySet[Task]:
        return self.program.tasks.all()

    def get_object(self) -> Task:
        require_talker(self.actor, task := super().get_object())
        return task

    def retrieve(self, request: Request, **path: Any) -> Response:
        return self.answer(talk_record(self.get_object()))

    @extend_schema(request=RemarkSaid, responses={201: TalkRemarkSerializer})
    def say(self, request: Request, **path: Any) -> Response:
        """Say something. A job brings the reply: read the conversation until it has left `waiting`."""
        remark = say(self.get_object(), actor=self.actor, **self.given(RemarkSaid))
        return self.created(remark_record(remark), TalkRemarkSerializer)

    @extend_schema(request=RemarkPassedOn)
    def pass_on(self, request: Request, **path: Any) -> Response:
        """Give a message, or its reply, to the next draft as guidance."""
        task, given = self.get_object(), self.given(RemarkPassedOn)
        pass_on(numbered(task.remarks.all(), given.pop("message")), actor=self.actor, **given)
        return self.answer(talk_record(task))
