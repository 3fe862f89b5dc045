from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from communications.delivery.letters import Letter
from governance.letters.nudges import todays_nudge
from orprogram.programs.models import Membership
from orprogram.programs.viewsets import ProgramViewSet
from orprogram.web.rest_input import Given


class NudgeSerializer(serializers.Serializer):
    letter = serializers.SerializerMethodField(allow_null=True, help_text="Null with nothing to say.")

    @extend_schema_field(Letter)
    def get_letter(self, membership: Membership) -> dict[str, Any] | None:
        return letter.model_dump() if (letter := todays_nudge(membership)) else None


class NudgeViewSet(ProgramViewSet):
    model = Membership
    serializer_class = NudgeSerializer

    @extend_schema(responses=NudgeSerializer)
    def retrieve(self, request: Request, **path: Any) -> Response:
        """Your daily nudge as it would read now. Nothing is sent."""
        self.asked(Given)
        return self.answer(self.membership)
