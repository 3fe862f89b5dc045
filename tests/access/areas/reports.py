"""Reports, the briefing, and the organisation's logo."""

from documents.actions.branding import set_branding
from documents.queries.branding import Part
from documents.uploads import Upload
from governance.actions.reports import issue_report
from governance.models.reports import Level
from tests.access.lines import MANAGEMENT, MEMBERS, delete, get, post
from tests.governance.reports.support import LOGO

NEW_LOGO = Upload("new.png", LOGO.data)


def furnish(world):
    manager = world.team.manager
    set_branding(world.program, actor=manager, part=Part.LOGO, upload=LOGO)
    world.name(report_issue=issue_report(world.program, actor=manager, level=Level.OPERATIONAL))


PAGES = [
    get("reports", MEMBERS),
    post("report-schedule", MANAGEMENT),
    get("report", MEMBERS, "operational"),
    get("report-download", MEMBERS, "executive"),
    post("report-issue-now", MANAGEMENT, "briefing"),
    get("report-commentary", MANAGEMENT, "executive"),
    post("report-commentary", MANAGEMENT, "executive", text="Steady."),
    get("report-issue", MEMBERS, "{report_issue}"),
    get("report-issue-download", MEMBERS, "{report_issue}"),
    get("branding", MANAGEMENT, "logo"),
    post("branding", MANAGEMENT, "logo", file=NEW_LOGO),
    get("branding-file", MEMBERS, "logo"),
    post("branding-remove", MANAGEMENT, "logo"),
]

REST = [
    get("api:report-list", MEMBERS),
    get("api:report-detail", MEMBERS, "briefing"),
    get("api:report-download", MEMBERS, "executive"),
    post("api:report-commentary", MANAGEMENT, "executive", text="Steady."),
    get("api:report-issue-list", MEMBERS),
    post("api:report-issue-list", MANAGEMENT, level="briefing"),
    get("api:report-issue-detail", MEMBERS, "{report_issue}"),
    get("api:report-issue-download", MEMBERS, "{report_issue}"),
    get("api:report-period-list", MEMBERS),
    get("api:branding-list", MEMBERS),
    post("api:branding-list", MANAGEMENT, part="logo", file=NEW_LOGO),
    get("api:branding-detail", MEMBERS, "logo"),
    delete("api:branding-detail", MANAGEMENT, "logo"),
]
