"""A returned synthesis goes back to its contributors. This runs within the rejecting action."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from agents.deliverables.synthesis.comments import route_comments
from agents.models import Submission
from agents.queries.contributions import contributions_to, is_built_synthesis
from orprogram.programs.models import Actor
from orprogram.work.actions import states
from orprogram.work.actions.inbox import notify, settle
from orprogram.work.models import Task

_KEY = "review-comments:"


def _listed(comments: Sequence[str]) -> str:
    return "\n".join(f"- {comment}" for comment in comments)


def _tell(task: Task, submission: Submission, body: str, link: str) -> None:
    notify(
        submission.program,
        f"{_KEY}{submission.number}:{task.number}",
        to=task.addresses,
        subject=_("Review comments: %(task)s") % {"task": task},
        body=body,
        priority=task.priority,
        task=task,
        link=link,
        requires_action=True,
    )


def send_comments_back(submission: Submission, *, actor: Actor, reason: str) -> None:
    whole = submission.task
    if whole is None or not is_built_synthesis(submission):
        return
    parts = contributions_to(submission)
    routing = route_comments(reason, list(parts.values()), whole.title)
    heading = _("%(who)s returned %(task)s with these comments:") % {"who": actor, "task": whole}
    asked = []
    for task in parts:
        if comments := routing.by_task.get(task.number):
            text = f"{heading}\n{_listed(comments)}"
            # What another gate was decided on stays as it was, until its owner chooses to revise it.
            if not (task.gate and task.gate.passed_on and task.gate_id != whole.gate_id):
                states.send_back(task, actor=actor, comments=text)
            advice = _("The synthesis is built again once your contribution is handed in and accepted again.")
            _tell(task, submission, f"{text}\n\n{advice}", task.get_absolute_url())
            asked.append(task.number)
    if routing.for_owner:
        advice = _("They match no contribution. Pass them on, or answer them and synthesise it again.")
        if asked:
            advice += " " + _("The other comments went to %(tasks)s.") % {"tasks": ", ".join(asked)}
        body = f"{heading}\n{_listed(routing.for_owner)}\n\n{advice}"
        _tell(whole, submission, body, whole.get_absolute_url())


def settle_comments(task: Task, *, actor: Actor) -> None:
    """A stale task was never reopened, so completing it again does not empty its inbox."""
    settle(task.messages.filter(key__startswith=_KEY), actor)
