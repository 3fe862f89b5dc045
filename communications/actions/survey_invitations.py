"""Inviting a group to a survey, by a bulletin that holds the group's shared link."""

from django.db import transaction
from django.utils import dateformat
from django.utils.translation import gettext as _

from communications.actions.bulletins import draft_bulletin, may_go_unaided, send_unaided, submit_bulletin
from communications.actions.surveys import require_open_survey
from communications.delivery.letters import Action
from communications.models.bulletins import Bulletin
from communications.models.stakeholders import Group
from communications.models.surveys import Survey, Tally
from communications.queries.bulletins import readership
from communications.queries.surveys import invitations
from orprogram.errors import Refused
from orprogram.programs.access import Permission, require
from orprogram.programs.models import Actor
from orprogram.programs.writing import lock


def _invitation(tally: Tally, actor: Actor) -> Bulletin:
    """The one that is unsent, or else a new one, which is a reminder if one has gone."""
    survey, program = tally.survey, tally.program
    sent = invitations(survey).filter(key=tally.invitation_key, state=Bulletin.State.SENT).count()
    words = {
        "program": program.name,
        "group": tally.group,
        "day": dateformat.format(survey.last_day, "j F Y"),
        "needed": survey.minimum,
    }
    subject = (
        _("Reminder: five questions about %(program)s") if sent else _("Five questions about %(program)s")
    )
    paragraphs = [
        _(
            "How ready do you feel for the changes at %(program)s? Please score five statements by %(day)s. "
            "It takes a minute, and needs no account. If you have answered already, once is enough."
        ),
        _(
            "The survey is anonymous. Everyone in “%(group)s” has the same link, and results are shown only "
            "if at least %(needed)d people answer. Please pass the link on to colleagues in that group."
        ),
        _("Do not forward this message itself: its other link, to acknowledge or give feedback, names you."),
    ]
    return draft_bulletin(
        program,
        actor=actor,
        kind=Bulletin.Kind.SURVEY,
        subject=subject % words,
        body="\n\n".join(each % words for each in paragraphs),
        groups=[tally.group],
        action=Action(label=_("Answer the survey"), link=tally.path),
        key=tally.invitation_key,
        period=str(sent + 1),
    )


@transaction.atomic
def draft_invitation(survey: Survey, *, actor: Actor, group: Group) -> Bulletin:
    require(actor, Permission.MANAGE, lock(survey).program)
    require_open_survey(survey)
    if (tally := survey.tallies.filter(group=group).first()) is None:
        words = {"survey": survey.number, "group": group}
        raise Refused(_("%(survey)s does not ask “%(group)s”.") % words, field="group")
    return _invitation(tally, actor)


@transaction.atomic
def invite_groups(survey: Survey, *, actor: Actor) -> list[Bulletin]:
    """Each group that has no invitation yet. One with an outside reader waits for approval; the others go."""
    require(actor, Permission.MANAGE, lock(survey).program)
    require_open_survey(survey)
    invited = set(invitations(survey).values_list("key", flat=True))
    made = [_invitation(each, actor) for each in survey.tallies.all() if each.invitation_key not in invited]
    if not made:
        raise Refused(_("Every group has an invitation already."))
    for bulletin in made:
        if may_go_unaided(bulletin):
            send_unaided(bulletin, actor=actor)
        elif readership(bulletin).readers:
            submit_bulletin(bulletin, actor=actor)
    return made
