"""What a specialist is given in a talk: the task's own brief, its latest draft, and what was said."""

from agents.drafting.brief import Brief, Text
from agents.drafting.prose_form import ProseForm
from agents.models import Submission
from agents.models.talks import Remark
from agents.queries.briefs import brief_for, library_for
from agents.queries.run_contents import Draft
from agents.queries.snapshot import Snapshot, stored_table
from agents.queries.talks import conversation
from agents.registers.catalogue import register_type
from agents.talks.talk_prompt import Occasion
from documents.rendering import stored_report
from orprogram.formats.texts import extract_text, report_text
from orprogram.ledger import files
from orprogram.work.models import Task

EARLIER_MESSAGES = 8
DRAFT_ROWS = 150


def _rows(submission: Submission) -> str:
    kind, table = register_type(submission.type), stored_table(submission.type, submission.content_id)
    hidden = frozenset() if submission.kind.confidential else kind.confidential
    columns = [each.name for each in kind.columns if each.name in table.columns and each.name not in hidden]
    rows = [" | ".join([str(row.row), *map(row.written, columns)]) for row in list(table)[-DRAFT_ROWS:]]
    return "\n".join([" | ".join(["row", *columns]), *rows])


def _words_of(task: Task, submission: Submission) -> str:
    """Nothing where the task's document has been closed to some of its readers."""
    accepted = task.submissions.filter(acceptance__isnull=False).values("acceptance__revision__document")
    registered = task.program.documents.filter(pk__in=accepted)
    if submission.register_id:
        return "" if registered.filter(restricted=True).exists() else _rows(submission)
    if registered.exclude(pk__in=library_for(task).documents.values("pk")).exists():
        return ""
    if submission.is_report:
        return report_text(stored_report(submission.content_id)).text
    return extract_text(files.read(submission.file_id), submission.filename).text


def has_a_draft(task: Task) -> bool:
    return task.submissions.exists() or task.runs.filter(ended_at=None, attempts__isnull=False).exists()


def latest_draft(task: Task) -> Text | None:
    """The prose of a run that is still open, else the last thing handed in."""
    run = task.runs.filter(ended_at=None).first()
    if run and run.progress and isinstance((draft := Draft(run)).form, ProseForm) and draft.answers:
        return Text(run.number, "the working draft", report_text(draft.report).text, run.get_absolute_url())
    last = task.submissions.defer("findings").first()
    if last and (words := _words_of(task, last)):
        return Text(last.number, "the draft as it was handed in", words, last.get_absolute_url())
    return None


def _brief(task: Task) -> Brief:
    return brief_for(task, Snapshot(task.program), task.runs.defer("progress").first())


def occasion_of(remark: Remark) -> Occasion:
    task = remark.task
    earlier = [
        {"mode": each.mode, "person": each.text, "you": each.written}
        for each in conversation(task)
        if each.pk < remark.pk
    ]
    return Occasion(_brief(task), remark.mode, remark.text, earlier[-EARLIER_MESSAGES:], latest_draft(task))
