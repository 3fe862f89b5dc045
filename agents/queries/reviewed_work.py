"""A submission as its reviewer reads it: nothing that any of its readers may not see."""

from pathlib import PurePath

from agents.drafting.row_drafts import DRAFTED_BY
from agents.models import Submission
from agents.queries.rows import headings_of, row_changes, version_before
from agents.queries.snapshot import stored_table
from agents.registers.catalogue import register_type
from agents.reviewing.judging import Work
from documents.rendering import stored_report
from orprogram.formats.texts import block_lines, extract_text
from orprogram.ledger import files


def _rows(submission: Submission) -> Work:
    """Those that it adds or changes, or else all."""
    table = stored_table(submission.type, submission.content_id)
    headings = [each for each in headings_of(table.type, table.columns) if each.column.name != DRAFTED_BY]
    if (secret := register_type(table.type).confidential) and not submission.kind.confidential:
        headings = [each for each in headings if not each.is_extra and each.name not in secret]
    changed = {each.row for each in row_changes(submission, version_before(submission)) if each.row}
    return Work(
        rows={
            row.row: {each.label: text for each in headings if (text := each.text(row))}
            for row in table
            if row.row in changed or not changed
        }
    )


def work_of(submission: Submission) -> Work:
    """Empty if nothing of it can be read."""
    if submission.register_id:
        return _rows(submission)
    if submission.is_report:
        texts = {
            section.heading: "\n".join(
                filter(None, (x for block in section.blocks for x in block_lines(block)))
            )
            for section in stored_report(submission.content_id).sections
        }
    else:
        text = extract_text(files.read(submission.file_id), submission.filename).text
        texts = {PurePath(submission.filename).stem: text}
    return Work(sections={heading: text for heading, text in texts.items() if text})
