"""Who is let in to each REST endpoint. `lines.py` says how to read a line."""

from tests.access import areas, bodies
from tests.access.bodies import WHY
from tests.access.lines import (
    ANYONE,
    ASSETS_LEAD,
    ASSIGNEE,
    CONTROLLER,
    CORRESPONDENTS,
    DIRECTOR,
    FOUNDERS,
    KEEPERS,
    LEAD,
    MANAGEMENT,
    MANAGER,
    MEMBERS,
    NOBODY,
    PLANNERS,
    SIGNED_IN,
    TRUSTED,
    UNTRUSTED,
    VIEWER,
    WORKERS,
    delete,
    get,
    patch,
    post,
)
from tests.cast import PDF

ADOPTION = {"task": "{task}", "file": PDF.name, "approved_by": "The board", "approved_on": "2026-06-01"}
WAIVED = {"gate": "G3", "criterion": "Procedures", "rows": [{"register": "sops", "key": "{draft_sop}"}]}
SIGNATURE = {"subject_hash": "{approval_hash}", "comment": "Read."}
NOT_CORRESPONDENTS = MEMBERS - CORRESPONDENTS

INSTALLATION = [
    get("api:schema", ANYONE),
    get("api:docs", ANYONE),
    get("/api/v1/no-such-path/", NOBODY).hidden_from(ANYONE),
    get("api:index", SIGNED_IN),
    get("api:me", SIGNED_IN),
    get("api:register-type-list", SIGNED_IN),
    get("api:register-type-detail", SIGNED_IN, "staffing"),
    get("api:register-type-template", SIGNED_IN, "staffing"),
    get("api:deliverable-type-list", SIGNED_IN),
    get("api:deliverable-type-detail", SIGNED_IN, "staffing_plan"),
    get("api:program-list", SIGNED_IN),
    post("api:program-list", FOUNDERS, project=bodies.PROJECT),
]

PROGRAM = [
    get("api:program-detail", MEMBERS),
    patch("api:program-detail", MANAGEMENT, name="Another name"),
    get("api:program-status", MEMBERS),
    get("api:settings", MEMBERS),
    patch("api:settings", MANAGEMENT, values={"date_order": "dmy"}),
    patch("api:settings", DIRECTOR, values={"self_approval": True}),
    get("api:member-list", MEMBERS),
    get("api:member-detail", MEMBERS, "hse"),
    patch("api:member-detail", MANAGEMENT, "hse", role="viewer"),
    patch("api:member-detail", DIRECTOR, "manager", role="director"),
    get("api:invitation-list", MANAGEMENT),
    post("api:invitation-list", MANAGEMENT, **bodies.INVITATION),
    post("api:invitation-list", DIRECTOR, email="another@example.com", role="director"),
    delete("api:invitation-detail", MANAGEMENT, "new@example.com"),
    get("api:audit-list", MEMBERS),
]

TASKS = [
    get("api:task-list", MEMBERS),
    post("api:task-list", MANAGEMENT | LEAD, **bodies.PLAN, workstream="operations"),
    # A row of another workstream is refused as a row.
    post("api:task-import", MANAGEMENT | LEAD, file=bodies.TASK_TABLE).but(ASSETS_LEAD, 400),
    get("api:task-detail", MEMBERS, "{task}"),
    patch("api:task-detail", MANAGEMENT | LEAD, "{task}", notes="Noted."),
    patch("api:task-detail", DIRECTOR, "{required_task}", gate="G4"),
    post("api:task-reassign", MANAGEMENT | LEAD, "{task}", assignee="contributor"),
    post("api:task-cancel", MANAGEMENT | LEAD, "{task}", **WHY),
    post("api:task-cancel", DIRECTOR, "{required_task}", **WHY),
    post("api:task-progress", WORKERS, "{task}", progress=40),
    post("api:task-block", WORKERS, "{task}", **WHY),
    post("api:task-unblock", WORKERS, "{blocked_task}"),
    get("api:task-comments", MEMBERS, "{task}"),
    post("api:task-comments", MEMBERS - VIEWER, "{task}", text="Noted."),
    get("api:deliverable-input-package", MEMBERS, "{task}"),
    get("api:deliverable-questions", KEEPERS, "{compiled_task}"),
    post("api:deliverable-write", WORKERS, "{task}", sections=bodies.SECTIONS),
    post("api:deliverable-upload", WORKERS, "{task}", file=PDF),
    # Built again from the same rows, it is the same deliverable.
    post("api:deliverable-build", KEEPERS, "{compiled_task}").unrecorded(),
]

