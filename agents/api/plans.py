"""How a run shows its phases, plans and honest stops."""

from rest_framework import serializers

from agents.models.plans import PhaseChange, Plan, Struggle
from orprogram.programs.api.fields import ActorField
from orprogram.web.openapi import Words


class PhaseChangeSerializer(serializers.ModelSerializer):
    actor = ActorField()

    class Meta:
        model = PhaseChange
        fields = ["phase", "note", "actor", "at"]


class PlannedAssumptionSerializer(serializers.Serializer):
    what = serializers.CharField()
    value = serializers.CharField()


class RunPlanSerializer(serializers.ModelSerializer):
    standing = serializers.CharField(help_text="`fast_path`, or the state of its approval.")
    approval = serializers.CharField(source="approval.number", allow_null=True)
    attempt = serializers.CharField(
        source="attempt.number", allow_null=True, help_text="Null where code added what the draft assumed."
    )
    scope = Words()
    left_out = Words()
    risks = Words()
    assumptions = PlannedAssumptionSerializer(many=True)
    checks = Words()
    criteria = Words()
    not_routine = Words(help_text="Why it needs a person.")

    class Meta:
        model = Plan
        fields = [
            *("number", "standing", "approval", "attempt", "made_at", "intent", "scope", "left_out"),
            *("risks", "assumptions", "checks", "criteria", "not_routine"),
        ]


class StruggleSerializer(serializers.ModelSerializer):
    kind = serializers.CharField(help_text="`stuck`, `disagreed` or `partial`.")
    actor = ActorField()
    lines = Words()
    message = serializers.CharField(source="message.number", allow_null=True, help_text="Reply to this.")

    class Meta:
        model = Struggle
        fields = ["kind", "actor", "lines", "message", "at"]
