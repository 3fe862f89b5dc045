from django.db import models
from django.utils.translation import gettext_lazy as _

from agents.drafting.phases import Phase
from agents.models.drafting import Attempt, Run
from agents.models.submissions import Submission
from orprogram.ledger.models import AppendOnly
from orprogram.programs.models import Actor, Program
from orprogram.work.models import Approval, Message, Task


class PhaseChange(AppendOnly):
    """A run's phase from one moment on."""

    run = models.ForeignKey(Run, models.PROTECT, related_name="phases")
    phase = models.CharField(_("phase"), max_length=12, choices=Phase)
    note = models.TextField(blank=True)
    actor = models.ForeignKey(Actor, models.PROTECT, related_name="+")
    at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.get_phase_display()


class Plan(AppendOnly):
    """What a specialist means to do, once code has checked it. A changed plan is a new one."""

    program = models.ForeignKey(Program, models.PROTECT, related_name="run_plans")
    number = models.CharField(_("number"), max_length=14)
    # The run that made it. A rework goes on under it too.
    run = models.ForeignKey(Run, models.PROTECT, related_name="plans")
    # None where code added to the last plan what the draft assumed.
    attempt = models.ForeignKey(Attempt, models.PROTECT, null=True, blank=True, related_name="plans")
    intent = models.TextField(_("intent"))
    # Headings, equipment or themes: those that it covers, and those of the task that it does not.
    scope = models.JSONField(default=list)
    left_out = models.JSONField(default=list)
    risks = models.JSONField(default=list)
    # Each has `what` and `value`.
    assumptions = models.JSONField(default=list)
    checks = models.JSONField(default=list)
    # The task's criteria then, and a digest of them with its wording.
    criteria = models.JSONField(default=list)
    task_digest = models.CharField(max_length=64)
    # Why code did not find it routine. With none, it passed on the fast path and has no approval.
    not_routine = models.JSONField(default=list)
    approval = models.OneToOneField(Approval, models.PROTECT, null=True, blank=True, related_name="run_plan")
    made_at = models.DateTimeField()

    class Meta:
        verbose_name = _("plan of a run")
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["program", "number"], name="one_run_plan_per_number")]

    def __str__(self) -> str:
        return self.number

    @property
    def reference(self) -> str:
        return self.number

    @property
    def standing(self) -> str:
        return self.approval.state if self.approval else "fast_path"

    @property
    def is_approved(self) -> bool:
        return self.approval is None or self.approval.state == Approval.State.APPROVED


class DoneWhen(models.Model):
    """A task's own criteria, in place of those of its type."""

    task = models.OneToOneField(Task, models.PROTECT, primary_key=True, related_name="done_when")
    criteria = models.JSONField(default=list)

    def __str__(self) -> str:
        return "; ".join(self.criteria)


class Proof(AppendOnly):
    """Where a submission meets one criterion. The last one for a criterion counts."""

    submission = models.ForeignKey(Submission, models.PROTECT, related_name="proofs")
    criterion = models.TextField(_("criterion"))
    # A heading, or the equipment or theme of some rows.
    place = models.CharField(_("where"), max_length=300, blank=True)
    words = models.TextField(_("words"))
    # Whether code found the words there. It cannot in an uploaded document.
    checked = models.BooleanField()
    given_by = models.ForeignKey(Actor, models.PROTECT, related_name="+")
    at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.words


class Struggle(AppendOnly):
    """An honest stop. No score may count it, nor the attempt that made it (`Attempt.HONEST`)."""

    class Kind(models.TextChoices):
        STUCK = "stuck", _("Stuck")
        DISAGREED = "disagreed", _("Its sources disagree")
        PARTIAL = "partial", _("Part of the work")

    task = models.ForeignKey(Task, models.PROTECT, related_name="struggles")
    # None for an outside agent or a person.
    run = models.ForeignKey(Run, models.PROTECT, null=True, blank=True, related_name="struggles")
    actor = models.ForeignKey(Actor, models.PROTECT, related_name="+")
    kind = models.CharField(_("kind"), max_length=10, choices=Kind)
    lines = models.JSONField(default=list)
    # The request to the lead. None where a run had used up its stops, and was escalated.
    message = models.ForeignKey(Message, models.PROTECT, null=True, blank=True, related_name="+")
    at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.get_kind_display()
