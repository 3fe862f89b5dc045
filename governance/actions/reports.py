"""Issuing a report or a briefing, and the manager's commentary on the coming one."""

from django.db import transaction
from django.utils.translation import gettext as _

from communications.money import names_money
from documents.actions.issuing import issue_revision, reserve_number
from documents.types import DocumentType
from governance.actions.report_sending import send_issue
from governance.models.reports import Commentary, Level, ReportIssue
from governance.queries.reports import Draft, draft_of, issues, last_issue, unreviewed, waiting_commentary
from governance.reports.building import LAYOUTS
from orprogram.errors import Outdated, Refused
from orprogram.formats.reports.content import one_line, paragraphs
from orprogram.formats.reports.model import MEDIA_TYPE
from orprogram.formats.reports.typeface import measure
from orprogram.ledger import files, jobs
from orprogram.ledger.models import StoredFile
from orprogram.programs.access import Permission, require
from orprogram.programs.models import Actor, Gate, Program
from orprogram.programs.workstreams import Workstream
from orprogram.programs.writing import lock, next_number, record, refuse_if_changed, validate

MOST_PARAGRAPHS = 5
# Prose takes about 0.5, and capitals more.
EMS_TO_A_CHARACTER = 0.56


def is_current(program: Program, draft: Draft) -> bool:
    """Whether it still follows the last issue, and holds the commentary that waits."""
    said, held = waiting_commentary(program, draft.level), draft.commentary
    return last_issue(program, draft.level) == draft.last and (said and said.text) == (held and held.text)


def register_issue(
    program: Program, draft: Draft, file: StoredFile, *, actor: Actor, key: str = ""
) -> ReportIssue:
    """Within an action. A level has one document, and each issue is its next revision."""
    level, period, reading = draft.level, draft.reading.period, draft.reading
    if draft.last:
        document = lock(draft.last.revision.document)
    else:
        document = reserve_number(
            program, title=str(level.label), workstream=Workstream.GOVERNANCE, type_code=DocumentType.REPORT
        )
    covers = _("%(start)s to %(end)s") % {"start": period.start, "end": period.end}
    revision = issue_revision(
        document,
        actor=actor,
        author=actor,
        file=file,
        filename=f"{level}.json",
        media_type=MEDIA_TYPE,
        approved_by=unreviewed(),
        note=_("For the meeting of %(gate)s") % {"gate": draft.gate.code} if draft.gate else covers,
    )
    issue = ReportIssue(
        program=program,
        number=next_number(program, "RPT"),
        level=level,
        gate=draft.gate,
        key=key,
        period_start=period.start,
        period_end=period.end,
        due_on=period.due_on,
        issued_on=revision.issued_on,
        issued_at=reading.at,
        issued_by=actor,
        revision=revision,
        figures=reading.now.as_json(),
    )
    validate(issue).save()
    program.commentaries.filter(level=level, issue=None).update(issue=issue)
    record(actor, "report.issued", issue, level=level.value, revision=revision.number, period=covers)
    if level is not Level.BRIEFING:
        jobs.enqueue(send_issue, str(issue.pk), pk=issue.pk)
    return issue


def issue_report(
    program: Program, *, actor: Actor, level: Level, gate: Gate | None = None, key: str = ""
) -> ReportIssue:
    """Now, for the period so far, and besides any that is scheduled. A `key` is issued once."""
    require(actor, Permission.MANAGE, program)
    for_the_key = issues(program).filter(level=level, key=key).exclude(key="")
    if issue := for_the_key.first():
        return issue
    draft = draft_of(program, level, gate)
    file = files.store(draft.report.to_bytes())
    with transaction.atomic():
        require(actor, Permission.MANAGE, lock(program))
        if issue := for_the_key.first():
            return issue
        if not is_current(program, draft):
            raise Outdated(_("Its commentary changed, or another was issued, meanwhile. Nothing was issued."))
        return register_issue(program, draft, file, actor=actor, key=key)


def issue_briefing(program: Program, *, actor: Actor, gate: Gate | None = None, key: str = "") -> ReportIssue:
    """It is registered, and sent to nobody: whoever calls the meeting does that."""
    return issue_report(program, actor=actor, level=Level.BRIEFING, gate=gate, key=key)


def _as_printed(text: str, level: Level) -> str:
    parts = [one_line(each) for each in paragraphs(text)]
    # The one page has room for one paragraph.
    text = (" " if level is Level.EXECUTIVE else "\n\n").join(parts)
    words = {"count": len(text), "most": LAYOUTS[level].longest_commentary, "report": level.label.lower()}
    if len(text) > LAYOUTS[level].longest_commentary:
        raise Refused(
            _("This has %(count)d characters. The %(report)s has room for %(most)d.") % words, field="text"
        )
    if measure(text, 1) > LAYOUTS[level].longest_commentary * EMS_TO_A_CHARACTER:
        raise Refused(
            _("In letters so wide it does not fit the %(report)s. Shorten it.") % words, field="text"
        )
    if text.count("\n\n") >= MOST_PARAGRAPHS:
        raise Refused(_("Keep it to %(most)d paragraphs.") % {"most": MOST_PARAGRAPHS}, field="text")
    if names_money(text):
        raise Refused(_("This names an amount of money, and every member reads the reports."), field="text")
    return text


@transaction.atomic
def write_commentary(
    program: Program, *, actor: Actor, level: Level, text: str, seen: int | None = None
) -> Commentary | None:
    """It replaces the one that waits for the coming issue. An empty text removes that."""
    require(actor, Permission.MANAGE, lock(program))
    said = waiting_commentary(program, level) or Commentary(program=program, level=level)
    refuse_if_changed(said, seen)
    old, said.text = said.text, _as_printed(text, level)
    if said.text != old:
        said.author, said.written_on = actor, program.today()
        record(actor, "report.commented", said, changes={"commentary": [old, said.text]})
        if said.text:
            said.save()
        else:
            said.delete()
    return said if said.text else None
