from django.db import models
from django.utils.translation import gettext_lazy as _

from agents.models.drafting import Attempt
from agents.models.submissions import Submission
from orprogram.ledger.models import AppendOnly
from orprogram.programs.models import Actor, Program
from orprogram.programs.workstreams import Workstream
from orprogram.work.models import Task


class PeerReview(models.Model):
    """Another workstream's judgement of one submission. Nothing in it can change the work."""

    class State(models.TextChoices):
        PENDING = "pending", _("Under way")
        APPROVED = "approved", _("Approved")
        RETURNED = "returned", _("Returned")
        NOT_REVIEWED = "not_reviewed", _("Not reviewed")
        DROPPED = "dropped", _("No longer needed")

    program = models.ForeignKey(Program, models.PROTECT, related_name="peer_reviews")
    number = models.CharField(_("number"), max_length=14)
    submission = models.ForeignKey(Submission, models.PROTECT, related_name="peer_reviews")
    reviewer = models.CharField(_("reviewer"), max_length=24, choices=Workstream)
    # With no model, the reviewer's lead is asked.
    of_lead = models.BooleanField(default=False)
    # Whether the submission waits for it. One that somebody asked for holds nothing up.
    holds = models.BooleanField(default=False)
    requested_by = models.ForeignKey(Actor, models.PROTECT, related_name="+")
    requested_at = models.DateTimeField(_("asked"))
    # The task's, when the review was asked for.
    criteria = models.JSONField()
    # Why the work needs a person even if this approves it. Some reasons are known as it is handed in.
    caution = models.TextField(blank=True)

    state = models.CharField(_("state"), max_length=12, choices=State, default=State.PENDING)
    # Each is an `agents.reviewing.judging.Checked`.
    verdicts = models.JSONField(default=list, blank=True)
    # Why there was no review, or what a lead said.
    note = models.TextField(blank=True)
    decided_by = models.ForeignKey(Actor, models.PROTECT, null=True, blank=True, related_name="+")
    model = models.CharField(_("model"), max_length=200, blank=True)
    closed_at = models.DateTimeField(null=True, blank=True)

    attempts = models.ManyToManyField(Attempt, related_name="peer_reviews", blank=True)
    # Answers that were no review. A fault of the service is not one.
    tries = models.PositiveSmallIntegerField(default=0)
    # Raised by every request. A job's result counts only if the review is still at its step.
    step = models.PositiveIntegerField(default=0)
    not_before = models.DateTimeField(null=True, blank=True)
    due_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = _("peer review")
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["program", "number"], name="one_peer_review_per_number"),
            models.UniqueConstraint(
                fields=["submission"], condition=models.Q(holds=True), name="one_holding_review"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.number} ({self.get_reviewer_display()})"

    def get_absolute_url(self) -> str:
        return f"{self.submission.get_absolute_url()}#reviews"

    @property
    def reference(self) -> str:
        return self.number

    @property
    def is_pending(self) -> bool:
        return self.state == self.State.PENDING

    @property
    def unmet(self) -> list[dict[str, str]]:
        return [each for each in self.verdicts if not each["met"]]

    @property
    def tone(self) -> str:
        tones = {self.State.APPROVED: "good", self.State.RETURNED: "bad", self.State.NOT_REVIEWED: "warn"}
        return tones.get(self.State(self.state), "neutral")


class DraftReturn(AppendOnly):
    """A draft that a peer or a person sent back. One that a changed fact overtook has none."""

    submission = models.OneToOneField(Submission, models.PROTECT, related_name="draft_return")
    by = models.ForeignKey(Actor, models.PROTECT, related_name="+")
    reason = models.TextField(_("reason"))
    # Not if a person had edited it.
    lowers_trust = models.BooleanField()
    at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.reason


class Rescoping(models.Model):
    """A task that is presumed wrong. While this is open, nothing redrafts it."""

    task = models.ForeignKey(Task, models.PROTECT, related_name="rescopings")
    # The return that opened it. Only later ones count toward the next.
    cause_return = models.OneToOneField(DraftReturn, models.PROTECT, related_name="+")
    opened_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True, blank=True)
    closed_by = models.ForeignKey(Actor, models.PROTECT, null=True, blank=True, related_name="+")
    reason = models.TextField(_("reason"), blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["task"], condition=models.Q(closed_at=None), name="one_open_rescoping"
            )
        ]

    def __str__(self) -> str:
        return self.cause

    @property
    def cause(self) -> str:
        """Of its escalation."""
        return f"rescope:{self.cause_return.submission.number}"


class TrustedAcceptance(AppendOnly):
    """A draft that no person signed, with the trust on which it was accepted."""

    submission = models.OneToOneField(Submission, models.PROTECT, primary_key=True, related_name="on_trust")
    review = models.OneToOneField(PeerReview, models.PROTECT, related_name="+")
    score = models.DecimalField(_("trust"), max_digits=3, decimal_places=2)
    tasks = models.PositiveIntegerField(_("tasks"))

    def __str__(self) -> str:
        words = {"score": self.score, "tasks": self.tasks, "review": self.review}
        return _("No person: trust %(score)s over %(tasks)s tasks, and peer review %(review)s") % words
