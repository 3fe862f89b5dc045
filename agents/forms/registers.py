from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from agents.forms.fields import evidence_field, reason_field
from agents.queries.clashes import OnClash
from documents.forms.fields import UploadField
from orprogram.formats.tables import ReadOptions
from orprogram.web.table_forms import TABLES, ReadingForm


class ReasonsForm(forms.Form):
    figures_changed = reason_field(
        _("Why the figures have changed"),
        _("With a reason, totals that differ from the baseline facts go for approval as a change to them."),
        required=False,
    )
    reason = reason_field(
        _("Why these rows no longer block"),
        _("For rows that hold a gate or an alarm. You can also give this after the file is checked."),
        required=False,
    )
    evidence = evidence_field(required=False)
    on_clash = forms.ChoiceField(
        label=_("If it would undo what was done since its export"),
        choices=OnClash.choices,
        required=False,
        initial=OnClash.REJECT,
    )

    def clean_on_clash(self) -> str:
        return self.cleaned_data["on_clash"] or OnClash.REJECT

    def reasons(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ReasonsForm.base_fields}


class RegisterUploadForm(ReadingForm, ReasonsForm):
    file = UploadField(
        label=_("File"), help_text=_("The whole register, as XLSX, CSV, XLS or ODS."), accept=TABLES
    )
    header_row = forms.IntegerField(label=_("Header row"), required=False, min_value=1, max_value=10**7)

    def read_options(self) -> ReadOptions:
        return replace(super().read_options(), header_row=self.cleaned_data["header_row"])

    def panels(self) -> list[tuple[object, list[forms.BoundField], bool]]:
        """What most uploads do not need: each panel's title, its fields and whether it is open."""
        panels = {
            _("How to read the file"): ("sheet", "header_row", "date_order", "decimal"),
            _("These figures have changed"): ("figures_changed",),
            _("It clears a blocker"): ("reason", "evidence"),
            _("It is made from an older export"): ("on_clash",),
        }
        return [
            (
                title,
                [self[name] for name in names],
                any(
                    self[name].errors or self[name].value() not in (None, "", OnClash.REJECT)
                    for name in names
                ),
            )
            for title, names in panels.items()
        ]


class FmTableForm(forms.Form):
    file = UploadField(
        label=_("File"),
        help_text=_("A table with the columns mechanism and cause, and optionally code and iso_14224."),
        accept=TABLES,
    )
