"""Where a draft goes once its review has ended without a return. This runs within that action."""

from django.utils.translation import gettext as _

from agents.actions.acceptance import accept
from agents.actions.deliverables import require_basis_unchanged, route
from agents.actions.registers import route_register
from agents.models import Standing, Submission
from agents.models.reviews import PeerReview, TrustedAcceptance
from agents.queries.autonomy import why_a_person
from agents.queries.scrutiny import require_register_still_sound
from agents.queries.snapshot import Snapshot
from agents.queries.trust import trust_of
from agents.reviewing.trust import Trust
from orprogram.errors import Outdated
from orprogram.programs.models import Actor
from orprogram.programs.writing import people_behind, record
from orprogram.work.actions.inbox import notify
from orprogram.work.models import Task


def _why_outdated(submission: Submission, task: Task) -> str:
    """The checks that come before a signature."""
    try:
        if submission.register:
            require_register_still_sound(submission, submission.register)
        else:
            require_basis_unchanged(submission, task)
    except Outdated as error:
        return error.message
    return ""


def _accept_on_trust(review: PeerReview, task: Task, trust: Trust) -> None:
    submission, actor = review.submission, Actor.orchestrator()
    assert trust.score is not None
    TrustedAcceptance.objects.create(
        submission=submission, review=review, score=trust.score, tasks=trust.tasks
    )
    parts = {name: str(part) for name, part in trust.parts.items()}
    record(actor, "peer_review.sufficed", review, of=submission.number, trust=str(trust.score), parts=parts)
    accept(submission, actor=actor)
    body = _(
        "Its specialist has a trust of %(score)s over %(tasks)s tasks, and %(review)s approved it. "
        "If it is wrong, send it back from its page. That lowers the trust."
    )
    notify(
        task.program,
        f"accepted-on-trust:{submission.number}",
        to=dict.fromkeys([task.agent, *task.addresses]),
        subject=_("Accepted without a person: %(task)s") % {"task": task},
        body=body % {"score": trust.score, "tasks": trust.tasks, "review": review},
        task=task,
        link=submission.get_absolute_url(),
    )


def _ask_a_person(submission: Submission, task: Task) -> None:
    program, author = submission.program, submission.author
    if submission.register is None:
        editors = people_behind(program.runs.get(number=submission.entries["run"]), "run.edited")
        route(submission, task, actor=author, authors=editors)
        return
    route_register(submission, submission.register, Snapshot(program), author)
    if submission.standing.state == Standing.State.NEEDS_EVIDENCE:
        notify(
            program,
            f"drafted-needs-evidence:{submission.number}",
            to=task.addresses,
            subject=_("Drafted rows need evidence: %(task)s") % {"task": task},
            body=_(
                "They would clear rows that hold a gate, and only a person can give the evidence for that."
            ),
            task=task,
            link=submission.get_absolute_url(),
            requires_action=True,
        )


def _standing_of(review: PeerReview, trust: Trust) -> str:
    """For wherever the request is listed or sent."""
    words = {"review": review, "score": trust.score, "tasks": trust.tasks}
    is_approved = review.state == PeerReview.State.APPROVED
    verdict = _("%(review)s approved it.") if is_approved else _("No peer has reviewed it.")
    if trust.score is None:
        return f"{verdict} {_('Its specialist had no trust score yet.')}" % words
    return f"{verdict} {_('Its specialist had a trust of %(score)s (tasks: %(tasks)s).')}" % words


def pass_on(review: PeerReview) -> None:
    submission, task = review.submission, review.submission.task
    assert task is not None
    # It is earned beforehand: a task does not vouch for itself.
    trust = trust_of(task.program, task.workstream, without=task)
    if why := why_a_person(review, trust) or _why_outdated(submission, task):
        review.caution = why
        review.save()
        _ask_a_person(submission, task)
        if approval := submission.standing.approval:
            approval.summary = f"{approval.summary} {_standing_of(review, trust)}"
            approval.save()
    else:
        _accept_on_trust(review, task, trust)
