from rest_framework import serializers

from documents.api.files import UploadField
from governance.models import MilestoneLink, ScheduleImport, ScheduleUpload
from governance.models.schedules import LONGEST_LAG
from governance.queries.milestone_links import State
from governance.schedules.movement import Change
from orprogram.programs.api.fields import ActorField
from orprogram.web.openapi import Words
from orprogram.web.rest_input import Given


class ScheduleSerializer(serializers.ModelSerializer):
    sha256 = serializers.CharField(source="file_id")
    notes = Words(help_text="What the reader inferred or left out.")
    warnings = Words(help_text="An older data date, or another project, than in the import before.")
    imported_by = ActorField()

    class Meta:
        model = ScheduleImport
        fields = [
            *("number", "filename", "sha256", "format", "project", "data_date", "finish", "activity_count"),
            *("link_count", "notes", "warnings", "imported_by", "imported_at"),
        ]


class MilestoneSerializer(serializers.Serializer):
    id = serializers.CharField()
    name = serializers.CharField()
    date = serializers.DateField(source="day", allow_null=True)
    float_days = serializers.FloatField(allow_null=True)
    is_complete = serializers.BooleanField()
    change = serializers.ChoiceField(Change.choices, allow_null=True, help_text="Since the import before.")
    date_before = serializers.DateField(source="day_before", allow_null=True)


class HeldScheduleSerializer(serializers.ModelSerializer):
    projects = Words(help_text="Those to choose from.")

    class Meta:
        model = ScheduleUpload
        fields = ["filename", "size", "state", "projects", "refusal", "uploaded_at"]


class LinkedDateSerializer(serializers.Serializer):
    target = serializers.CharField(source="link.target")
    kind = serializers.ChoiceField(MilestoneLink.Kind.choices, source="link.kind")
    milestone = serializers.CharField(source="link.milestone")
    milestone_name = serializers.CharField()
    lag_days = serializers.IntegerField(source="link.lag_days")
    present = serializers.DateField(source="target.day", allow_null=True)
    implied = serializers.DateField(allow_null=True)
    state = serializers.ChoiceField(State.choices)
    fact_change = serializers.CharField(source="proposal.number", allow_null=True)


class ProposedSerializer(serializers.Serializer):
    fact_change = serializers.CharField(source="number")
    approval = serializers.CharField(source="approval.number")


class NewSchedule(Given):
    file = UploadField(source="upload")
    project = serializers.CharField(default="", allow_blank=True, help_text="Where the file has several.")


class ChosenProject(Given):
    project = serializers.CharField()


class NewMilestoneLink(Given):
    milestone = serializers.CharField(help_text="Its `id` in the current schedule.")
    target = serializers.CharField(help_text="A date fact's key, a gate's code or a task's number.")
    lag_days = serializers.IntegerField(default=0, min_value=-LONGEST_LAG, max_value=LONGEST_LAG)
