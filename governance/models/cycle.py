from django.db import models
from django.utils.translation import gettext_lazy as _

from documents.models import Revision
from governance.models.gates import Decision
from orprogram.ledger.models import AppendOnly
from orprogram.programs.models import Actor, Gate, Program
from orprogram.work.models import Task

LONGEST_NOTE = 1000


class GateStep(AppendOnly):
    """A step of a gate's cycle that has been done. One that is still to come has no row.

    A gate's package was delivered on time if its `DISTRIBUTION` of round 1 was not late. A gate that was
    decided before its cut-off has none: the decision issued its package. Each decision adds its `FOLLOW_UP`
    in its own transaction, so the steps after the last of those are the ones toward the next decision.
    """

    class Kind(models.TextChoices):
        READINESS = "readiness", _("Readiness report")
        CUT_OFF = "cut_off", _("Cut-off and package")
        DISTRIBUTION = "distribution", _("Briefing and distribution")
        FOLLOW_UP = "follow_up", _("Actions, lessons and announcement")

    gate = models.ForeignKey(Gate, models.PROTECT, related_name="steps")
    kind = models.CharField(_("step"), max_length=12, choices=Kind)
    # Counts the gate's steps of this kind. A distribution has the round of its cut-off.
    round = models.PositiveSmallIntegerField(default=1)
    # By the gate's date as it stood when the step was done.
    due_on = models.DateField(_("due"))
    done_on = models.DateField(_("done"))
    gate_date = models.DateField()
    actor = models.ForeignKey(Actor, models.PROTECT, related_name="+")
    # Why the evidence was cut off again.
    reason = models.TextField(_("reason"), blank=True)
    # What it issued: the readiness report, the package or the briefing.
    revision = models.ForeignKey(Revision, models.PROTECT, null=True, blank=True, related_name="+")
    # The `Review` that a cut-off keeps.
    review = models.JSONField(null=True, blank=True)
    # The decision that a follow-up follows, the task for its lessons, and those that a hold or a stop leaves.
    decision = models.OneToOneField(Decision, models.PROTECT, null=True, blank=True, related_name="follow_up")
    task = models.ForeignKey(Task, models.PROTECT, null=True, blank=True, related_name="+")
    actions = models.ManyToManyField(Task, blank=True, related_name="+")

    class Meta:
        verbose_name = _("step of a gate's cycle")
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["gate", "kind", "round"], name="one_step_per_round")]

    def __str__(self) -> str:
        return f"{self.gate.code}: {self.get_kind_display()}"

    @property
    def program(self) -> Program:
        return self.gate.program

    @property
    def days_late(self) -> int:
        return max((self.done_on - self.due_on).days, 0)


class WatchItem(models.Model):
    """A task or a criterion that someone keeps an eye on. The audit log has its earlier notes."""

    gate = models.ForeignKey(Gate, models.PROTECT, related_name="watches")
    # A task's number, or a criterion's `key`.
    item = models.CharField(max_length=220)
    note = models.CharField(_("note"), max_length=LONGEST_NOTE)
    actor = models.ForeignKey(Actor, models.PROTECT, related_name="+")
    flagged_on = models.DateField(_("flagged"))

    class Meta:
        verbose_name = _("watch item")
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["gate", "item"], name="one_watch_per_item")]

    def __str__(self) -> str:
        return self.note

    @property
    def program(self) -> Program:
        return self.gate.program

    @property
    def reference(self) -> str:
        return f"{self.gate.code} {self.item}"[:200]
