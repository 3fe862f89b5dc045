from django.db.models import Q, QuerySet

from communications.models.bulletins import Bulletin, Feedback
from orprogram.programs.access import Permission, may
from orprogram.programs.models import Actor, Program


def feedback_for(actor: Actor, program: Program) -> QuerySet[Feedback]:
    """Those who may draft a bulletin read all of it. Others read what they gave or recorded."""
    rows = program.feedback.select_related("about", "stakeholder__group", "user", "entered_by__user")
    if may(actor, Permission.PLAN, program):
        return rows
    return rows.filter(Q(entered_by=actor) | Q(user=actor.user)) if actor.user else rows.none()


def reply_to(feedback: Feedback) -> Bulletin | None:
    """The one that went, or is on its way."""
    return feedback.replies.exclude(state=Bulletin.State.WITHDRAWN).first()
