from collections.abc import Iterable, Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from governance.models.portfolio import NOTE_LENGTH, End
from orprogram.programs.models import Program
from orprogram.work.models import Task


def _open_ends(program: Program) -> Iterator[tuple[str, str]]:
    tasks = program.tasks.exclude(status__in=Task.CLOSED).only("program", "number", "title")
    ends: list[End] = [*program.gates.filter(passed_on=None), *tasks]
    return ((each.reference, str(each)) for each in ends)


def _choice(label: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, error_messages={"invalid_choice": _("Choose one from the list.")})


class DependencyForm(forms.Form):
    waiting = _choice(_("This gate or task"))
    awaited = _choice(_("Waits for"))
    note = forms.CharField(
        label=_("Note"),
        help_text=_("Why it waits. Only members of both programs see it."),
        widget=forms.Textarea({"rows": 3}),
        max_length=NOTE_LENGTH,
        required=False,
    )

    def __init__(self, *args: Any, program: Program, others: Iterable[Program]) -> None:
        super().__init__(*args)
        elsewhere = [
            (each.name, [(f"{each.code}:{key}", f"{each.code} {title}") for key, title in _open_ends(each)])
            for each in others
        ]
        for name, choices in (("waiting", _open_ends(program)), ("awaited", elsewhere)):
            self.fields[name].choices = [("", "—"), *choices]  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if "awaited" in values:
            values["on_program"], _colon, values["awaited"] = values["awaited"].rpartition(":")
        return values
