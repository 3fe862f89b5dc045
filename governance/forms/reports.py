from django import forms
from django.utils.translation import gettext_lazy as _

from orprogram.programs.forms.editing import EditForm


class CommentaryForm(EditForm):
    text = forms.CharField(label=_("Commentary"), required=False, widget=forms.Textarea({"rows": 8}))


class BrandingForm(forms.Form):
    file = forms.FileField(label=_("File"))
