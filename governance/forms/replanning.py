"""Changes to the plan. Each form is sent once for its preview, and again to make or propose the change."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from django import forms
from django.db.models import F
from django.utils.translation import gettext_lazy as _

from governance.planning.changes import GateDates, LinkedDates, NewWork, ScopeChange, Terms
from governance.queries.scope import why_it_cannot_take_in, why_it_stays
from orprogram.programs.forms import EditForm
from orprogram.programs.models import Gate, Program
from orprogram.programs.workstreams import SPECIALISTS, Workstream
from orprogram.work import task_types
from orprogram.work.forms.tasks import Prose
from orprogram.work.models import Task

MOST_NEW_TASKS = 20


class Reason(Prose):
    def __init__(self, label: Any) -> None:
        super().__init__(label=label, help_text=_("It can wait until you have seen the impact."))

    def validate(self, value: Any) -> None:
        """A preview needs none, and the action asks for it otherwise."""


class ChangeForm(forms.Form):
    def terms(self) -> Terms:
        raise NotImplementedError


class MoveForm(ChangeForm, EditForm):
    target_date = forms.DateField(label=_("New date"))
    with_later = forms.BooleanField(label=_("Move the later gates by as many working days"), required=False)
    reason = Reason(_("Why does it move?"))

    def __init__(self, *args: Any, gate: Gate) -> None:
        super().__init__(*args, program=gate.program, initial={"target_date": gate.target_date})
        self.gate = gate
        if not gate.program.gates.filter(code__gt=gate.code).exists():
            del self.fields["with_later"]

    def terms(self) -> Terms:
        given = self.cleaned_data
        with_later = given.get("with_later", False)
        return GateDates(gate=self.gate.code, target_date=given["target_date"], with_later=with_later)


class LinkedDatesForm(ChangeForm):
    schedule = forms.CharField(widget=forms.HiddenInput, required=False)
    target = forms.MultipleChoiceField(
        label=_("Date"),
        widget=forms.MultipleHiddenInput,
        required=False,
        error_messages={"invalid_choice": _("%(value)s no longer follows a milestone.")},
    )

    def __init__(self, *args: Any, program: Program) -> None:
        super().__init__(*args)
        linked = program.milestone_links.values_list("target", "target")
        self.fields["target"].choices = list(linked)  # type: ignore[attr-defined]

    def terms(self) -> Terms:
        return LinkedDates(schedule=self.cleaned_data["schedule"], only=self.cleaned_data["target"])


def _ticks(label: Any, choices: Any, help_text: Any = "") -> forms.Field:
    return forms.MultipleChoiceField(
        label=label, choices=choices, required=False, help_text=help_text, widget=forms.CheckboxSelectMultiple
    )


def _by_gate(tasks: Iterable[Task]) -> list[tuple[Any, list[tuple[str, str]]]]:
    return [
        (str(gate or _("No gate")), [(task.number, str(task)) for task in own])
        for gate, own in groupby(tasks, lambda task: task.gate)
    ]


class NewWorkForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=300)
    description = Prose(label=_("Description"), required=False)
    workstream = forms.ChoiceField(label=_("Workstream"), choices=[("", "—"), *Workstream.choices])
    type = forms.ChoiceField(label=_("What it delivers"), choices=task_types.choices, initial="document")
    duration_days = forms.IntegerField(label=_("Working days"), min_value=0, max_value=5000, initial=5)
    gate_deliverable = forms.BooleanField(label=_("The gate requires it"), required=False)

    def __init__(self, *args: Any, gates: list[Gate], tasks: list[Task], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        ahead = [("", "—"), *((gate.code, str(gate)) for gate in gates)]
        self.fields["gate"] = forms.ChoiceField(label=_("Gate"), choices=ahead)
        self.fields["depends_on"] = _ticks(_("Waits for"), _by_gate(tasks))
        self.fields["needed_by"] = _ticks(
            _("Needed by"),
            _by_gate(task for task in tasks if not why_it_cannot_take_in(task)),
            _("Open tasks will wait for it. Accepted deliverables turn stale."),
        )


class ScopeForm(ChangeForm):
    reason = Reason(_("Why does the scope change?"))

    def __init__(self, data: Any, *, program: Program) -> None:
        super().__init__(data)
        found = (
            program.tasks.exclude(status=Task.Status.CANCELLED).select_related("gate").defer("input_package")
        )
        tasks = list(found.order_by(F("gate__code").asc(nulls_last=True), "pk"))
        present = [(each.value, each.label) for each in SPECIALISTS if each in program.scope]
        absent = [(each.value, each.label) for each in SPECIALISTS if each not in program.scope]
        self.fields["add"] = _ticks(_("Add workstreams"), absent, _("Their tasks are planned as at set-up."))
        self.fields["remove"] = _ticks(
            _("Remove workstreams"), present, _("Their open tasks are cancelled. Accepted work stays.")
        )
        self.fields["remove_tasks"] = _ticks(
            _("Remove tasks"), _by_gate(task for task in tasks if not why_it_stays(task))
        )
        self._offered = {"gates": list(program.gates.filter(passed_on=None)), "tasks": tasks}
        self.work = self._formset(data if data and "work-TOTAL_FORMS" in data else None)

    def _formset(self, data: Any) -> Any:
        formset = forms.formset_factory(
            NewWorkForm,
            can_delete=True,
            max_num=MOST_NEW_TASKS,
            absolute_max=MOST_NEW_TASKS,
            validate_max=True,
        )
        return formset(data, prefix="work", form_kwargs=self._offered)

    def clean(self) -> None:
        if self.work.is_bound and not self.work.is_valid():
            raise forms.ValidationError([_("Check the tasks to add."), *self.work.non_form_errors()])

    @property
    def work_forms(self) -> list[forms.Form]:
        """Those that were filled in, and an empty one for the next."""
        rows = list(self.work)
        if len(rows) < MOST_NEW_TASKS and (not rows or (rows[-1].is_bound and rows[-1].has_changed())):
            prefix = self.work.add_prefix(len(rows))
            rows.append(NewWorkForm(prefix=prefix, **self._offered))  # type: ignore[arg-type]
        return rows

    def terms(self) -> Terms:
        given = self.cleaned_data
        filled = [
            each for each in self.work if each.is_bound and each.has_changed() and not each["DELETE"].value()
        ]
        return ScopeChange(
            add=given["add"],
            remove=given["remove"],
            remove_tasks=given["remove_tasks"],
            add_tasks=tuple(NewWork(**each.cleaned_data) for each in filled),
        )
