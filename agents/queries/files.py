from django.utils.translation import gettext as _

from agents.models import Standing, Submission
from agents.registers.findings import Finding
from agents.registers.marking import marked_name, marked_register
from documents import rendering
from documents.uploads import MEDIA_TYPES
from orprogram.errors import NotFound
from orprogram.ledger import files


def file_of(submission: Submission, form: str = "pdf") -> rendering.Download:
    """An upload as it was sent, or a report in `form`, which says so if it was not accepted."""
    if not submission.is_report:
        return rendering.Download(submission.filename, submission.media_type, files.read(submission.file_id))
    if submission.standing.state == Standing.State.ACCEPTED:
        return rendering.download(submission.acceptance.revision, form)
    program = submission.program
    day = program.day_of(submission.submitted_at)
    stamp = rendering.stamp_for(program, submission.number, _("Draft"), submission.drafting_mark, issued=day)
    return rendering.render(rendering.stored_report(submission.content_id), stamp, form)


def marked_file_of(submission: Submission) -> rendering.Download:
    """The register as it was sent, with the findings on its cells. For someone who may see all of it."""
    if submission.register is None:
        raise NotFound(_("%(number)s is not a register, so it has no table.") % {"number": submission.number})
    data = marked_register(
        submission.register.kind,
        files.read(submission.file_id),
        submission.filename,
        submission.read_with,
        [Finding.from_json(each) for each in submission.findings],
        submission.notes,
    )
    return rendering.Download(marked_name(submission.filename), MEDIA_TYPES[".xlsx"], data)
