from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from governance.kpis.limits import has_no_amber
from governance.kpis.metrics import Metric, Perspective
from governance.kpis.results import place_name
from governance.models.kpis import Kpi
from orprogram.programs.forms.editing import EditForm
from orprogram.programs.models import Program


def _figure(label: Any, **options: Any) -> forms.DecimalField:
    return forms.DecimalField(label=label, widget=forms.NumberInput({"step": "any"}), **options)


_LIMIT_HELP = _("Red beyond this, and amber between it and the target.")


class TargetForm(EditForm):
    target = _figure(_("Target"))
    limit = _figure(_("Red limit"), help_text=_LIMIT_HELP)

    def __init__(self, *args: Any, metric: Metric, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if has_no_amber(metric):
            del self.fields["limit"]


class KpiForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=120)
    key = forms.CharField(
        label=_("Key"),
        required=False,
        help_text=_("Its name in commands. Made from the title if left blank."),
    )
    perspective = forms.ChoiceField(label=_("Perspective"), choices=Perspective.choices)
    method = forms.CharField(
        label=_("How it is measured"), required=False, widget=forms.Textarea({"rows": 2})
    )
    unit = forms.CharField(label=_("Unit"), required=False, help_text=_("Such as % or days."))
    better = forms.ChoiceField(label=_("Which is better"), choices=Kpi.Better.choices)
    target = _figure(_("Target"))
    limit = _figure(_("Red limit"), help_text=_LIMIT_HELP)
    workstream = forms.ChoiceField(
        label=_("Kept by"),
        required=False,
        help_text=_(
            "A workstream's KPI has one figure, which its lead enters and the program's card repeats."
        ),
    )

    def __init__(self, *args: Any, program: Program, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["workstream"].choices = [  # type: ignore[attr-defined]
            ("", _("The program and each workstream, separately")),
            *((each.value, each.label) for each in program.workstreams),
        ]


class ReadingForm(forms.Form):
    workstream = forms.ChoiceField(label=_("Of"), required=False)
    value = _figure(_("Value"))
    day = forms.DateField(label=_("Day"))
    note = forms.CharField(label=_("Note"), required=False, help_text=_("Where the figure comes from."))

    def __init__(self, *args: Any, places: Iterable[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = [(each, place_name(each)) for each in places]
        self.fields["workstream"].choices = choices  # type: ignore[attr-defined]


class ClosingForm(forms.Form):
    note = forms.CharField(label=_("What was done"), max_length=2000, widget=forms.Textarea({"rows": 4}))