INBOX = [
    get("api:approval-list", MEMBERS),
    get("api:approval-detail", MEMBERS, "{approval}"),
    post("api:approval-approve", MANAGEMENT, "{approval}", **SIGNATURE),
    post("api:approval-reject", MANAGEMENT, "{approval}", **SIGNATURE),
    get("api:message-list", MEMBERS),
    post("api:message-list", MEMBERS - VIEWER, **bodies.MESSAGE),
    get("api:message-detail", CORRESPONDENTS, "{message}").hidden_from(NOT_CORRESPONDENTS),
    get("api:message-thread", CORRESPONDENTS, "{message}").hidden_from(NOT_CORRESPONDENTS),
    post("api:message-reply", CORRESPONDENTS - VIEWER, "{message}", body="Yes.").hidden_from(
        NOT_CORRESPONDENTS
    ),
    post("api:message-acknowledge", ASSIGNEE | VIEWER, "{message}").hidden_from(NOT_CORRESPONDENTS),
    get("api:escalation-list", MEMBERS),
    get("api:escalation-detail", MEMBERS, "{escalation}"),
    post("api:escalation-resolve", MANAGEMENT, "{escalation}", resolution="Called the vendor."),
]

FACTS = [
    get("api:fact-list", MEMBERS),
    get("api:fact-detail", MEMBERS, "workforce.crews"),
    get("api:fact-detail", TRUSTED, "{payroll}").hidden_from(UNTRUSTED),
    get("api:fact-versions", MEMBERS, "workforce.crews"),
    get("api:fact-versions", TRUSTED, "{payroll}").hidden_from(UNTRUSTED),
    post("api:fact-confirm", KEEPERS, "workforce.crews"),
    get("api:fact-change-list", MEMBERS),
    post("api:fact-change-list", PLANNERS, values={"workforce.shift_pattern": "7x7"}, **WHY),
    post("api:fact-change-dry-run", PLANNERS, values={"workforce.payroll_annual_estimate": 1}).unrecorded(),
    post("api:fact-change-import", PLANNERS, file=bodies.FACT_TABLE, **WHY),
    get("api:fact-change-detail", MEMBERS, "{change}"),
    get("api:fact-change-detail", TRUSTED, "{payroll_change}").hidden_from(UNTRUSTED),
    post("api:fact-change-withdraw", MANAGEMENT | LEAD, "{change}"),
]

REGISTERS = [
    get("api:register-list", MEMBERS),
    get("api:register-detail", MEMBERS, "staffing"),
    get("api:register-rows", MEMBERS, "staffing"),
    get("api:register-template", MEMBERS, "staffing"),
    post("api:register-submit", KEEPERS, "staffing", file=bodies.STAFFING),
    post("api:register-confirm", KEEPERS, "staffing"),
    get("api:register-mapping", KEEPERS, "staffing"),
    post("api:register-forget", KEEPERS, "staffing", header="Muster"),
    get("api:import-list", MEMBERS),
    post("api:import-list", KEEPERS, register="staffing", file=bodies.STAFFING),
    *(
        method(f"api:import-{name}", KEEPERS, "{draft}").hidden_from(MEMBERS - KEEPERS)
        for method, name in (
            *((get, name) for name in ("detail", "findings", "clearings", "changes")),
            *((patch, "detail"), (delete, "detail"), (post, "submit")),
        )
    ),
    post("api:row-change-row", KEEPERS, "staffing", based_on="{salaries}", row=2, cells={"area": "100"}),
    post("api:row-add-row", KEEPERS, "staffing", based_on="{salaries}", cells={"position": "Cook"}),
    post("api:row-remove-row", KEEPERS, "staffing", based_on="{salaries}", row=2),
    get("api:submission-marked", MEMBERS, "{unproven}"),
    get("api:submission-marked", TRUSTED, "{rejected_salaries}"),
    get("api:alarm-list", MEMBERS),
    get("api:submission-list", MEMBERS),
    get("api:submission-detail", MEMBERS, "{submission}"),
    get("api:submission-detail", TRUSTED, "{rejected_salaries}"),
    get("api:submission-file", MEMBERS, "{submission}"),
    get("api:submission-file", TRUSTED, "{salaries}"),
    post("api:submission-evidence", KEEPERS, "{unproven}", **bodies.PROOF),
    post("api:submission-changed-figures", KEEPERS, "{rejected_salaries}", **WHY),
    post("api:submission-withdraw", KEEPERS, "{unproven}", **WHY),
    get("api:fm-table-list", MEMBERS),
    post("api:fm-table-replace", MANAGER | ASSETS_LEAD, file=bodies.FM_TABLE),
    get("api:fm-table-rejections", MEMBERS),
    get("api:alias-list", MEMBERS),
    post("api:alias-list", MANAGER | ASSETS_LEAD, aliases=[bodies.ALIAS]),
    post("api:alias-import", MANAGER | ASSETS_LEAD, file=bodies.ALIASES),
    delete("api:alias-detail", MANAGER | ASSETS_LEAD, "{alias}"),
    get("api:matching-unmatched", MEMBERS, "{unmatched}"),
    post("api:matching-check-again", MANAGER | ASSETS_LEAD, "{unmatched}"),
    get("api:sap-pm-summary", MEMBERS),
    get("api:sap-pm-file", MEMBERS),
]

