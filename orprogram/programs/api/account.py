from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.reverse import reverse

from orprogram.programs.models import Membership, User
from orprogram.programs.viewsets import Endpoint
from orprogram.web.openapi import Words

_INDEX = {
    "me": "api:me",
    "programs": "api:program-list",
    "portfolio": "api:portfolio",
    "register_types": "api:register-type-list",
    "deliverable_types": "api:deliverable-type-list",
    "schema": "api:schema",
    "docs": "api:docs",
}


class IndexViewSet(Endpoint):
    @extend_schema(
        operation_id="index",
        tags=["index"],
        responses={200: {"type": "object", "additionalProperties": {"type": "string", "format": "uri"}}},
    )
    def retrieve(self, request: Request) -> Response:
        """Where to start."""
        return Response({name: reverse(route, request=request) for name, route in _INDEX.items()})


class SeatSerializer(serializers.ModelSerializer):
    program = serializers.CharField(source="program.code")
    workstreams = Words()

    class Meta:
        model = Membership
        fields = ["program", "role", "workstreams"]


class MeSerializer(serializers.ModelSerializer):
    administrator = serializers.BooleanField(source="is_superuser")
    memberships = serializers.SerializerMethodField()

    class Meta:
        model = User
        fields = ["username", "name", "email", "administrator", "memberships"]

    @extend_schema_field(SeatSerializer(many=True))
    def get_memberships(self, user: User) -> Any:
        seats = user.memberships.filter(active=True).select_related("program").order_by("pk")
        return SeatSerializer(seats, many=True).data


class MeViewSet(Endpoint):
    """The token's owner, and their role in each program."""

    serializer_class = MeSerializer

    def retrieve(self, request: Request) -> Response:
        return self.answer(self.user)
