"""Acting on a suggestion: its message becomes a draft bulletin, and an intervention a task."""

from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _

from communications.actions.bulletins import draft_bulletin
from communications.actions.milestones import hand_out, make_milestone, require_workable, time_to_act
from communications.adkar.advice import interventions_for
from communications.adkar.scores import Element
from communications.models.adoption import Milestone
from communications.models.bulletins import Bulletin
from communications.models.stakeholders import Group
from communications.queries.suggestions import open_interventions, suggestions
from orprogram.errors import Refused
from orprogram.programs.access import Permission, require
from orprogram.programs.models import Actor, User
from orprogram.programs.workstreams import Workstream
from orprogram.programs.writing import lock
from orprogram.work.actions.planning import check_owner


@transaction.atomic
def draft_change_message(group: Group, *, actor: Actor, phase: str | None = None) -> Bulletin:
    """For the group's own phase, unless one is named. While an earlier draft is unsent, it gives that."""
    program = lock(group).program
    require(actor, Permission.MANAGE, program)
    [suggestion] = suggestions(program, phase, group)
    key = f"adkar:{group.pk}:{suggestion.phase.value}"
    return draft_bulletin(
        program,
        actor=actor,
        kind=Bulletin.Kind.CHANGE,
        subject=suggestion.subject,
        body=suggestion.body,
        groups=[group],
        key=key,
        period=str(program.bulletins.filter(key=key, state=Bulletin.State.SENT).count() + 1),
    )


@transaction.atomic
def take_up_intervention(
    group: Group, *, actor: Actor, key: str, assignee: User | None = None, due_on: date | None = None
) -> Milestone:
    """It is the actor's own, unless an assignee is named. While an earlier task is open, it gives that."""
    program = lock(group).program
    require(actor, Permission.MANAGE, program)
    known = {
        name: (phase, text)
        for phase in Element
        for name, text in interventions_for(phase, group.audience).items()
    }
    if key not in known:
        words = {"key": key, "known": ", ".join(known)}
        raise Refused(_("There is no intervention “%(key)s”. They are: %(known)s.") % words, field="key")
    if earlier := open_interventions(group).get(key):
        return earlier
    check_owner(program, Workstream.GOVERNANCE, assignee)
    require_workable(program, due_on := due_on or time_to_act(program), "due_on")
    phase, text = known[key]
    about = _("An intervention to build %(phase)s in %(group)s.") % {
        "phase": phase.label.lower(),
        "group": group,
    }
    own = {"kind": Milestone.Kind.INTERVENTION, "group": group, "suggestion": key}
    made = make_milestone(program, actor, f"{group}: {text}", about, due_on, assignee or actor.user, **own)
    return hand_out(made, actor)
