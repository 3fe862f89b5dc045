"""Asking for a peer review, giving one, and ending one."""

from collections.abc import Sequence
from dataclasses import asdict

from django.db import transaction
from django.utils.translation import gettext as _

from agents.actions import gateway
from agents.actions.after_review import pass_on
from agents.actions.returns import reason_given
from agents.actions.review_holds import open_review, return_by_peer
from agents.models import Standing, Submission
from agents.models.reviews import PeerReview
from agents.queries.reviews import (
    is_live,
    may_ask_for_review,
    may_give_review,
    reviewers_for,
    why_no_review,
)
from agents.reviewing.judging import Checked
from orprogram import clock
from orprogram.errors import Forbidden, Refused
from orprogram.programs.access import members
from orprogram.programs.models import Actor
from orprogram.programs.workstreams import Workstream
from orprogram.programs.writing import lock, record
from orprogram.work.actions.inbox import notify, settle

State = PeerReview.State


def _key(review: PeerReview) -> str:
    return f"peer-review:{review.number}"


def _ask_a_lead(submission: Submission, reviewers: Sequence[Workstream], actor: Actor) -> PeerReview:
    others = (each for each in members(submission.program) if each.user != submission.author.person)
    led = {workstream for each in others for workstream in each.led}
    if (reviewer := next((each for each in reviewers if each in led), None)) is None:
        raise Refused(_("No model is configured, and no other workstream has a lead who could review it."))
    review = open_review(submission, reviewer, actor=actor, of_lead=True)
    lead_in = _("%(who)s asks for a review. No model is configured, so it comes to you. The criteria are:")
    notify(
        submission.program,
        _key(review),
        to=[reviewer.agent],
        subject=_("Please review: %(title)s") % {"title": submission.title},
        body="\n".join([lead_in % {"who": actor}, *(f"- {each}" for each in review.criteria)]),
        link=review.get_absolute_url(),
        requires_action=True,
    )
    return review


@transaction.atomic
def request_review(submission: Submission, *, actor: Actor) -> PeerReview:
    """Code chooses the reviewer. With no model it is a lead, and the review's `of_lead` says so."""
    if not may_ask_for_review(actor, lock(submission)):
        raise Forbidden(_("Only its author, a lead, the manager or the director may ask for a review."))
    if why := why_no_review(submission):
        raise Refused(why)
    if not (reviewers := reviewers_for(submission)):
        raise Refused(_("Every other specialist has reviewed it."))
    if submission.program.policy.model_provider:
        return open_review(submission, reviewers[0], actor=actor)
    return _ask_a_lead(submission, reviewers, actor)


def _close(review: PeerReview, state: State, actor: Actor, note: str = "") -> None:
    review.state, review.note, review.closed_at = state, note, clock.now()
    review.save()
    settle(review.program.messages.filter(key=_key(review)), actor)
    unmet = [each["number"] for each in review.unmet]
    record(actor, f"peer_review.{state}", review, of=review.submission.number, unmet=unmet)


def _report(review: PeerReview) -> None:
    """To whoever asked for it, and to the lead if it faults work that it cannot stop."""
    submission, asker = review.submission, review.requested_by.person
    assert submission.task is not None
    is_too_late = review.state == State.RETURNED and submission.standing.state == Standing.State.ACCEPTED
    by_outsider = review.requested_by.kind == Actor.Kind.OUTSIDE_AGENT
    askers = [asker.address] if asker else [review.requested_by.handle] if by_outsider else []
    if to := [*askers, *(submission.task.addresses if is_too_late else [])]:
        words = {"state": review.get_state_display(), "title": submission.title}
        notify(
            review.program,
            f"{_key(review)}:ended",
            to=dict.fromkeys(to),
            subject=_("Peer review of %(title)s: %(state)s") % words,
            body=_("It had already been accepted, and stays in force until it is revised.")
            if is_too_late
            else str(review),
            link=review.get_absolute_url(),
            requires_action=is_too_late,
        )


def _go_on(review: PeerReview) -> None:
    if review.holds and review.submission.standing.state == Standing.State.IN_REVIEW:
        pass_on(review)
    _report(review)


def conclude_review(review: PeerReview, verdicts: Sequence[Checked], *, actor: Actor, note: str = "") -> None:
    """Within an action."""
    review.verdicts, review.decided_by = [asdict(each) for each in verdicts], actor
    _close(review, State.RETURNED if review.unmet else State.APPROVED, actor, note)
    if review.unmet and review.submission.standing.state in Standing.WAITING:
        lines = [_("%(review)s found these criteria not met:") % {"review": review}]
        lines += [f"- {each['criterion']}" for each in review.unmet]
        return_by_peer(review.submission, actor=actor, note="\n".join(lines))
    _go_on(review)


def go_unreviewed(review: PeerReview, why: str) -> None:
    """Within an action."""
    _close(review, State.NOT_REVIEWED, Actor.orchestrator(), why)
    _go_on(review)


def drop_review(review: PeerReview) -> None:
    """Within an action: its submission was set aside, or its task was cancelled."""
    actor = Actor.orchestrator()
    _close(review, State.DROPPED, actor)
    if review.submission.standing.state == Standing.State.IN_REVIEW:
        note = _("The task was cancelled.")
        gateway.set_aside(review.submission, Standing.State.WITHDRAWN, actor=actor, note=note)


def require_reviewer(actor: Actor, review: PeerReview) -> None:
    if not may_give_review(actor, review):
        raise Forbidden(_("Only the lead who was asked may give this review, and not of their own work."))
    if not (review.is_pending and is_live(review.submission)):
        raise Refused(_("%(number)s is over.") % {"number": review.number})


@transaction.atomic
def give_review(review: PeerReview, *, actor: Actor, comment: str, unmet: int | None = None) -> PeerReview:
    """A lead approves, or returns the work for the criterion whose number is `unmet`."""
    require_reviewer(actor, lock(review))
    criteria = dict(enumerate(review.criteria, 1))
    if unmet is not None and unmet not in criteria:
        raise Refused(
            _("The criteria are numbered 1 to %(count)s.") % {"count": len(criteria)}, field="unmet"
        )
    comment = reason_given(comment, "comment", _("Say what you checked, or what is wrong."))
    if unmet is None:
        conclude_review(review, [], actor=actor, note=comment)
    else:
        conclude_review(review, [Checked(unmet, criteria[unmet], False, comment)], actor=actor)
    return review
