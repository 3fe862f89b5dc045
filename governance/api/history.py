from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from governance.gates.differences import Change, Kind
from governance.queries.comparison import compare_gates
from governance.queries.gates import find_gate
from governance.queries.past import records_on
from governance.queries.since import since_decision
from governance.queries.trails import all_trails, find_trail
from orprogram.programs.models import Gate
from orprogram.programs.viewsets import ProgramViewSet
from orprogram.web.rest_input import Given


class AsOf(Given):
    as_of = serializers.DateField(required=False, help_text="As it stood at the end of this past day.")


class TrailQuery(AsOf):
    decision = serializers.CharField(
        required=False, help_text="As kept with this one of a gate's decisions, counted from 1."
    )


class FiguresQuery(TrailQuery):
    gate = serializers.CharField(required=False, help_text="This gate's figures, not the dashboard's.")


class ComparisonQuery(Given):
    to = serializers.CharField(help_text="The other gate.")
    change = serializers.CharField(required=False, help_text=f"Only one of: {', '.join(Change.values)}.")


class SignedSerializer(serializers.Serializer):
    by = serializers.CharField()
    at = serializers.CharField()


class ProvenanceSerializer(SignedSerializer):
    """Who handed one version in, and who approved it. A time is only a date where the hour is not known."""

    manner = serializers.CharField(help_text="signed, unsigned, adopted, unaccepted or recorded.")
    signatures = SignedSerializer(many=True)
    accepted_at = serializers.CharField()
    approved_before = serializers.CharField()
    record = serializers.CharField()
    url = serializers.CharField()


class _Traced(serializers.Serializer):
    label: Any = serializers.CharField()
    url = serializers.CharField()
    provenance = ProvenanceSerializer(allow_null=True)


class OriginSerializer(_Traced):
    says = serializers.CharField()


class FigureSerializer(serializers.Serializer):
    figure = serializers.CharField(help_text="Its name, such as `overdue` or `G3.readiness`.")
    title = serializers.CharField()
    value = serializers.CharField(help_text="As it is shown.")
    note = serializers.CharField()


class FigureListSerializer(serializers.Serializer):
    figures = FigureSerializer(many=True)


class TrailSerializer(FigureSerializer):
    as_of = serializers.DateField()
    decision = serializers.DictField(allow_null=True, help_text="The decision that keeps it.")
    method = serializers.CharField()
    url = serializers.CharField()
    origins = OriginSerializer(many=True)


class GateDifferenceSerializer(_Traced):
    kind = serializers.CharField(help_text=", ".join(Kind.values))
    change = serializers.CharField(help_text=", ".join(Change.values))
    key = serializers.CharField()
    before = serializers.CharField()
    after = serializers.CharField()


class SinceSerializer(serializers.Serializer):
    gate = serializers.CharField()
    outcome = serializers.CharField()
    decided_on = serializers.DateField()
    rests_on_old_numbers = serializers.BooleanField()
    changes = GateDifferenceSerializer(many=True)


class GateComparisonSerializer(serializers.Serializer):
    first = serializers.DictField()
    second = serializers.DictField()
    changes = GateDifferenceSerializer(many=True)


class TrailViewSet(ProgramViewSet):
    """Where each figure of the dashboard, a gate or a package comes from."""

    model = Gate

    @extend_schema(operation_id="trails_list", parameters=[FiguresQuery], responses=FigureListSerializer)
    def figures(self, request: Request, **path: Any) -> Response:
        """The figures that have a trail, with their names."""
        asked = self.asked(FiguresQuery)
        found = all_trails(records_on(self.program, asked.pop("as_of", None)), reader=self.actor, **asked)
        return Response({"figures": [each.as_line() for each in found]})

    @extend_schema(parameters=[TrailQuery], responses=TrailSerializer)
    def retrieve(self, request: Request, figure: str, **path: Any) -> Response:
        """Its value, its source rows or tasks, and who approved each and when."""
        asked = self.asked(TrailQuery)
        records = records_on(self.program, asked.pop("as_of", None))
        return Response(find_trail(records, figure, reader=self.actor, **asked).as_json())


class GateHistoryViewSet(ProgramViewSet):
    model = Gate

    @extend_schema(responses=SinceSerializer)
    def since(self, request: Request, gate: str, **path: Any) -> Response:
        """What has changed in its evidence since its latest decision."""
        return Response(since_decision(find_gate(self.program, gate), reader=self.actor).as_json())

    @extend_schema(parameters=[ComparisonQuery], responses=GateComparisonSerializer)
    def compare(self, request: Request, gate: str, **path: Any) -> Response:
        """What was added, removed, moved or re-approved between this gate and another."""
        asked = self.asked(ComparisonQuery)
        found = compare_gates(self.program, gate, asked.pop("to"), reader=self.actor, **asked)
        return Response(found.as_json())
