"""Standard suggestions for each phase and audience. They are model-written, and the same for any program."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _

from communications.adkar.scores import Element
from communications.models.stakeholders import Audience

EVERYONE = ""


@dataclass(frozen=True)
class Advice:
    # What a low score usually means.
    sign: Any
    # By audience. Those under `EVERYONE` suit any.
    interventions: dict[str, list[Any]]
    subject: Any
    opening: Any
    # What the message asks of each audience.
    asks: dict[str, Any]


ADVICE = {
    Element.AWARENESS: Advice(
        sign=_("People do not yet see why the change is needed. Training will not take until they do."),
        interventions={
            EVERYONE: [
                _("Have the sponsor explain, in person, why the change is needed and why now"),
                _("Collect the questions and rumours that are going round, and publish the answers"),
            ],
            "executive": [_("Present what a slow ramp-up would cost, and what readiness work prevents")],
            "managerial": [_("Brief managers ahead of their teams, and give them talking points")],
            "operational": [_("Give a ten-minute talk at the start of each shift, nights included")],
            "external": [_("Hold an open meeting on what will change for them, and when")],
        },
        subject=_("%(program)s: why things are changing"),
        opening=_(
            "%(program)s is getting ready to operate. A plant that is built is not yet a plant that runs: "
            "its people, procedures and support have to be ready on the same day. That is why some ways of "
            "working are changing."
        ),
        asks={
            "executive": _("Please say why this matters, in your own words, when you next meet your teams."),
            "managerial": _("Please talk it through with your team, and send us what you cannot answer."),
            "operational": _("If it is not clear what this means for your job, ask your supervisor."),
            "external": _("Please tell us what you would like to know about how this affects you."),
        },
    ),
    Element.DESIRE: Advice(
        sign=_("People see the reason, but not what they gain, or they fear what they may lose."),
        interventions={
            EVERYONE: [
                _("Hold small listening sessions, and answer each concern by a stated date"),
                _("Ask respected members of the group to help shape the change and speak for it"),
            ],
            "executive": [_("Agree one visible commitment with each executive sponsor")],
            "managerial": [_("Meet each manager to settle the targets that compete with the change")],
            "operational": [_("Set out what changes in rosters, roles and workload, and what does not")],
            "external": [_("Agree with their representatives what they gain, and how to raise a concern")],
        },
        subject=_("%(program)s: tell us what would make this work for you"),
        opening=_(
            "The changes at %(program)s will work only if they work for the people whom they affect. "
            "You may have doubts, or see problems that we have missed. We would rather hear them now."
        ),
        asks={
            "executive": _("Please tell us what you would need to see to back this in public."),
            "managerial": _("Please tell us which of your targets pull against it."),
            "operational": _("Tell your supervisor what would make your shift harder, and what would help."),
            "external": _("Please tell us your concerns, and what a good result would be for you."),
        },
    ),
    Element.KNOWLEDGE: Advice(
        sign=_("People are willing, but do not know what to do differently."),
        interventions={
            EVERYONE: [
                _("List what each role must do differently, and close the gaps in its training"),
                _("Write a one-page guide to each changed task, and keep it where the task is done"),
            ],
            "executive": [_("Walk through the gate criteria and the decisions that will be theirs")],
            "managerial": [_("Run a workshop on the new procedures, approvals and reports")],
            "operational": [_("Train each crew at the equipment, within its own roster")],
            "external": [_("Issue a short guide to the new site rules and contacts")],
        },
        subject=_("%(program)s: what you will do differently"),
        opening=_(
            "As %(program)s moves toward operation, some tasks will be done in a new way. Nobody should "
            "have to guess how. Now is the time to find out what changes for you."
        ),
        asks={
            "executive": _("Please tell us which of the coming decisions you would like a briefing on."),
            "managerial": _("Please check who in your team still needs training, and make time for it."),
            "operational": _("Ask your supervisor which procedures and training apply to your job."),
            "external": _("Please tell us who in your organisation needs to know the new arrangements."),
        },
    ),
    Element.ABILITY: Advice(
        sign=_("People know what to do, but lack the practice, tools or time to do it."),
        interventions={
            EVERYONE: [
                _("Arrange supervised practice on real tasks, with time set aside for it"),
                _("Find and remove what is in the way: access, tools, data or workload"),
            ],
            "executive": [_("Rehearse a start-up decision and a crisis call as a desk exercise")],
            "managerial": [_("Coach each manager through a first full cycle of the new routine")],
            "operational": [_("Put an experienced coach on every shift for the first weeks")],
            "external": [_("Run a joint trial of the new arrangements before they count")],
        },
        subject=_("%(program)s: time to practise"),
        opening=_(
            "Knowing a new way of working is not the same as doing it on a busy day. At %(program)s we "
            "want the first attempts to be made while there is still time to learn from them."
        ),
        asks={
            "executive": _("Please protect the time and the people that practice needs."),
            "managerial": _("Please plan practice into the roster, and tell us what your team lacks."),
            "operational": _("If you lack a tool, a login or practice, stop and tell your supervisor."),
            "external": _("Please try the new arrangements early, and tell us where they fail."),
        },
    ),
    Element.REINFORCEMENT: Advice(
        sign=_("People can work the new way. Without follow-up, the old way comes back."),
        interventions={
            EVERYONE: [
                _("Show the group its adoption figures, and thank those who led the way"),
                _("Withdraw the old forms, spreadsheets and workarounds"),
            ],
            "executive": [_("Make adoption a standing item of the steering meeting")],
            "managerial": [_("Add the new practices to managers' objectives and field visits")],
            "operational": [_("Observe the task on each shift, and act on what the crews report")],
            "external": [_("Review the arrangements with them each quarter, and report what changed")],
        },
        subject=_("%(program)s: making it last"),
        opening=_(
            "A new way of working is most easily lost once the attention has moved on. At %(program)s we "
            "want to keep what works, and to mend what does not."
        ),
        asks={
            "executive": _("Please keep asking about it, and recognise the teams that have made it theirs."),
            "managerial": _("Please look at how the work is really done, and thank those who do it well."),
            "operational": _("If the old way is creeping back, tell your supervisor why it is easier."),
            "external": _("Please tell us what has worked for you, and what has not."),
        },
    ),
}


def interventions_for(phase: Element, audience: str = EVERYONE) -> dict[str, str]:
    """By a key such as `desire-1`, which means one thing for each audience. With none, it gives all."""
    known = ADVICE[phase].interventions
    by_audience = " ".join(f"{each.label}: {text}." for each in Audience for text in known[each])
    texts = [*known[EVERYONE], *(known[audience] if audience else [by_audience])]
    return {f"{phase.value}-{place}": str(text) for place, text in enumerate(texts, 1)}
