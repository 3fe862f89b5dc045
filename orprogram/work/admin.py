from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import FilteredSelectMultiple
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from orprogram.programs.access import Permission
from orprogram.programs.admin_base import (
    BY_PROGRAM,
    ActionForm,
    ProgramAdmin,
    actor_of,
    lines,
    memberships_of,
)
from orprogram.programs.models import Actor, Gate, Role, User
from orprogram.programs.workstreams import Priority
from orprogram.work.actions.planning import EDITABLE, cancel_task, edit_task, reassign_task
from orprogram.work.models import Approval, Message, Task
from orprogram.work.queries.inbox import visible_messages


def _assignable(programs: Iterable[int]) -> QuerySet[User]:
    roles = [role for role in Role if role != Role.VIEWER]
    return User.objects.filter(
        is_active=True,
        memberships__program__in=programs,
        memberships__active=True,
        memberships__role__in=roles,
    ).distinct()


class TaskForm(ActionForm):
    depends_on = forms.ModelMultipleChoiceField(
        Task.objects.none(),
        label=_("Waits for"),
        required=False,
        widget=FilteredSelectMultiple(_("tasks"), is_stacked=False),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        task, fields = self.instance, dict[str, Any](self.fields)
        if "gate" not in fields:
            # It is only being viewed.
            return
        program = task.program
        fields["gate"].queryset = program.gates.all()
        fields["assignee"].queryset = User.objects.filter(
            Q(pk__in=_assignable([program.pk])) | Q(pk=task.assignee_id)
        )
        fields["assignee"].empty_label = gettext("The workstream's leads")
        fields["workstream"].choices = [(each.value, each.label) for each in program.workstreams]
        fields["depends_on"].queryset = program.tasks.exclude(pk=task.pk)
        self.initial["depends_on"] = list(task.upstream.all())
        for name in ("description", "notes"):
            fields[name].widget.attrs["rows"] = 3


@admin.register(Task)
class TaskAdmin(ProgramAdmin):
    changed_with = Permission.PLAN
    form = TaskForm
    list_display = ["number", "title", "workstream", "assignee", "gate_code", "status", "due_date", "program"]
    list_display_links = ["number", "title"]
    list_filter = [BY_PROGRAM, "status", "workstream", "gate__code", "priority", "on_critical_path"]
    list_select_related = ["program", "gate", "assignee"]
    search_fields = ["number", "title", "key"]
    fields = [
        *("program", "status", "due_date", "title", "description", "notes", "workstream", "assignee"),
        *("priority", "gate", "duration_days", "deadline"),
    ]
    form_fields = ("depends_on",)
    readonly_fields = ["program", "status", "due_date"]
    actions = ["reassign", "set_priority", "cancel"]

    @admin.display(description=_("gate"), ordering="gate__code")
    def gate_code(self, task: Task) -> str | None:
        return task.gate.code if task.gate else None

    def workstreams_of(self, row: Task | None) -> Iterable[str]:
        return [row.workstream] if row else []

    def write(self, request: HttpRequest, row: Task, form: ActionForm) -> Task:
        values, actor = form.cleaned_data, actor_of(request)
        seen = values["seen"]
        if edited := {name: values[name] for name in form.changed_data if name in (*EDITABLE, "depends_on")}:
            edit_task(row, actor=actor, seen=seen, **edited)
            # That edit is itself a change since the form was opened.
            seen = None
        if {"workstream", "assignee"} & set(form.changed_data):
            reassign_task(
                row, actor=actor, workstream=values["workstream"], assignee=values["assignee"], seen=seen
            )
        return row

    @admin.action(description=_("Reassign the selected tasks"), permissions=["change"])
    def reassign(self, request: HttpRequest, tasks: QuerySet[Task]) -> HttpResponse | None:
        def give(task: Task, actor: Actor, assignee: User | None) -> None:
            reassign_task(task, actor=actor, workstream=task.workstream, assignee=assignee)

        assignee = forms.ModelChoiceField(
            _assignable({task.program_id for task in tasks}),
            label=_("Assignee"),
            required=False,
            empty_label=_("The workstream's leads"),
        )
        return self.ask_for_each(request, tasks, gettext("Reassign tasks"), give, assignee=assignee)

    @admin.action(description=_("Set the priority of the selected tasks"), permissions=["change"])
    def set_priority(self, request: HttpRequest, tasks: QuerySet[Task]) -> HttpResponse | None:
        priority = forms.ChoiceField(label=_("Priority"), choices=Priority.choices)
        return self.ask_for_each(request, tasks, gettext("Set priority"), edit_task, priority=priority)

    @admin.action(description=_("Cancel the selected tasks"), permissions=["change"])
    def cancel(self, request: HttpRequest, tasks: QuerySet[Task]) -> HttpResponse | None:
        reason = forms.CharField(label=_("Reason"), widget=forms.TextInput({"class": "vTextField"}))
        return self.ask_for_each(request, tasks, gettext("Cancel tasks"), cancel_task, reason=reason)


@admin.register(Gate)
class GateAdmin(ProgramAdmin):
    list_display = ["code", "name", "target_date", "passed_on", "program"]
    list_display_links = ["code", "name"]
    list_filter = [BY_PROGRAM]
    ordering = ["program", "code"]
    fields = ["program", "passed_on", "target_date", "moving"]

    @admin.display(description=_("moving it"))
    def moving(self, gate: Gate) -> str:
        if gate.passed_on:
            return gettext("It has been passed, so its date stands.")
        url = reverse("gate-move", args=[gate.program.code, gate.code])
        return format_html('<a href="{}">{}</a>', url, gettext("Preview another date"))


@admin.register(Approval)
class ApprovalAdmin(ProgramAdmin):
    list_display = ["number", "title", "state", "requested_by", "requested_at", "program"]
    list_display_links = ["number", "title"]
    list_filter = [BY_PROGRAM, "state", "kind"]
    list_select_related = ["program", "requested_by__user", "requested_by__on_behalf_of"]
    search_fields = ["number", "title", "subject"]
    fields = [
        *("program", "subject", "summary", "state", "requested_by", "requested_at", "signatures"),
        *("closed_at", "closing_note"),
    ]

    @admin.display(description=_("signatures"))
    def signatures(self, approval: Approval) -> str:
        def line(signer: Any) -> str:
            if not signer.has_signed:
                return gettext("%(seat)s: not signed") % {"seat": signer}
            wording = (
                gettext("Approved by %(who)s")
                if signer.signature.approves
                else gettext("Rejected by %(who)s")
            )
            return wording % {"who": signer.signature}

        return lines(map(line, approval.signers.all()))


@admin.register(Message)
class MessageAdmin(ProgramAdmin):
    list_display = ["number", "subject", "sender", "sent_at", "acknowledged_at", "program"]
    list_display_links = ["number", "subject"]
    list_filter = [BY_PROGRAM, "priority"]
    list_select_related = ["program", "sender__user", "sender__on_behalf_of"]
    search_fields = ["number", "subject", "body"]
    fields = ["program", "sender", "to", "sent_at", "priority", "task", "body", "due_at", "acknowledged_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Message]:
        own = (Q(pk__in=visible_messages(each).values("pk")) for each in memberships_of(request))
        return super().get_queryset(request).filter(reduce(or_, own, Q()))

    @admin.display(description=_("to"))
    def to(self, message: Message) -> str:
        return lines(message.recipients.all())
