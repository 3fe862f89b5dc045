from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from agents.api.attempts import CanarySerializer
from agents.models import Monitoring, Pause
from agents.queries.drafting import pause_of
from agents.queries.specialists import SkillGroup, overview_of, overviews
from orprogram.programs.models import Program
from orprogram.programs.viewsets import ProgramViewSet
from orprogram.programs.workstreams import Workstream
from orprogram.web.openapi import Words


class MonitoringSerializer(serializers.ModelSerializer):
    enhanced = serializers.BooleanField()

    class Meta:
        model = Monitoring
        fields = ["enhanced", "enhanced_since", "reason", "tasks_since_canary"]


class SpecialistSerializer(serializers.Serializer):
    workstream = serializers.ChoiceField(Workstream.choices, source="workstream.value")
    agent = serializers.CharField(source="workstream.agent")
    monitoring = MonitoringSerializer(allow_null=True, help_text="Null until it has finished a draft.")
    last_canary = CanarySerializer(allow_null=True)
    open_runs = serializers.IntegerField()
    attempts = serializers.IntegerField()
    tokens = serializers.IntegerField()
    cost = serializers.DecimalField(24, 6, allow_null=True, help_text="Of the attempts that had a price.")
    unpriced = serializers.IntegerField(help_text="The attempts that had none.")


class GuidanceSerializer(serializers.Serializer):
    key = serializers.CharField()
    title = serializers.CharField()
    stamp = serializers.CharField(help_text="As an attempt's `prompt_version` names it.")
    summary = serializers.CharField()
    facts = Words()
    registers = Words()
    text = serializers.CharField(help_text="Markdown, which a model wrote.")


class SkillGroupSerializer(serializers.Serializer):
    guidance = GuidanceSerializer()
    types = serializers.SerializerMethodField(help_text="Its deliverable types.")

    def get_types(self, group: SkillGroup) -> list[str]:
        return [each.key for each in group.types]


class KnowledgeSerializer(SpecialistSerializer):
    base = GuidanceSerializer()
    skill_groups = SkillGroupSerializer(many=True)


class SpecialistViewSet(ProgramViewSet):
    """The specialists in scope, and the orchestrator, whose workstream is `governance`."""

    model = Monitoring
    serializer_class = SpecialistSerializer
    lookup_field = "workstream"

    def list(self, request: Request, **path: Any) -> Response:
        return self.page_of(overviews(self.program))

    @extend_schema(responses=KnowledgeSerializer)
    def retrieve(self, request: Request, workstream: str, **path: Any) -> Response:
        """With its base context and skill groups."""
        return self.answer(overview_of(self.program, workstream), KnowledgeSerializer)


class PauseSerializer(serializers.ModelSerializer):
    class Meta:
        model = Pause
        fields = ["reason", "started_at"]


class DraftingSerializer(serializers.Serializer):
    provider = serializers.CharField(allow_null=True, help_text="Null where no model is configured.")
    model = serializers.CharField(allow_null=True)
    pause = PauseSerializer(allow_null=True)


def drafting_of(program: Program) -> dict[str, Any]:
    policy = program.policy
    model = policy.model_name if policy.model_provider else None
    return {"provider": policy.model_provider, "model": model, "pause": pause_of(program)}


class DraftingViewSet(ProgramViewSet):
    serializer_class = DraftingSerializer

    def retrieve(self, request: Request, **path: Any) -> Response:
        """The one model that the program allows, which its settings name, and any pause."""
        return self.answer(drafting_of(self.program))
