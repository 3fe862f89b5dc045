from django import forms
from django.utils.translation import gettext_lazy as _

from governance.models.forecast import MOST_DAYS
from orprogram.programs.forms.editing import EditForm


class EstimateForm(EditForm):
    optimistic = forms.IntegerField(
        label=_("Optimistic"),
        help_text=_("Working days, if all goes well."),
        min_value=0,
        max_value=MOST_DAYS,
    )
    pessimistic = forms.IntegerField(
        label=_("Pessimistic"),
        help_text=_("Working days, if it goes badly."),
        min_value=0,
        max_value=MOST_DAYS,
    )
