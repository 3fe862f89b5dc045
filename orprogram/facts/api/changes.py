from typing import Any

import django_filters
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from orprogram.errors import Refused
from orprogram.facts.actions import differences, propose_change, propose_from_table, withdraw_change
from orprogram.facts.api.facts import ValueField
from orprogram.facts.lineage.impact import Impact, impact_of, impact_of_approval
from orprogram.facts.models import FactChange, FactChangeLine
from orprogram.facts.queries import sums_broken_by, visible_changes
from orprogram.facts.values import Value, parse_value
from orprogram.programs.access import Permission, require
from orprogram.programs.api.fields import ActorField
from orprogram.programs.viewsets import ProgramViewSet
from orprogram.web.openapi import Words
from orprogram.web.rest_input import Edit, JsonObject
from orprogram.web.rest_tables import TableUpload
from orprogram.work.models import Approval


class ChangeLineSerializer(serializers.Serializer):
    key = serializers.CharField(source="fact.key")
    old = ValueField()
    new = ValueField()

    def get_old(self, line: FactChangeLine) -> Value | None:
        return parse_value(line.fact.type, line.old.text) if line.old else None

    def get_new(self, line: FactChangeLine) -> Value:
        return parse_value(line.fact.type, line.text)


class FactChangeSerializer(serializers.ModelSerializer):
    state = serializers.ChoiceField(Approval.State.choices, source="approval.state")
    approval = serializers.CharField(source="approval.number")
    lines = ChangeLineSerializer(many=True)
    proposed_by = ActorField()

    class Meta:
        model = FactChange
        fields = ["number", "state", "approval", "lines", "reason", "source", "proposed_by", "proposed_at"]


class OutdatedSerializer(serializers.Serializer):
    task = serializers.CharField(allow_null=True, help_text="Null for a register that completes no task.")
    title = serializers.CharField()
    type = serializers.CharField()
    gate = serializers.CharField(allow_null=True)
    document = serializers.CharField()
    direct = serializers.BooleanField(help_text="Otherwise it rests on something else that is listed.")


class ImpactSerializer(serializers.Serializer):
    lines = ChangeLineSerializer(many=True)
    stale = OutdatedSerializer(many=True, help_text="What would go stale, in the order of rework.")
    documents = Words()
    gates = Words()
    under_way = Words(help_text="The tasks that are being done, or await approval, with the old value.")
    sums = Words(help_text="The facts that would no longer add up. A proposal is refused for these.")


class Proposal(Edit):
    values = JsonObject(allow_empty=False, help_text="Each fact's key, with its new value.")
    reason = serializers.CharField()
    source = serializers.CharField(required=False, allow_blank=True)  # type: ignore[assignment]


class DryRun(Proposal):
    reason = serializers.CharField(required=False)


class FactTable(TableUpload):
    reason = serializers.CharField()


class ChangeFilter(django_filters.FilterSet):
    state = django_filters.MultipleChoiceFilter(field_name="approval__state", choices=Approval.State.choices)
    fact = django_filters.CharFilter("lines__fact__key")


class FactChangeViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ProgramViewSet):
    """Changes to facts. Each takes effect when its approval is signed."""

    model = FactChange
    serializer_class = FactChangeSerializer
    filterset_class = ChangeFilter

    def visible(self) -> QuerySet[FactChange]:
        return visible_changes(self.membership)

    @extend_schema(request=Proposal)
    def create(self, request: Request, **path: Any) -> Response:
        """Propose new values for one or more facts."""
        return self.created(propose_change(self.program, actor=self.actor, **self.given(Proposal)))

    @extend_schema(request=FactTable, responses={201: FactChangeSerializer, 204: None})
    @action(["post"], detail=False, url_path="import", url_name="import")
    def import_table(self, request: Request, **path: Any) -> Response:
        """Propose the values of a table with the columns `key` and `value`. 204 if none differs."""
        change = propose_from_table(self.program, actor=self.actor, **self.given(FactTable))
        return self.created(change) if change else Response(status=204)

    @extend_schema(request=DryRun, responses=ImpactSerializer)
    @action(["post"], detail=False, url_path="dry-run")
    def dry_run(self, request: Request, **path: Any) -> Response:
        """What a proposal would change, and which accepted work it would make stale. Nothing is written."""
        require(self.actor, Permission.PROPOSE, self.program)
        changed = differences(self.program, self.given(DryRun)["values"])
        lines = [FactChangeLine(fact=fact, old=fact.current, text=text) for fact, text in changed]
        return self._impact(lines, impact_of(self.program, changed))

    @extend_schema(responses=ImpactSerializer)
    @action(["get"], detail=True, filterset_class=None)
    def impact(self, request: Request, **path: Any) -> Response:
        """What a change that is waiting would make stale, were it approved now."""
        change = self.get_object()
        if change.approval.state != Approval.State.PENDING:
            raise Refused(_("%(number)s is no longer waiting.") % {"number": change.number})
        return self._impact(list(change.lines.all()), impact_of_approval(change.approval))

    def _impact(self, lines: list[FactChangeLine], impact: Impact) -> Response:
        broken = sums_broken_by(self.program, [(line.fact, line.text) for line in lines])
        return self.answer(impact.as_json() | {"lines": lines, "sums": broken}, ImpactSerializer)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def withdraw(self, request: Request, **path: Any) -> Response:
        """Take back a proposal that is still waiting."""
        self.nothing_given()
        withdraw_change(self.get_object(), actor=self.actor)
        return self.answer(self.get_object())
