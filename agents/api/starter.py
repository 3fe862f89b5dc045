from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from agents.actions.registers import find_register
from agents.actions.starter import apply_starter
from agents.api.outcomes import OutcomeSerializer
from agents.models import Register
from agents.queries.starter import area_names, lacks
from agents.queries.submissions import submissions
from agents.specialists.operations.checklist import CHECKLIST
from agents.specialists.operations.starter import FILENAME, starter_workbook
from orprogram.programs.viewsets import ProgramViewSet
from orprogram.web.downloads import download
from orprogram.web.openapi import A_FILE
from orprogram.web.rest_input import Given


class StarterLackSerializer(serializers.Serializer):
    area = serializers.CharField()
    slug = serializers.CharField()
    missing = serializers.IntegerField(help_text="The starter items that applying it would add.")


class StarterAreas(Given):
    areas = serializers.ListField(
        child=serializers.CharField(), required=False, min_length=1, help_text="Names or slugs. Else all."
    )


class WorkbookAreas(Given):
    area = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="Repeats the items for each of these."
    )


class StarterViewSet(ProgramViewSet):
    """The model-written starter checklist."""

    model = Register
    serializer_class = StarterLackSerializer

    def list(self, request: Request, **path: Any) -> Response:
        """What each area lacks of it."""
        return self.page_of(lacks(find_register(self.program, CHECKLIST.key)))

    @extend_schema(request=StarterAreas, responses={201: OutcomeSerializer})
    @action(["post"], detail=False)
    def apply(self, request: Request, **path: Any) -> Response:
        """Hand in the checklist with the items that these areas lack."""
        made = apply_starter(self.program, actor=self.actor, **self.given(StarterAreas))
        return self.created(submissions(self.program).get(pk=made.pk), OutcomeSerializer)

    @extend_schema(parameters=[WorkbookAreas], responses=A_FILE)
    @action(["get"], detail=False)
    def file(self, request: Request, **path: Any) -> HttpResponse:
        """A workbook to adapt and upload."""
        register, wanted = find_register(self.program, CHECKLIST.key), self.asked(WorkbookAreas).get("area")
        return download(starter_workbook(area_names(register, wanted) if wanted else ()), FILENAME)
