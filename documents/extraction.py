"""Reading the text of uploads, which can be slow and must never cost the upload."""

from documents.models import Extract, Revision
from orprogram.formats.texts import extract_text
from orprogram.ledger import files, jobs
from orprogram.ledger.chain import digest
from orprogram.programs.models import Program
from orprogram.search import index


@jobs.job("documents.extract_text", priority=-1)
def extract(sha256: str, suffix: str) -> None:
    found = extract_text(files.read(sha256), f"upload{suffix}")
    text = files.store(found.text.encode()) if found.text else None
    Extract.objects.get_or_create(
        file_id=sha256,
        suffix=suffix,
        defaults={"text": text, "problem": found.problem, "unreadable": found.unreadable},
    )
    for program in Program.objects.filter(documents__revisions__file=sha256).distinct():
        index.wake(program)


def queue_file(sha256: str, suffix: str) -> None:
    upload = {"sha256": sha256, "suffix": suffix}
    jobs.enqueue(extract, digest(upload), run_at=None, **upload)


def has_failed(sha256: str, suffix: str) -> bool:
    return jobs.has_failed(extract, digest({"sha256": sha256, "suffix": suffix}))


def queue_extraction(revision: Revision) -> None:
    if not (revision.is_report or revision.url):
        queue_file(revision.file_id, revision.suffix)
