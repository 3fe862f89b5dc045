from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from agents.registers.catalogue import register_type
from agents.specialists.execution.systems import Stage
from governance.queries.areas import Areas


class SystemsForm(forms.Form):
    stage = forms.TypedChoiceField(label=_("Stage"), choices=Stage.choices, coerce=Stage)
    area = forms.ChoiceField(label=_("Area"), required=False)

    def __init__(self, query: Mapping[str, Any], *, areas: Areas) -> None:
        super().__init__(
            {"stage": query.get("stage") or Stage.MECHANICAL_COMPLETION, "area": query.get("area")}
        )
        fields: dict[str, Any] = self.fields
        fields["area"].choices = [("", _("All")), *((each.slug, each.name) for each in areas)]


class UnplacedForm(forms.Form):
    register = forms.ChoiceField(label=_("Register"), required=False)

    def __init__(self, query: Mapping[str, Any], *, areas: Areas) -> None:
        super().__init__(query)
        fields: dict[str, Any] = self.fields
        kept = ((type, f"{register_type(type).title} ({len(rows)})") for type, rows in areas.unplaced.items())
        fields["register"].choices = [("", _("All")), *kept]
