"""The forms in which a task's deliverable is written, uploaded or compiled."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from agents.deliverables.compiling import Question
from agents.deliverables.types import deliverable_type
from agents.queries.production import DOCUMENT, FACT, changed_since_release, facts_of
from agents.queries.snapshot import Snapshot
from documents.forms.fields import LinesField, UploadField
from documents.uploads import PROSE
from orprogram.facts.models import Fact
from orprogram.facts.queries import visible_facts
from orprogram.facts.values import spec_for
from orprogram.programs.access import Permission, allows
from orprogram.programs.models import Membership
from orprogram.work.models import Task


def last_entries(task: Task, name: str) -> dict[str, Any]:
    """What was typed for the last attempt that has this entry."""
    entries = task.submissions.filter(entries__has_key=name).values_list("entries", flat=True)
    return entries.first() or {}


def _checkboxes(label: Any, choices: Any, initial: Any = (), help_text: Any = "") -> forms.Field:
    return forms.MultipleChoiceField(
        label=label,
        help_text=help_text,
        choices=choices,
        initial=list(initial),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )


def _fact_choice(key: str, fact: Fact | None) -> tuple[str, str]:
    if fact is None:
        return key, _("%(fact)s: no value yet") % {"fact": spec_for(key).label}
    return key, f"{fact.label}: {fact.shown}"


class FactsForm(forms.Form):
    """The values that were shown come back with it, so the gateway catches one that changed meanwhile."""

    shown = forms.JSONField(label=_("Values shown"), widget=forms.HiddenInput, required=False)

    documents = LinesField(
        _("Documents that it rests on"),
        _("One number on each line. If one of them gets a new revision, the deliverable is marked stale."),
        rows=3,
    )

    def __init__(self, *args: Any, task: Task, membership: Membership) -> None:
        super().__init__(*args)
        known = {fact.key: fact for fact in visible_facts(membership) if fact.current}
        last = task.submissions.values_list("basis", flat=True).first()
        self.fields["documents"].initial = list(last.get(DOCUMENT, ())) if last else []
        keys = list(dict.fromkeys((*facts_of(task), *(last[FACT] if last else ()))))
        sees_all = allows(membership, Permission.SEE_CONFIDENTIAL)
        # The deliverable rests on these too, though its author may not see them.
        self.unseen = [key for key in keys if spec_for(key).confidential and not sees_all]
        self.preselected = [key for key in keys if key not in self.unseen]
        self.fields["shown"].initial = {key: fact.current.text for key, fact in known.items() if fact.current}
        self.fields["facts"] = _checkboxes(
            _("Facts that it rests on"),
            [_fact_choice(key, known.get(key)) for key in self.preselected],
            self.preselected,
            _("Use these values. If one of them changes later, the deliverable is marked stale."),
        )
        self.fields["more_facts"] = _checkboxes(
            _("Other facts that it uses"), [_fact_choice(key, known[key]) for key in known if key not in keys]
        )
        changes = [
            _("%(fact)s from %(old)s to %(new)s")
            % {"fact": known[key].label, "old": then, "new": known[key].shown}
            for key, then in changed_since_release(task, Snapshot(task.program)).items()
            if key in known
        ]
        if changes:
            self.fields["updated"] = forms.BooleanField(
                label=_("It uses the new values"),
                help_text=_("Changed since this task was assigned: %(changes)s.")
                % {"changes": "; ".join(changes)},
                error_messages={
                    "required": _("Check the deliverable against the new values, and tick this.")
                },
            )

    def clean_shown(self) -> dict[str, str]:
        shown = self.cleaned_data["shown"] or {}
        if not isinstance(shown, dict) or not all(isinstance(text, str) for text in shown.values()):
            raise forms.ValidationError(_("The form is damaged. Copy your text and open the page again."))
        return shown

    def stated_facts(self) -> dict[str, object]:
        data = self.cleaned_data
        chosen = {key: data["shown"].get(key) for key in (*data["facts"], *data["more_facts"])}
        return chosen | dict.fromkeys(self.unseen)


class UploadForm(FactsForm):
    file = UploadField(label=_("Document"), help_text=_("A PDF or DOCX file."), accept=PROSE)

    def own_fields(self) -> list[forms.BoundField]:
        return [self["file"]]


class WritingForm(FactsForm):
    def __init__(self, *args: Any, task: Task, membership: Membership) -> None:
        super().__init__(*args, task=task, membership=membership)
        kind, last = deliverable_type(task.type), last_entries(task, "sections")
        self.outline = {f"section{place}": heading for place, heading in enumerate(kind.outline, 1)}
        for name, heading in self.outline.items():
            self.fields[name] = forms.CharField(
                label=heading.title,
                help_text=heading.guidance,
                required=heading.required,
                initial=last.get("sections", {}).get(heading.title, ""),
                widget=forms.Textarea({"rows": 6}),
                error_messages={"required": _("Write this section.")},
            )
        modes = task.program.failure_modes.all() if kind.failure_modes else []
        self.pairs = {str(mode): (mode.mechanism, mode.cause) for mode in modes}
        if self.pairs:
            self.fields["failure_modes"] = _checkboxes(
                _("Failure modes that it addresses"),
                [(name, name) for name in self.pairs],
                [name for name, pair in self.pairs.items() if list(pair) in last.get("failure_modes", [])],
                _("The approved pairs of mechanism and cause, from the FM table."),
            )

    def own_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.outline]

    def sections(self) -> dict[str, str]:
        return {heading.title: self.cleaned_data[name] for name, heading in self.outline.items()}

    def chosen_pairs(self) -> list[tuple[str, str]]:
        return [self.pairs[name] for name in self.cleaned_data.get("failure_modes", [])]


def _widget(question: Question) -> forms.Widget:
    match question.kind:
        case "long_text":
            return forms.Textarea({"rows": 5})
        case "integer":
            return forms.NumberInput({"min": 0})
        case "month":
            return forms.TextInput({"type": "month", "placeholder": _("YYYY-MM")})
        case "choice":
            return forms.RadioSelect(choices=question.choices)
    return forms.TextInput()


class AnswersForm(forms.Form):
    """The compiler checks the answers itself."""

    def __init__(self, data: Any, *, task: Task, questions: Sequence[Question]) -> None:
        super().__init__(data, initial=last_entries(task, "answers").get("answers", {}))
        for question in questions:
            self.fields[question.name] = forms.CharField(
                label=question.label, help_text=question.help, widget=_widget(question)
            )
