import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from communications.actions.waves import USUAL_CHECKS
from communications.adkar.tracking import Direction
from communications.forms.surveys import groups_field
from communications.models.adoption import Indicator, Milestone, Wave
from orprogram.programs.forms.editing import EditForm
from orprogram.programs.forms.fields import worker_field
from orprogram.programs.models import Program
from orprogram.work.forms.tasks import Prose


def _amount(label: Any) -> forms.Field:
    return forms.DecimalField(label=label, max_digits=14, decimal_places=2)


class _WaveFields(forms.Form):
    title = forms.CharField(
        label=_("What is adopted"),
        max_length=150,
        help_text=_("A process or a system, by its everyday name."),
    )
    description = Prose(label=_("Description"), required=False)
    starts_on = forms.DateField(label=_("Preparation starts"))
    go_live_on = forms.DateField(label=_("Go-live"))

    def add_people(self, program: Program) -> None:
        owner: Any = worker_field(_("Owner"), program)
        owner.required, owner.empty_label = True, "—"
        self.fields |= {"groups": groups_field(program), "owner": owner}
        self.order_fields(["title", "description", "groups", "owner"])


class WaveForm(_WaveFields):
    checks = forms.CharField(
        label=_("Reinforcement checks"),
        initial=", ".join(map(str, USUAL_CHECKS)),
        max_length=100,
        help_text=_("Days after go-live."),
    )

    def __init__(self, data: Any, program: Program) -> None:
        super().__init__(data, initial={"starts_on": program.today()})
        self.add_people(program)

    def clean_checks(self) -> list[int]:
        if not re.fullmatch(r"[0-9]+([,\s]+[0-9]+)*", text := self.cleaned_data["checks"]):
            raise forms.ValidationError(_("Give whole days, such as 30, 60, 90."))
        return [int(each) for each in re.findall("[0-9]+", text)]


class WaveEditForm(_WaveFields, EditForm):
    def __init__(self, data: Any, of: Wave) -> None:
        initial = {name: getattr(of, name) for name in (*_WaveFields.base_fields, "owner")}
        super().__init__(data, program=of.program, initial=initial | {"groups": of.groups.all()})
        self.add_people(of.program)
        if of.live_on:
            del self.fields["go_live_on"]
        else:
            self.fields["go_live_on"].help_text = _("Its open milestones and checks move with it.")


class MilestoneForm(forms.Form):
    title = forms.CharField(label=_("Milestone"), max_length=300, help_text=_("Such as “All crews trained”."))
    due_on = forms.DateField(label=_("Due"))


class CompletionForm(forms.Form):
    live_on = forms.DateField(label=_("It went live on"), help_text=_("The checks are dated from this day."))
    outcome = forms.ChoiceField(
        label=_("Is the new way still followed?"), choices=Milestone.Outcome, widget=forms.RadioSelect
    )
    note = Prose(label=_("Note"), required=False)
    action = forms.CharField(
        label=_("Corrective action"),
        max_length=300,
        required=False,
        help_text=_("Needed if it has slipped. It becomes a task of the wave's owner."),
    )

    def __init__(self, data: Any, of: Milestone) -> None:
        super().__init__(data, initial={"live_on": of.program.today()})
        if of.kind != of.Kind.GO_LIVE:
            del self.fields["live_on"]
        if of.kind == of.Kind.CHECK:
            self.fields["note"] = Prose(label=_("What you found"))
        else:
            del self.fields["outcome"], self.fields["action"]


class IndicatorForm(forms.Form):
    name = forms.CharField(label=_("What is measured"), max_length=150)
    unit = forms.CharField(label=_("Unit"), max_length=20, required=False)
    baseline = _amount(_("Baseline"))
    target = _amount(_("Target"))
    direction = forms.ChoiceField(
        label=_("Direction"),
        choices=[("", _("From the baseline toward the target")), *Direction.choices],
        required=False,
    )
    days = forms.IntegerField(
        label=_("Days after go-live to reach the target"),
        initial=90,
        min_value=0,
        help_text=_("0 for what must be reached by go-live, such as training."),
    )


class IndicatorEditForm(IndicatorForm, EditForm):
    def __init__(self, data: Any, of: Indicator) -> None:
        initial = {name: getattr(of, name) for name in IndicatorForm.base_fields}
        super().__init__(data, program=of.program, initial=initial)


class ReadingForm(forms.Form):
    value = _amount(_("Value"))
    day = forms.DateField(label=_("Day"), help_text=_("A second reading for one day corrects the first."))
    note = forms.CharField(label=_("Note"), max_length=300, required=False)
