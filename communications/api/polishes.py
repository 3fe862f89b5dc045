from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from communications.actions.polishing import ask_for_polish, undo_polish
from communications.models.polishes import Polish
from communications.queries.polishes import polishing_of
from orprogram.errors import NotFound
from orprogram.programs.api.fields import ActorField
from orprogram.programs.viewsets import ProgramViewSet
from orprogram.web.rest_input import Given


class PolishSerializer(serializers.ModelSerializer):
    state = serializers.CharField(help_text=", ".join(Polish.State.values))
    before = serializers.DictField(child=serializers.CharField())
    after = serializers.DictField(child=serializers.CharField())
    asked_by = ActorField()

    class Meta:
        model = Polish
        fields = [
            *("draft", "state", "refused_because", "before", "after"),
            *("model", "attempt", "asked_by", "asked_at"),
        ]


class PolishViewSet(ProgramViewSet):
    """A model's work on the wording of a draft bulletin or RFI, by that draft's number."""

    model = Polish
    serializer_class = PolishSerializer

    def retrieve(self, request: Request, number: str, **path: Any) -> Response:
        """The latest."""
        self.asked(Given)
        if latest := polishing_of(self.program, self.actor, number).latest:
            return self.answer(latest)
        raise NotFound(_("%(number)s has not been polished.") % {"number": number})

    @extend_schema(request=None, responses={202: PolishSerializer})
    def ask(self, request: Request, number: str, **path: Any) -> Response:
        """The model works in the background. Read this again until `state` is no longer `asked`."""
        self.nothing_given()
        asked = ask_for_polish(self.program, actor=self.actor, number=number)
        return Response(self.shown(asked), status.HTTP_202_ACCEPTED)

    @extend_schema(request=None)
    def undo(self, request: Request, number: str, **path: Any) -> Response:
        self.nothing_given()
        return self.answer(undo_polish(self.program, actor=self.actor, number=number))
