"""Telling a report's readers. They are all members, so no approval is needed."""

from django.db import transaction
from django.utils.translation import gettext as _

from communications.delivery.letters import Action, Attachment, Item, Letter, Section
from communications.delivery.posting import deliver
from communications.delivery.readers import Reader
from communications.models.deliveries import Delivery
from governance.models.reports import Level, ReportIssue
from governance.queries.reports import issue_file, issued_report
from orprogram.formats.reports.model import Bullets
from orprogram.ledger import files, jobs
from orprogram.programs.access import members
from orprogram.programs.models import Actor, Role
from orprogram.programs.writing import lock, record
from orprogram.web.templatetags.ui import day

READERS: dict[str, tuple[Role, ...]] = {
    Level.EXECUTIVE: (Role.DIRECTOR, Role.MANAGER),
    Level.MANAGERIAL: (Role.DIRECTOR, Role.MANAGER, Role.LEAD),
    Level.OPERATIONAL: (Role.LEAD,),
}
CHANGES_TOLD = 5


def _letter(issue: ReportIssue, pdf: Attachment) -> Letter:
    changed = issued_report(issue).sections[0]
    lines = [line for block in changed.blocks if isinstance(block, Bullets) for line in block.items]
    words = {
        "program": issue.program.code,
        "report": issue.get_level_display(),
        "start": day(issue.period_start),
        "end": day(issue.period_end),
    }
    return Letter(
        subject=_("%(program)s: %(report)s, %(start)s to %(end)s") % words,
        sections=[Section(heading=changed.heading, items=[Item(text=each) for each in lines[:CHANGES_TOLD]])],
        actions=[Action(label=_("Open the report"), link=issue.get_absolute_url())],
        attachments=[pdf],
    )


@jobs.job("governance.send_report")
def send_issue(pk: int) -> None:
    issue = ReportIssue.objects.select_related("program", "revision__document").get(pk=pk)
    program, pdf = issue.program, issue_file(issue, "pdf")
    letter = _letter(issue, Attachment(name=pdf.filename, sha256=files.store(pdf.data).sha256))
    with transaction.atomic():
        readers = members(lock(program)).filter(role__in=READERS[issue.level])
        made = deliver(
            program,
            f"report:{issue.number}",
            kind=Delivery.Kind.REPORT,
            to=[Reader.member(each.user) for each in readers],
            letter=letter,
            link=issue.get_absolute_url(),
        )
        if made:
            record(Actor.orchestrator(), "report.sent", issue, readers=len(made))
