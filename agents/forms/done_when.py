from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from orprogram.programs.forms.editing import EditForm


class CriteriaForm(EditForm):
    criteria = forms.CharField(
        label=_("Done when"),
        required=False,
        widget=forms.Textarea({"rows": 10}),
        help_text=_(
            "One on each line. One that begins with a heading and a colon must be met in that section. "
            "Leave it empty to go back to those of its type."
        ),
    )

    def clean_criteria(self) -> list[str]:
        return self.cleaned_data["criteria"].splitlines()


class EvidenceForm(forms.Form):
    def __init__(self, *args: Any, criteria: Sequence[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for number, criterion in enumerate(criteria, 1):
            self.fields[f"criterion{number}"] = forms.CharField(
                label=criterion, required=False, widget=forms.Textarea({"rows": 2})
            )

    def clean(self) -> dict[str, Any]:
        given = enumerate((self.cleaned_data.get(name) for name in self.fields), 1)
        return {"evidence": [{"criterion": number, "words": words} for number, words in given if words]}
