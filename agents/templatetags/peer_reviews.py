from typing import Any

from django import template

from agents.models import Standing, Submission
from agents.models.reviews import DraftReturn
from agents.queries import reviews
from agents.queries.trust import trust_of
from orprogram.programs.access import Permission, allows
from orprogram.programs.models import Membership, Program
from orprogram.work.models import Task

register = template.Library()


@register.inclusion_tag("agents/reviews/reviews.html")
def reviews_of(submission: Submission, membership: Membership, csrf_token: str = "") -> dict[str, Any]:
    """For someone who may open it. With a token, they can ask for another."""
    actor, program, task = membership.actor, membership.program, submission.task
    found = reviews.peer_reviews(program).filter(submission=submission)
    on_trust = reviews.trusted_acceptance_of(submission)
    is_waiting = submission.standing.state in Standing.WAITING
    is_drafted = submission.producer == Submission.Producer.MODEL
    return {
        "program": program,
        "submission": submission,
        "csrf_token": csrf_token,
        "reviews": [(each, each.is_pending and reviews.may_give_review(actor, each)) for each in found],
        "on_trust": on_trust,
        "sent_back": on_trust and DraftReturn.objects.filter(submission=submission).first(),
        "may_send_back": on_trust
        and reviews.may_send_back(actor, submission)
        and not reviews.why_no_send_back(submission),
        "may_ask": csrf_token
        and reviews.may_ask_for_review(actor, submission)
        and not reviews.why_no_review(submission),
        "trust": trust_of(program, task.workstream, without=task)
        if task and is_drafted and is_waiting
        else None,
    }


@register.inclusion_tag("agents/reviews/rescoping.html")
def rescoping_of(task: Task, membership: Membership) -> dict[str, Any]:
    if reviews.open_rescoping(task) is None:
        return {}
    return {
        "task": task,
        "returns": reviews.standing_returns(task).select_related("submission", "by__user"),
        "may_rescope": allows(membership, Permission.MANAGE),
    }


@register.inclusion_tag("agents/reviews/trust.html")
def trust_card(program: Program, workstream: str) -> dict[str, Any]:
    trust, policy = trust_of(program, workstream), program.policy
    return {
        "trust": trust,
        "policy": policy,
        "enough": trust.reaches(policy.trust_needed, policy.trust_tasks),
    }
