from documents.actions.branding import set_branding
from documents.queries.branding import Part
from governance.actions.reports import issue_briefing
from tests.governance.reports.support import LOGO


def furnish(team, payroll):
    set_branding(team.program, actor=team.manager, part=Part.LOGO, upload=LOGO)
    issues = [issue_briefing(team.program, actor=team.manager) for _each in range(3)]
    return {"reports": ["operational"], "report-issues": [issues[0].number], "branding": ["logo"]}
