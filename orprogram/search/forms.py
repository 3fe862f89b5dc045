from django import forms
from django.utils.translation import gettext_lazy as _

from orprogram.search.queries import LONGEST_QUERY


class QueryForm(forms.Form):
    q = forms.CharField(
        label=_("Words, a tag or a number"),
        required=False,
        max_length=LONGEST_QUERY,
        widget=forms.SearchInput,
    )


class SearchForm(QueryForm):
    kind = forms.CharField(required=False, widget=forms.HiddenInput)


class OpenedForm(forms.Form):
    search = forms.IntegerField(min_value=1, max_value=2**62)
