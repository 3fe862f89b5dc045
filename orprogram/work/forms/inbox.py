from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from orprogram.programs import addresses
from orprogram.programs.models import Program
from orprogram.programs.workstreams import Priority


def _needs_action() -> forms.BooleanField:
    return forms.BooleanField(
        label=_("Needs action"),
        required=False,
        help_text=_("It stays at the top of their inbox, and is timed, until they acknowledge it."),
    )


class MessageForm(forms.Form):
    subject = forms.CharField(label=_("Subject"), max_length=300)
    body = forms.CharField(label=_("Message"), widget=forms.Textarea({"rows": 6}))
    requires_action = _needs_action()
    priority = forms.ChoiceField(label=_("Priority"), choices=Priority.choices, initial=Priority.MEDIUM)
    tags = forms.CharField(
        label=_("Tags"), required=False, max_length=300, help_text=_("Separate them with commas.")
    )

    def __init__(self, *args: Any, program: Program, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        known = list(addresses.correspondents(program).items())
        for name, label in (("to", _("To")), ("cc", _("Copy to"))):
            self.fields[name] = forms.MultipleChoiceField(
                label=label,
                choices=known,
                required=name == "to",
                widget=forms.CheckboxSelectMultiple({"class": "in-columns"}),
                error_messages={"required": _("Say who the message is for.")},
            )
        self.fields["task"] = forms.ModelChoiceField(
            program.tasks.all(),
            label=_("Task"),
            to_field_name="number",
            required=False,
            empty_label=_("None"),
        )
        self.order_fields(["to", "subject", "body", "requires_action", "priority", "task", "tags", "cc"])

    def clean_tags(self) -> list[str]:
        tags = (tag.strip() for tag in self.cleaned_data["tags"].split(","))
        return list(dict.fromkeys(filter(None, tags)))


class ReplyForm(forms.Form):
    body = forms.CharField(
        label=_("Reply"),
        widget=forms.Textarea({"rows": 4}),
        error_messages={"required": _("Write your reply.")},
    )
    requires_action = _needs_action()


class ResolveForm(forms.Form):
    resolution = forms.CharField(label=_("How was it resolved?"), widget=forms.Textarea({"rows": 4}))
