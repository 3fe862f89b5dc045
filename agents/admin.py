from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from agents.actions.aliases import remove_alias
from agents.actions.failure_modes import add_failure_mode, edit_failure_mode, remove_failure_mode
from agents.models import (
    ApprovedFailureMode,
    Attempt,
    Canary,
    Conflict,
    FailureModeAlias,
    Monitoring,
    Pause,
    Register,
    Run,
    Submission,
)
from agents.queries.aliases import applies
from agents.queries.submissions import findings_for, may_open
from orprogram.programs.access import Permission
from orprogram.programs.admin_base import (
    BY_PROGRAM,
    ActionForm,
    ProgramAdmin,
    actor_of,
    lines,
    memberships_of,
    program_field,
    program_ids,
)
from orprogram.programs.workstreams import Workstream

FINDINGS_SHOWN = 200


@admin.register(ApprovedFailureMode)
class FailureModeAdmin(ProgramAdmin):
    changed_with = Permission.SUBMIT
    list_display = ["code", "mechanism", "cause", "iso_14224", "program"]
    list_display_links = ["code", "mechanism"]
    list_filter = [BY_PROGRAM, "mechanism"]
    search_fields = ["code", "mechanism", "cause", "iso_14224"]
    fields = ["program", "code", "mechanism", "cause", "iso_14224"]

    def workstreams_of(self, row: Any) -> Iterable[str]:
        return [Workstream.ASSET_MANAGEMENT]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_change_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_change_permission(request, obj)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return ["program"] if obj else []

    def formfield_for_dbfield(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        if db_field.name == "program":
            return program_field(request, Permission.SUBMIT, Workstream.ASSET_MANAGEMENT)
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def write(self, request: HttpRequest, row: ApprovedFailureMode | None, form: ActionForm) -> Any:
        if row:
            return edit_failure_mode(row, actor=actor_of(request), **form.cleaned_data)
        values = {name: value for name, value in form.cleaned_data.items() if name != "seen"}
        return add_failure_mode(actor=actor_of(request), **values)

    def delete_model(self, request: HttpRequest, obj: ApprovedFailureMode) -> None:
        remove_failure_mode(obj, actor=actor_of(request))

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[ApprovedFailureMode]) -> None:
        # In the programs' order, so that two of these cannot each hold the lock that the other needs.
        for mode in queryset.order_by("program_id", "pk"):
            self.delete_model(request, mode)


@admin.register(FailureModeAlias)
class AliasAdmin(ProgramAdmin):
    list_display = ["number", "words", "pair", "confirmed_by", "confirmed_at", "program"]
    list_filter = [BY_PROGRAM, "mechanism"]
    list_select_related = ["program", "confirmed_by__user", "confirmed_by__on_behalf_of"]
    search_fields = ["number", "original_mechanism", "original_cause", "mechanism", "cause"]
    fields = ["program", "number", "words", "pair", "in_force", "confirmed_by", "confirmed_at"]

    @admin.display(description=_("its pair is in the FM table"), boolean=True)
    def in_force(self, alias: FailureModeAlias) -> bool:
        return applies(alias)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        kept = program_ids(request, Permission.SUBMIT, Workstream.ASSET_MANAGEMENT)
        return self.has_view_permission(request) and (obj.program_id in kept if obj else bool(kept))

    def delete_model(self, request: HttpRequest, obj: FailureModeAlias) -> None:
        remove_alias(obj, actor=actor_of(request))

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[FailureModeAlias]) -> None:
        for alias in queryset.order_by("program_id", "pk"):
            self.delete_model(request, alias)


@admin.register(Register)
class RegisterAdmin(ProgramAdmin):
    list_display = ["__str__", "version", "rows", "confirmed", "program"]
    list_filter = [BY_PROGRAM]
    list_select_related = ["program", "current", "accepted"]
    search_fields = ["type"]
    fields = ["program", "type", "version", "rows", "confirmed", "accepted", "document"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Register]:
        return super().get_queryset(request).defer("accepted__findings")

    @admin.display(description=_("version"))
    def version(self, register: Register) -> int | None:
        return register.current.number if register.current else None

    @admin.display(description=_("rows"))
    def rows(self, register: Register) -> int | None:
        return register.accepted.row_count if register.accepted else None

    @admin.display(description=_("last submitted"), ordering="accepted__submitted_at")
    def confirmed(self, register: Register) -> object:
        return register.accepted.submitted_at if register.accepted else None


