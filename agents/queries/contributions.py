"""The contributions that a synthesis was built from."""

from agents.deliverables.synthesis import Contribution
from agents.models import Submission
from agents.queries.production import DELIVERABLE
from agents.queries.submissions import submissions
from documents.rendering import stored_report
from orprogram.programs.workstreams import Workstream
from orprogram.work.models import Task


def is_built_synthesis(submission: Submission) -> bool:
    """Not one that a person joined and uploaded, which is theirs to revise."""
    return submission.type == Task.SYNTHESIS and submission.producer == Submission.Producer.COMPILER


def joined_tasks(synthesis: Submission) -> list[Task]:
    """Less any that has been cancelled since."""
    basis = synthesis.basis[DELIVERABLE]
    tasks = list(synthesis.program.tasks.filter(number__in=basis).select_related("gate", "assignee"))
    parts = [task for task in tasks if task.type == Task.CONTRIBUTION] or tasks
    return [task for task in parts if task.status != Task.Status.CANCELLED]


def contributions_to(synthesis: Submission) -> dict[Task, Contribution]:
    """Each as the reviewer read it."""
    found = {}
    for task in joined_tasks(synthesis):
        result = submissions(synthesis.program).get(number=synthesis.basis[DELIVERABLE][task.number])
        found[task] = Contribution(
            Workstream(task.workstream),
            task.number,
            task.title,
            result.acceptance.revision.number,
            report=stored_report(result.content_id) if result.is_report else None,
            confidential=result.kind.confidential,
        )
    return found
