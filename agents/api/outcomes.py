"""A submission as the API shows it."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from agents.models import Standing, Submission
from agents.queries.submissions import findings_for, header_for, run_number_of
from orprogram.programs.api.fields import ActorField
from orprogram.web.openapi import Words


class FindingSerializer(serializers.Serializer):
    rule = serializers.CharField()
    kind = serializers.ChoiceField(["defect", "alarm", "warning"])
    row = serializers.IntegerField(allow_null=True, help_text="As the spreadsheet numbers it.")
    field = serializers.CharField(allow_null=True)
    found = serializers.CharField()
    expected = serializers.CharField()
    message = serializers.CharField()
    suggestions = Words()


class SubmissionSerializer(serializers.ModelSerializer):
    submission = serializers.CharField(source="number")
    title = serializers.CharField()
    task = serializers.CharField(source="task.number", allow_null=True)
    verdict = serializers.ChoiceField(["passed", "rejected"], help_text="What the gateway found.")
    state = serializers.ChoiceField(Standing.State.choices, source="standing.state")
    approval = serializers.CharField(source="standing.approval.number", allow_null=True)
    document = serializers.CharField(source="acceptance.revision.document.number", allow_null=True)
    revision = serializers.CharField(source="acceptance.revision.label", allow_null=True)
    author = ActorField()
    machine_checked = serializers.BooleanField()
    drafted_by = serializers.CharField(help_text="The models that wrote any of it. Empty if none did.")
    run = serializers.SerializerMethodField(help_text="The run that handed it in.")

    class Meta:
        model = Submission
        fields = [
            *("submission", "title", "type", "task", "attempt", "verdict", "state", "approval"),
            *("document", "revision", "producer", "author", "submitted_at", "machine_checked"),
            *("drafted_by", "run"),
        ]

    def get_run(self, submission: Submission) -> str | None:
        return run_number_of(submission)


# It holds all that `validate` prints. Only for a member to whom the submission is open.
class OutcomeSerializer(SubmissionSerializer):
    rows = serializers.IntegerField(source="row_count", allow_null=True)
    claims = serializers.DictField(help_text="The facts that its rows add up to.")
    unchecked = Words(help_text="The rules that could not be applied.")
    notes = Words()
    findings = serializers.SerializerMethodField()
    clearings = serializers.ListField(
        child=serializers.DictField(),
        source="standing.clearings",
        help_text="The blocking rows that it would clear.",
    )
    baseline_changes = serializers.DictField(help_text="The baseline facts that its figures contradict.")
    note = serializers.CharField(source="standing.note", help_text="Why it was returned or set aside.")
    reason = serializers.CharField(source="standing.reason", help_text="Why those rows no longer block.")
    evidence = serializers.CharField(source="standing.evidence.document.number", allow_null=True)
    header = serializers.SerializerMethodField()

    class Meta(SubmissionSerializer.Meta):
        fields = [
            *SubmissionSerializer.Meta.fields,
            *("rows", "claims", "unchecked", "notes", "findings", "clearings", "baseline_changes"),
            *("note", "reason", "evidence", "header"),
        ]

    @extend_schema_field(FindingSerializer(many=True))
    def get_findings(self, submission: Submission) -> Any:
        return FindingSerializer(findings_for(self.context["membership"], submission), many=True).data

    def get_header(self, submission: Submission) -> dict[str, Any]:
        return header_for(self.context["membership"], submission)
