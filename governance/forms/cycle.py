from django import forms
from django.utils.translation import gettext_lazy as _

from governance.models.cycle import LONGEST_NOTE
from orprogram.programs.forms.editing import EditForm


class StepForm(EditForm):
    reason = forms.CharField(
        label=_("Reason"),
        required=False,
        widget=forms.Textarea,
        help_text=_("Needed to do it again. Every member can read it."),
    )


class WatchForm(EditForm):
    note = forms.CharField(
        label=_("What is being done about it?"),
        required=False,
        max_length=LONGEST_NOTE,
        widget=forms.Textarea,
        help_text=_("Every member can read it, and the package prints it. Empty it to stop watching."),
    )


class FollowUpForm(forms.Form):
    note = forms.CharField(label=_("What was done?"), widget=forms.Textarea)
