"""Areas and systems as the API shows them."""

from typing import Any

from rest_framework import serializers

from agents.specialists.execution.systems import Stage
from governance.api.history import AsOf
from orprogram.web.rest_input import Paging


class InArea(AsOf):
    area = serializers.CharField(required=False, help_text="Only this area's, by its name or its slug.")


class RowsQuery(AsOf, Paging):
    pass


class UnplacedQuery(RowsQuery):
    register = serializers.CharField(default="", help_text="Only this type of register.")


class SystemsQuery(InArea, Paging):
    pass


class SkylineQuery(InArea):
    stage = serializers.ChoiceField(Stage.values, default=Stage.MECHANICAL_COMPLETION.value)


class MatrixCellSerializer(serializers.Serializer):
    criterion = serializers.CharField(help_text="Its slug.")
    title = serializers.CharField()
    mandatory = serializers.BooleanField()
    evidence = serializers.CharField()
    state = serializers.CharField(help_text="met, waived, blocks, or open where it is not mandatory.")
    in_the_way = serializers.IntegerField()
    waived = serializers.IntegerField()


class AreaLineSerializer(serializers.Serializer):
    name = serializers.CharField()
    slug = serializers.CharField()
    ready = serializers.BooleanField()
    blockers = serializers.IntegerField(help_text="A row that holds two criteria counts once.")
    authorisation = serializers.CharField(allow_null=True, help_text="Where it stands, in words.")
    criteria = MatrixCellSerializer(many=True)


class MatrixSerializer(serializers.Serializer):
    as_of = serializers.DateField()
    areas = AreaLineSerializer(many=True)
    unplaced = serializers.ListField(
        child=serializers.DictField(), help_text="By register, how many rows count against every area."
    )


class AreaReadinessSerializer(AreaLineSerializer):
    as_of = serializers.DateField()
    blocking = serializers.ListField(child=serializers.DictField())
    waivers = serializers.ListField(child=serializers.DictField())


class AreaRowSerializer(serializers.Serializer):
    state = serializers.CharField(help_text="blocks, open, waived or counted; with no area, none or unknown.")
    register = serializers.CharField()
    row = serializers.IntegerField(allow_null=True)
    label: Any = serializers.CharField()
    says = serializers.CharField()
    area = serializers.CharField(allow_null=True)
    url = serializers.CharField()


class BurnDownsSerializer(serializers.Serializer):
    burn_downs = serializers.ListField(child=serializers.DictField())


class SystemLineSerializer(serializers.Serializer):
    code = serializers.CharField()
    area = serializers.CharField()
    description = serializers.CharField()
    depends_on = serializers.ListField(child=serializers.CharField())
    milestone = serializers.CharField()
    reached = serializers.CharField(allow_null=True, help_text="The last stage that it has reached.")
    stages = serializers.ListField(child=serializers.DictField())
    open_items = serializers.DictField(child=serializers.IntegerField(), help_text="By punch category.")


class SkylineSerializer(serializers.Serializer):
    stage = serializers.CharField()
    weeks = serializers.ListField(child=serializers.DictField())
    undated = serializers.ListField(child=serializers.DictField())


class DossierSerializer(serializers.Serializer):
    code = serializers.CharField()
    description = serializers.CharField()
    area = serializers.CharField()
    area_slug = serializers.CharField()
    as_of = serializers.DateField()
    complete = serializers.BooleanField()
    chapters = serializers.ListField(child=serializers.DictField(), help_text="Each says what is missing.")
