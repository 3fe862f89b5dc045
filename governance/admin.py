from django.contrib import admin
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from governance.models import Decision, Waiver
from governance.queries.seals import seals
from orprogram.programs.admin_base import ProgramAdmin, lines

BY_PROGRAM = ("gate__program", admin.RelatedOnlyFieldListFilter)


@admin.register(Waiver)
class WaiverAdmin(ProgramAdmin):
    program_path = "gate__program"
    list_display = ["number", "gate", "criterion", "state", "expires_on", "program"]
    list_filter = [BY_PROGRAM, "approval__state"]
    list_select_related = ["gate__program", "approval"]
    search_fields = ["number", "criterion", "reason"]
    fields = ["program", "gate", "criterion", "waived_rows", "reason", "control", "expires_on", "approval"]

    @admin.display(description=_("state"), ordering="approval__state")
    def state(self, waiver: Waiver) -> str:
        return waiver.approval.get_state_display()

    @admin.display(description=_("rows"))
    def waived_rows(self, waiver: Waiver) -> str:
        return lines(f"{row['label']}: {row['reason']}" for row in waiver.rows)


@admin.register(Decision)
class DecisionAdmin(ProgramAdmin):
    program_path = "gate__program"
    list_display = ["gate", "outcome", "decided_on", "decided_by", "program"]
    list_filter = [BY_PROGRAM, "outcome"]
    list_select_related = ["gate__program", "actor__user"]
    fields = [
        *("program", "gate", "outcome", "reason", "decided_on", "decided_by", "approval", "package"),
        "sealed_as",
    ]

    @admin.display(description=_("seal"))
    def sealed_as(self, decision: Decision) -> str:
        seal = seals(decision.program).filter(decision=decision).first()
        return format_html('<a href="{}">{}</a>', seal.get_absolute_url(), seal) if seal else "–"

    @admin.display(description=_("decided by"))
    def decided_by(self, decision: Decision) -> str:
        return str(_("Before this system") if decision.before_this_system else decision.actor)
