from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from agents.hub.capabilities import claimable_types
from orprogram.programs.forms.editing import EditForm
from orprogram.programs.models import Program


class CapabilitiesForm(EditForm):
    purpose = forms.CharField(label=_("What it is for"), max_length=300, required=False)
    workstreams = forms.MultipleChoiceField(label=_("Workstreams"), widget=forms.CheckboxSelectMultiple)
    types = forms.MultipleChoiceField(
        label=_("Deliverable types"),
        help_text=_("With none chosen, it may claim any type in its workstreams."),
        widget=forms.SelectMultiple({"size": 10}),
        required=False,
    )
    sees_confidential = forms.BooleanField(label=_("It may see salaries and contract values"), required=False)
    # A digest of the overlaps that the person was shown.
    overlaps_seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, program: Program, **kwargs: Any) -> None:
        super().__init__(*args, program=program, **kwargs)
        fields: dict[str, Any] = self.fields
        fields["workstreams"].choices = [(each.value, each.label) for each in program.workstreams]
        fields["types"].choices = [
            (each.label, [(kind.key, kind.title) for kind in claimable_types() if kind.workstream == each])
            for each in program.workstreams
        ]

    def note_shown(self, overlaps_digest: str) -> None:
        data: Any = self.data
        self.data = data = data.copy()
        data["overlaps_seen"] = overlaps_digest


class NewAgentForm(CapabilitiesForm):
    name = forms.SlugField(label=_("Name"), help_text=_("Letters, digits and hyphens."), max_length=40)

    field_order = ["name"]


class ReasonForm(forms.Form):
    reason = forms.CharField(label=_("Reason"), max_length=1000, widget=forms.Textarea({"rows": 3}))