DOCUMENTS = [
    get("api:document-list", MEMBERS),
    get("api:document-detail", MEMBERS, "{salaries_document}"),
    get("api:document-revisions", MEMBERS, "{salaries_document}"),
    get("api:document-download", MEMBERS, "{document}"),
    get("api:document-download", TRUSTED, "{salaries_document}"),
    post("api:adoption-list", MANAGER | CONTROLLER, documents=[ADOPTION], files=PDF),
]

GATES = [
    get("api:gate-list", MEMBERS),
    get("api:gate-detail", MEMBERS, "G3"),
    get("api:gate-review", MEMBERS, "G3"),
    get("api:gate-package", MEMBERS, "G3", format="xlsx"),
    post("api:gate-earlier-pass", DIRECTOR, "G3", passed_on="2026-12-01"),
    # G3 is not ready, so those who are let in are told what is in the way.
    post("api:gate-request-decision", MANAGEMENT, "G3").giving(400).unrecorded(),
    post("api:gate-sign-off", LEAD, "G3", evidence_hash="{evidence_hash}").giving(400).unrecorded(),
    post("api:gate-decide", DIRECTOR, "G3", **bodies.HOLD),
    get("api:gate-criteria", MEMBERS, "G4"),
    post("api:gate-criteria", MANAGEMENT, "G3", name="Insurer's survey"),
    post("api:gate-attest", PLANNERS, "G4", criterion="Performance test", **bodies.ATTESTATION),
    post("api:gate-take-back-attestation", PLANNERS, "G4", criterion="Performance test", **WHY),
    get("api:waiver-list", MEMBERS),
    post("api:waiver-list", PLANNERS, **WAIVED, **bodies.WAIVER),
    get("api:waiver-detail", MEMBERS, "{waiver}"),
    post("api:waiver-withdraw", MANAGEMENT | LEAD, "{waiver}"),
]

SCHEDULE = [
    get("api:schedule-list", MEMBERS),
    post("api:schedule-list", MANAGEMENT, file=bodies.SCHEDULE),
    get("api:schedule-detail", MEMBERS, "SCH-001"),
    get("api:schedule-milestones", MEMBERS, "SCH-001"),
    get("api:schedule-file", TRUSTED, "SCH-001"),
    get("api:schedule-plan", MEMBERS),
    get("api:schedule-upload", MEMBERS),
    post("api:schedule-upload", MANAGEMENT, project="MILL"),
    delete("api:schedule-upload", MANAGEMENT),
    get("api:milestone-link-list", MEMBERS),
    post("api:milestone-link-list", MANAGEMENT, **bodies.LINK),
    delete("api:milestone-link-detail", MANAGEMENT, "G4"),
    post("api:milestone-link-propose", MANAGEMENT),
]

REST = [*INSTALLATION, *PROGRAM, *TASKS, *INBOX, *FACTS, *REGISTERS, *DOCUMENTS, *GATES, *SCHEDULE]
REST += areas.lines("REST")