@admin.register(Submission)
class SubmissionAdmin(ProgramAdmin):
    list_display = ["number", "title", "state", "attempt", "author", "submitted_at", "program"]
    list_display_links = ["number", "title"]
    list_filter = [BY_PROGRAM, "standing__state", "producer", "type"]
    list_select_related = ["program", "standing", "author__user", "author__on_behalf_of"]
    search_fields = ["number", "type", "task__number", "task__title"]
    fields = [
        "program",
        "task",
        "register",
        "attempt",
        "state",
        "producer",
        "author",
        "submitted_at",
        "found",
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Submission]:
        return super().get_queryset(request).defer("findings")

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Submission:
        submission = super().get_object(request, object_id, from_field)
        reader = next(each for each in memberships_of(request) if each.program_id == submission.program_id)
        submission.shown_findings = findings_for(reader, submission) if may_open(reader, submission) else []
        return submission

    @admin.display(description=_("state"), ordering="standing__state")
    def state(self, submission: Submission) -> str:
        return str(submission.standing)

    @admin.display(description=_("findings"))
    def found(self, submission: Any) -> str:
        findings, shown = submission.shown_findings, []
        for each in findings[:FINDINGS_SHOWN]:
            place = _("row %(row)s") % each if each["row"] else _("whole file")
            shown.append(f"{each['kind']}, {each['rule']}, {place}: {each['message']}")
        rest = [_("The submission's page lists the rest.")] if len(findings) > FINDINGS_SHOWN else []
        return lines([*shown, *rest])


# What these hold in words is on their own pages, which know who may read it.
@admin.register(Conflict)
class ConflictAdmin(ProgramAdmin):
    list_display = ["number", "title", "kind", "state", "opened_at", "closed_at", "program"]
    list_display_links = ["number", "title"]
    list_filter = [BY_PROGRAM, "state", "kind"]
    list_select_related = ["program"]
    search_fields = ["number", "title"]
    fields = [
        *("program", "number", "title", "kind", "state", "confidential", "opened_by", "opened_at"),
        *("reply_by", "approval", "recommended", "chosen", "closed_by", "closed_at"),
    ]


@admin.register(Run)
class RunAdmin(ProgramAdmin):
    list_display = ["number", "task", "workstream", "state", "percent", "started_at", "program"]
    list_filter = [BY_PROGRAM, "state", "workstream"]
    list_select_related = ["program", "task"]
    search_fields = ["number", "task__number", "task__title"]
    fields = [
        *("program", "task", "workstream", "state", "percent"),
        *("requested_by", "started_at", "ended_at", "submission"),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Run]:
        return super().get_queryset(request).defer("progress")


@admin.register(Attempt)
class AttemptAdmin(ProgramAdmin):
    list_display = ["number", "workstream", "purpose", "outcome", "model", "cost", "started_at", "program"]
    list_filter = [BY_PROGRAM, "purpose", "outcome", "workstream"]
    list_select_related = ["program"]
    search_fields = ["number", "run__number", "model"]
    ordering = ["-pk"]
    fields = [
        *("program", "run", "workstream", "purpose", "piece", "stage", "outcome", "provider", "model"),
        *("prompt_version", "input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens"),
        *("cost", "started_at", "seconds"),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Attempt]:
        return super().get_queryset(request).defer("findings")


@admin.register(Canary)
class CanaryAdmin(ProgramAdmin):
    list_display = ["attempt", "workstream", "score", "at", "program"]
    list_filter = [BY_PROGRAM, "score", "workstream"]
    list_select_related = ["program", "attempt"]
    search_fields = ["attempt__number", "run__number"]
    ordering = ["-pk"]
    fields = ["program", "workstream", "run", "attempt", "score", "at"]

    def get_view_on_site_url(self, obj: Any = None) -> str | None:
        return obj.attempt.get_absolute_url() if obj else None


@admin.register(Monitoring)
class MonitoringAdmin(ProgramAdmin):
    list_display = ["workstream", "enhanced_since", "tasks_since_canary", "last_canary_at", "program"]
    list_filter = [BY_PROGRAM, "workstream"]
    list_select_related = ["program"]
    fields = ["program", "workstream", "enhanced_since", "reason", "tasks_since_canary", "last_canary_at"]


@admin.register(Pause)
class PauseAdmin(ProgramAdmin):
    list_display = ["reason", "kind", "started_at", "ended_at", "program"]
    list_filter = [BY_PROGRAM]
    list_select_related = ["program"]
    search_fields = ["reason"]
    fields = ["program", "kind", "workstream", "task", "reason", "by", "started_at", "ended_at"]
