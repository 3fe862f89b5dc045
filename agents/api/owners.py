from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from agents.actions.owners import match_owner, unmatch_owner
from agents.models import OwnerName
from agents.queries.owners import owners
from agents.queries.snapshot import Snapshot
from orprogram.programs.viewsets import ProgramViewSet
from orprogram.web.rest_input import Given, Paging


class OwnerSerializer(serializers.Serializer):
    name = serializers.CharField()
    member = serializers.CharField(allow_null=True, help_text="The user name that it means.")
    said = serializers.BooleanField(help_text="Whether the manager has said what it means.")
    why_unmatched = serializers.CharField()
    open_rows = serializers.DictField(child=serializers.IntegerField(), help_text="By register.")


class WhichOwners(Paging):
    unmatched = serializers.BooleanField(default=False, help_text="Only those that need a member.")


class WhichOwner(Given):
    name = serializers.CharField()


class OwnerMatch(WhichOwner):
    member = serializers.CharField(help_text="A user name.")


class OwnerViewSet(ProgramViewSet):
    """The owners that the registers name, and the members whom they mean."""

    model = OwnerName
    serializer_class = OwnerSerializer
    filter_backends = ()

    @extend_schema(parameters=[WhichOwners])
    def list(self, request: Request, **path: Any) -> Response:
        only, found = self.asked(WhichOwners)["unmatched"], owners(Snapshot(self.program))
        return self.page_of([each.as_json() for each in found if each.needs_a_member or not only])

    @extend_schema(request=OwnerMatch, responses={204: None})
    @action(["post"], detail=False)
    def match(self, request: Request, **path: Any) -> Response:
        """Say which member a name means."""
        match_owner(self.program, actor=self.actor, **self.given(OwnerMatch))
        return Response(status=204)

    @extend_schema(request=WhichOwner, responses={204: None})
    @action(["post"], detail=False)
    def forget(self, request: Request, **path: Any) -> Response:
        unmatch_owner(self.program, actor=self.actor, **self.given(WhichOwner))
        return Response(status=204)
