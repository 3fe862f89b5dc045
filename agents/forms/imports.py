from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from agents.forms.registers import ReasonsForm
from agents.models import Import
from orprogram.formats.tables.text import shorten
from orprogram.web.table_forms import ReadingForm

_CHOICES = ("sheet", "header_row", "date_order", "decimal")


class CorrectionForm(ReadingForm):
    """It offers what the reader saw, and gives back only what the person changed."""

    revision = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: Any, *, draft: Import) -> None:
        self.layout = layout = draft.layout
        initial = {
            **draft.options,
            "revision": draft.revision,
            "sheet": layout["sheet"] if layout["header_row"] else draft.options["sheet"],
            "header_row": layout["header_row"],
        }
        super().__init__(data, initial=initial)
        undecided = ("", _("Work it out"))
        self.fields["sheet"] = forms.ChoiceField(
            label=_("Sheet"),
            required=False,
            choices=[undecided, *((name, name) for name in layout["sheets"])],
        )
        if len(layout["sheets"]) < 2:
            del self.fields["sheet"]
        rows = [(number, f"{number}: {shorten(' · '.join(cells), 70)}") for number, cells in layout["top"]]
        self.fields["header_row"] = forms.TypedChoiceField(
            label=_("Header row"), required=False, coerce=int, choices=[undecided, *rows]
        )
        meanings = [
            ("", _("Keep, unchecked")),
            *((column.name, column.name) for column in draft.register.kind.columns),
        ]
        for place, column in enumerate(layout["columns"]):
            label = _("Meaning of “%(header)s”") % {"header": column["label"]}
            self.fields[f"column{place}"] = forms.ChoiceField(
                label=label,
                required=False,
                choices=meanings,
                initial=column["meaning"],
                widget=forms.Select({"aria-label": label}),
            )

    def choices(self) -> list[forms.BoundField]:
        return [self[name] for name in _CHOICES if name in self.fields]

    def columns(self) -> list[tuple[dict[str, Any], forms.BoundField]]:
        return [(column, self[f"column{place}"]) for place, column in enumerate(self.layout["columns"])]

    def corrections(self) -> dict[str, Any]:
        changed = {name: self.cleaned_data[name] or None for name in self.changed_data if name in _CHOICES}
        if "sheet" in changed:
            return {"header_row": None, **changed}
        if "header_row" in changed:
            return changed
        mapping = {
            column["label"]: self.cleaned_data[field.name]
            for column, field in self.columns()
            if field.name in self.changed_data
        }
        return {**changed, "mapping": mapping}


class SubmitImportForm(ReasonsForm):
    revision = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: Any = None, files: Any = None, *, draft: Import) -> None:
        initial = {
            name: getattr(draft, name) for name in ("revision", "figures_changed", "reason", "on_clash")
        }
        # The two forms share a page, and each has a revision.
        super().__init__(data, files, initial=initial, auto_id="submit_%s")
        self.fields["reason"].help_text = _(
            "For rows that hold a gate or an alarm. It can also be given later."
        )
        if draft.evidence_name:
            kept = _("%(name)s is attached. Choose a file only to replace it.")
            self.fields["evidence"].help_text = kept % {"name": draft.evidence_name}
