"""An agreement changes a task only when a person applies it, through the action that they would have used."""

from django.db import transaction
from django.utils.translation import gettext as _

from agents.actions.done_when import set_criteria
from agents.actions.negotiation_turns import clear_the_inboxes
from agents.models.talks import Negotiation
from agents.queries.done_when import criteria_of
from agents.queries.negotiations import can_be_applied
from agents.talks.rules import About
from orprogram import clock
from orprogram.errors import Forbidden, Refused
from orprogram.programs.access import Permission, require
from orprogram.programs.command import paragraphs
from orprogram.programs.models import Actor
from orprogram.programs.writing import lock, record
from orprogram.work.actions.planning import edit_task, reassign_task


@transaction.atomic
def apply_agreement(negotiation: Negotiation, *, actor: Actor) -> Negotiation:
    task = lock(negotiation).task
    if actor.user is None:
        raise Forbidden(_("Only a person applies an agreement."))
    require(actor, Permission.PLAN, negotiation.program, *([task.workstream] if task else []))
    if task is None or not can_be_applied(negotiation):
        raise Refused(
            _("%(number)s has no agreement about a task that waits to be applied.") % vars(negotiation)
        )
    if negotiation.confidential and negotiation.about in (About.SCOPE, About.DONE_WHEN):
        raise Refused(
            _("Every member reads a task, and these terms are confidential. Edit the task yourself.")
        )
    terms = negotiation.agreement.proposal.terms
    if negotiation.about == About.DURATION:
        edit_task(task, actor=actor, duration_days=terms.duration_days)
    elif negotiation.about == About.OWNER:
        assignee = task.assignee if terms.owner == task.workstream else None
        reassign_task(task, actor=actor, workstream=terms.owner, assignee=assignee)
    elif negotiation.about == About.DONE_WHEN:
        set_criteria(task, actor=actor, criteria=[*criteria_of(task), *terms.text.splitlines()])
    else:
        agreed = _("Agreed in %(number)s: %(terms)s") % {"number": negotiation.number, "terms": terms.text}
        edit_task(task, actor=actor, description=paragraphs(task.description, agreed))
    negotiation.applied_by, negotiation.applied_at = actor, clock.now()
    negotiation.save()
    clear_the_inboxes(negotiation, actor)
    record(actor, "negotiation.applied", negotiation, task=task.number, terms_hash=terms.hash)
    return negotiation
