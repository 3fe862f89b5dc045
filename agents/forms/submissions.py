from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from agents.forms.fields import evidence_field, reason_field
from agents.queries.clashes import SETTLING


class FindingFilter(forms.Form):
    kind = forms.ChoiceField(
        label=_("Kind"),
        required=False,
        choices=[
            ("", _("All")),
            ("defect", _("Defects")),
            ("alarm", _("Alarms")),
            ("warning", _("Warnings")),
        ],
    )

    def __init__(self, data: Any, findings: list[dict[str, Any]]) -> None:
        super().__init__(data)
        self.findings = findings
        rules = sorted({finding["rule"] for finding in findings})
        self.fields["rule"] = forms.ChoiceField(
            label=_("Rule"), required=False, choices=[("", _("All")), *((rule, rule) for rule in rules)]
        )

    def matching(self) -> list[dict[str, Any]]:
        if not self.is_valid():
            return []
        wanted = {name: value for name, value in self.cleaned_data.items() if value}
        return [each for each in self.findings if all(each[name] == wanted[name] for name in wanted)]


class EvidenceForm(forms.Form):
    reason = reason_field(_("Why these rows no longer block"))
    evidence = evidence_field()


class FiguresChangedForm(forms.Form):
    reason = reason_field(
        _("Why the figures have changed"),
        _("The same file is checked again, and its figures go for approval as a change to the facts."),
    )


class WithdrawForm(forms.Form):
    reason = reason_field(_("Why it is withdrawn"), _("Any alarm that it raised stays open."))


class ClashesForm(forms.Form):
    on_clash = forms.ChoiceField(label=_("What to do"), choices=SETTLING)
