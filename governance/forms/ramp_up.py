from datetime import date
from typing import Any

from django import forms
from django.forms.models import model_to_dict
from django.utils import dateformat
from django.utils.translation import gettext_lazy as _

from governance.models.ramp_up import MonthlyOutput, RampUp
from governance.queries.ramp_up import from_facts, months_to_record
from governance.ramp_up.curves import Series
from governance.ramp_up.design import Per, month_in
from orprogram.errors import Unreadable
from orprogram.programs.forms.editing import EditForm
from orprogram.programs.models import Program


class Amount(forms.DecimalField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_digits=15, decimal_places=3, **options)

    def prepare_value(self, value: Any) -> Any:
        return f"{value.normalize():f}" if hasattr(value, "normalize") else value


class MonthField(forms.CharField):
    widget = forms.TextInput({"type": "month", "placeholder": "2027-08"})

    def prepare_value(self, value: Any) -> Any:
        return f"{value:%Y-%m}" if isinstance(value, date) else value

    def clean(self, value: Any) -> Any:
        try:
            return month_in(super().clean(value))
        except Unreadable as error:
            raise forms.ValidationError(error.message) from error


class ViewForm(forms.Form):
    series = forms.TypedChoiceField(choices=Series, coerce=int, empty_value=None, required=False)
    money = forms.BooleanField(required=False)


class RampUpForm(EditForm):
    series = forms.TypedChoiceField(
        label=_("The series to expect"),
        choices=Series,
        coerce=int,
        widget=forms.RadioSelect,
        help_text=_("Weigh how new the process is, how well it was piloted, and the gaps below."),
    )
    design_output = Amount(label=_("Design output"))
    unit = forms.CharField(
        label=_("Unit"), max_length=20, help_text=_("Such as t. A change converts no recorded output.")
    )
    per = forms.ChoiceField(label=_("Period"), choices=[("", "—"), *Per.choices])
    start_month = MonthField(label=_("First month of production"))
    plan_series = forms.TypedChoiceField(
        label=_("The plan to compare with"),
        choices=[("", _("Our own, given below")), *Series.choices],
        coerce=int,
        empty_value=None,
        required=False,
    )
    plan_curve = forms.CharField(
        label=_("Our own plan"),
        max_length=400,
        required=False,
        help_text=_(
            "The months to design output, as in 18, or months with percentages: 6:60, 12:90, 18:100."
        ),
    )
    margin = Amount(
        label=_("Margin for each unit"),
        required=False,
        help_text=_("Price less variable cost. Contributors and viewers never see it."),
    )
    currency = forms.CharField(label=_("Currency"), max_length=3, required=False, help_text=_("Such as USD."))

    def __init__(self, data: Any, program: Program, of: RampUp | None, **initial: Any) -> None:
        saved = model_to_dict(of) if of else from_facts(program)
        super().__init__(data, program=program, initial=saved | initial)

    def clean_plan_curve(self) -> str:
        """Picking a series is enough: nobody must empty this as well."""
        text = self.cleaned_data["plan_curve"]
        return "" if self.cleaned_data.get("plan_series") and text == self.initial.get("plan_curve") else text


class OutputForm(EditForm):
    month = forms.Field()
    output = Amount()
    note = forms.CharField(label=_("Note"), max_length=300, required=False)

    def __init__(self, data: Any, of: RampUp, correcting: MonthlyOutput | None) -> None:
        super().__init__(data, program=of.program, initial={"output": correcting and correcting.output})
        months = [correcting.month] if correcting else months_to_record(of)
        choices = [(each.isoformat(), dateformat.format(each, "F Y")) for each in months]
        self.fields["month"] = forms.TypedChoiceField(
            label=_("Month"), choices=choices, coerce=date.fromisoformat
        )
        self.fields["output"].label = _("Output (%(unit)s)") % {"unit": of.unit}
        if correcting:
            self.fields["note"] = forms.CharField(label=_("Why it is corrected"), max_length=300)


class RemovalForm(forms.Form):
    reason = forms.CharField(label=_("Why it is removed"), max_length=300)
