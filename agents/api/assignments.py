from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from agents.actions.assigning import Order, agents_named, assign, propose
from agents.routing.choices import find_choice
from orprogram.programs.api.fields import GateCode
from orprogram.programs.viewsets import ProgramViewSet
from orprogram.web.rest_input import Given


class NewAssignment(Given):
    request = serializers.CharField(help_text="What is to be done, in plain words.")
    agents = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        max_length=20,
        help_text="Who does it. Several each get a contribution, and a synthesis joins them.",
    )
    choice = serializers.CharField(
        required=False, help_text="`agent/skill_group/type`, to route it yourself."
    )
    gate = GateCode(
        required=False, allow_null=True, help_text="The next gate, unless this or `due` is given."
    )
    due = serializers.DateField(required=False, allow_null=True)
    dry_run = serializers.BooleanField(required=False, help_text="Show the choice, and make no task.")


class RoutedTo(serializers.Serializer):
    agent = serializers.CharField()
    skill_group = serializers.CharField()
    type = serializers.CharField()


class RoutingChoice(RoutedTo):
    choice = serializers.CharField()


class AssignedTask(serializers.Serializer):
    task = serializers.CharField()
    title = serializers.CharField()
    agent = serializers.CharField()
    type = serializers.CharField()
    status = serializers.CharField()
    due = serializers.DateField()


class AssignmentSerializer(RoutedTo):
    contributions = RoutedTo(many=True)
    method = serializers.CharField(help_text="`model`, `keywords` or `person`.")
    model = serializers.CharField(allow_null=True)
    fallback = serializers.CharField(allow_null=True, help_text="Why the program's model did not decide.")
    attempt = serializers.CharField(allow_null=True)
    reason = serializers.CharField()
    runners_up = RoutingChoice(many=True)
    gate = serializers.CharField(allow_null=True)
    due = serializers.DateField(allow_null=True)
    existing = AssignedTask(many=True, help_text="Open tasks of the same type.")
    created = AssignedTask(many=True)


class AssignmentViewSet(ProgramViewSet):
    serializer_class = AssignmentSerializer

    @extend_schema(request=NewAssignment, responses={200: AssignmentSerializer, 201: AssignmentSerializer})
    def create(self, request: Request, **path: Any) -> Response:
        """Give work to a specialist, in plain words. 200 means that no task was made."""
        given = self.given(NewAssignment)
        agents = agents_named(given.get("agents", []))
        order = Order(given["request"], agents, given.get("gate"), given.get("due"))
        choice = find_choice(given["choice"]) if "choice" in given else None
        assignment = propose(self.program, actor=self.actor, order=order, choice=choice)
        routing, dry_run = assignment.routing, given.get("dry_run", False)
        assignment = assign(self.program, actor=self.actor, order=order, routing=routing, dry_run=dry_run)
        return (self.created if assignment.created else self.answer)(assignment.as_json())
