from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from agents.actions.items import LONGEST_NOTE
from agents.items.kinds import State
from agents.items.steps import Act
from agents.queries.item_filters import Selection, Whose
from agents.queries.items import Items
from agents.readiness.plant import plant_of
from documents.forms.fields import UploadField
from documents.uploads import PHOTO_OR_DOCUMENT
from orprogram.programs.workstreams import Priority, Workstream


def _select(label: Any, choices: Any) -> forms.CharField:
    """Any text is taken, since `Selection` knows other spellings and says what it cannot use."""
    widget = forms.Select(choices=[("", _("All")), *choices])
    return forms.CharField(label=label, required=False, widget=widget)


class ItemFilters(forms.Form):
    q = forms.CharField(label=_("Search"), required=False, widget=forms.SearchInput)
    whose = forms.ChoiceField(label=_("Whose"), required=False, choices=[("", _("Anyone's")), *Whose.choices])

    def __init__(self, data: Any, items: Items) -> None:
        super().__init__(data)
        context = items.snapshot.context
        if areas := plant_of(context).areas.values():
            self.fields["area"] = _select(_("Area"), ((each.slug, each.name) for each in areas))
        if items.kind.type == "punch":
            named = (row.system for row in items.table if row.system)
            systems = sorted({*named, *filter(None, [data.get("system")])})
            self.fields["system"] = _select(_("System"), ((code, code) for code in systems))
            self.fields["category"] = _select(_("Category"), ((each, each) for each in items.kind.ranks))
        else:
            self.fields["priority"] = _select(_("Priority"), Priority.choices)
            self.fields["workstream"] = _select(_("Workstream"), Workstream.choices)

    def selection(self) -> Selection:
        self.is_valid()
        return Selection(**self.cleaned_data)


def state_in(data: Any) -> str:
    return data["state"] if data.get("state") in State.values else ""


class StepForm(forms.Form):
    photo = UploadField(label=_("Photo"), accept=("image/*",), required=False)
    evidence = UploadField(label=_("Evidence"), accept=PHOTO_OR_DOCUMENT, required=False)
    note = forms.CharField(
        label=_("Note"), required=False, max_length=LONGEST_NOTE, widget=forms.Textarea({"rows": 2})
    )

    def __init__(self, act: Act, data: Any = None, files: Any = None) -> None:
        super().__init__(data, files, auto_id=f"{act.value}_%s")
        self.fields["photo"].widget.attrs["capture"] = "environment"
        if act in (Act.RETURNED, Act.REOPENED):
            del self.fields["photo"], self.fields["evidence"]
            self.fields["note"].label, self.fields["note"].required = _("What is still to be done"), True

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if photo := given.pop("photo", None):
            if given.get("evidence"):
                self.add_error("evidence", _("Attach the photo or the file, not both."))
            given["evidence"] = photo
        return given
