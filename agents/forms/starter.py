from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from agents.queries.starter import Lack


def _label(lack: Lack) -> str:
    some = ngettext("%(area)s: %(count)d item to add", "%(area)s: %(count)d items to add", lack.missing)
    return (some if lack.missing else _("%(area)s: has them all")) % {
        "area": lack.area,
        "count": lack.missing,
    }


class StarterForm(forms.Form):
    def __init__(self, *args: Any, lacks: Sequence[Lack], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["areas"] = forms.MultipleChoiceField(
            label=_("Areas"),
            choices=[(each.slug, _label(each)) for each in lacks],
            initial=[each.slug for each in lacks if each.missing],
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": _("Tick at least one area.")},
        )
