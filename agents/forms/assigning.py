"""The two steps of assigning in plain words: the request, then the choice to confirm or correct."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.core import signing
from django.utils.translation import gettext_lazy as _

from agents.actions.assigning import LONGEST_REQUEST, Order
from agents.routing.choices import GENERAL, Choice, Routing, choices_of, every_choice, find_choice
from orprogram.errors import Unreadable
from orprogram.programs.access import Permission, allows
from orprogram.programs.models import Membership
from orprogram.programs.workstreams import Workstream
from orprogram.work.forms.tasks import Prose


def plannable(membership: Membership) -> list[Workstream]:
    return [each for each in membership.program.workstreams if allows(membership, Permission.PLAN, each)]


def _signer(membership: Membership) -> signing.Signer:
    return signing.Signer(salt=f"routing:{membership.pk}")


def seal(routing: Routing, membership: Membership) -> str:
    """The page carries the routing, so that the model is asked once and the audit log says who chose."""
    keys = {name: [each.key for each in getattr(routing, name)] for name in ("chosen", "runners_up")}
    return _signer(membership).sign_object(asdict(routing) | keys)


def unseal(text: str, membership: Membership) -> Routing:
    try:
        fields = _signer(membership).unsign_object(text)
    except signing.BadSignature as error:
        raise Unreadable(_("This form cannot be read. Begin again.")) from error
    choices = {name: tuple(map(find_choice, fields[name])) for name in ("chosen", "runners_up")}
    return Routing(**fields | choices)


class _OrderForm(forms.Form):
    request = Prose(
        label=_("What is to be done?"),
        max_length=LONGEST_REQUEST,
        help_text=_("For example: Write a procedure for unloading acid trucks. The first line is the title."),
        error_messages={"required": _("Say what is to be done.")},
    )
    due = forms.DateField(label=_("Finish by"), required=False)

    def __init__(self, *args: Any, membership: Membership, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["gate"] = forms.ModelChoiceField(
            membership.program.gates.filter(passed_on=None),
            label=_("Gate"),
            to_field_name="code",
            required=False,
            empty_label=_("The next, unless a day is given"),
        )

    def order(self) -> Order:
        given = self.cleaned_data
        return Order(given["request"], given.get("agents", ()), given["gate"], given["due"])


class RequestForm(_OrderForm):
    def __init__(self, *args: Any, membership: Membership, **kwargs: Any) -> None:
        super().__init__(*args, membership=membership, **kwargs)
        self.fields["agents"] = forms.TypedMultipleChoiceField(
            label=_("Agents"),
            choices=[(each.value, each.label) for each in plannable(membership)],
            coerce=Workstream,
            required=False,
            widget=forms.CheckboxSelectMultiple({"class": "in-columns"}),
            help_text=_(
                "Tick none to let the orchestrator choose. Several each write a part of one document."
            ),
        )
        self.order_fields(["request", "agents", "gate", "due"])


def _by_group(workstreams: list[Workstream]) -> list[tuple[str, Any]]:
    groups: dict[str, list[tuple[str, str]]] = {}
    for each in choices_of(workstreams):
        groups.setdefault(f"{each.workstream.label}: {each.group.title}", []).append((each.key, str(each)))
    return [("", str(_("Choose"))), *groups.items()]


class ChoiceForm(_OrderForm):
    sealed = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, *args: Any, membership: Membership, routing: Routing, **kwargs: Any) -> None:
        super().__init__(*args, membership=membership, **kwargs)
        self.routing = routing
        self.names = [f"choice{place}" for place in range(len(routing.chosen))]
        for name, choice in zip(self.names, routing.chosen, strict=True):
            self.fields[name] = self._part(choice) if routing.is_joint else self._whole(membership, choice)
        self.order_fields([*self.names, "request", "gate", "due"])

    def _whole(self, membership: Membership, choice: Choice) -> forms.Field:
        return forms.ChoiceField(
            label=_("Who does it, and what they deliver"),
            choices=_by_group(plannable(membership)),
            initial=choice.key,
            help_text=_("Change it if the choice is wrong."),
        )

    def _part(self, choice: Choice) -> forms.Field:
        """A contribution has one type, so only its skill group can be changed."""
        own = {each.skill_group: each for each in choices_of([choice.workstream]) if each.type == GENERAL}
        return forms.ChoiceField(
            label=_("Skill group of %(workstream)s") % {"workstream": choice.workstream.label},
            choices=[(each.key, each.group.title) for each in (own | {choice.skill_group: choice}).values()],
            initial=choice.key,
        )

    def corrected(self) -> Routing:
        return self.routing.corrected(tuple(every_choice()[self.cleaned_data[name]] for name in self.names))
