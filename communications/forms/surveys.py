from secrets import token_hex
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from communications.actions.surveys import USUAL_LENGTH
from communications.adkar.answering import LONGEST_COMMENT
from communications.adkar.scores import SCALE, STATEMENTS, Element
from orprogram.programs.models import Program
from orprogram.work.forms.tasks import Prose


def groups_field(program: Program) -> forms.Field:
    return forms.ModelMultipleChoiceField(
        program.stakeholder_groups.all(),
        label=_("Stakeholder groups"),
        to_field_name="name",
        widget=forms.CheckboxSelectMultiple,
    )


class LastDayForm(forms.Form):
    last_day = forms.DateField(label=_("Last day"), help_text=_("The round closes itself after this day."))


class SurveyForm(LastDayForm):
    title = forms.CharField(label=_("Title"), max_length=150, help_text=_("Such as “Before commissioning”."))
    about = Prose(
        label=_("The change that it asks about"),
        max_length=1000,
        required=False,
        help_text=_("Shown above the statements, to anyone who has a link."),
    )
    field_order = ["title", "about", "last_day"]

    def __init__(self, data: Any, program: Program) -> None:
        last = program.surveys.last()
        initial = {
            "about": last.about if last else "",
            "last_day": program.today() + USUAL_LENGTH,
            "groups": program.stakeholder_groups.all(),
        }
        super().__init__(data, initial=initial)
        self.fields["groups"] = groups_field(program)


class AnswerForm(forms.Form):
    ticket = forms.CharField(widget=forms.HiddenInput, max_length=64)
    comment = Prose(
        label=_("Anything to add?"),
        required=False,
        max_length=LONGEST_COMMENT,
        help_text=_("The program's management reads this word for word, so leave out what would name you."),
    )

    def __init__(self, data: Any) -> None:
        super().__init__(data, initial={"ticket": token_hex(16)})
        for element, statement in STATEMENTS.items():
            self.fields[element] = forms.TypedChoiceField(
                label=statement,
                choices=list(SCALE.items()),
                coerce=int,
                widget=forms.RadioSelect,
                error_messages={"required": _("Choose one.")},
            )
        self.order_fields(Element.values)

    @property
    def answer(self) -> dict[str, Any]:
        given = self.cleaned_data
        scores = {element: given[element] for element in Element.values}
        return {"ticket": given["ticket"], "scores": scores, "comment": given["comment"]}
