from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from orprogram.ledger.models import AppendOnly
from orprogram.programs.models import Actor, Gate, Program
from orprogram.programs.workstreams import Workstream
from orprogram.work.models.approvals import Approval
from orprogram.work.models.tasks import Task
from orprogram.work.plans import DatedPlan


class PlanChange(AppendOnly):
    """A proposed change of scope or of dates. Its approval says what became of it."""

    program = models.ForeignKey(Program, models.PROTECT, related_name="plan_changes")
    number = models.CharField(_("number"), max_length=12)
    change = models.TextField(_("change"))
    reason = models.TextField(_("reason"))
    terms = models.JSONField()
    # As it was worked out for the signer.
    impact = models.JSONField()
    proposed_by = models.ForeignKey(Actor, models.PROTECT, related_name="+")
    approval = models.OneToOneField(Approval, models.PROTECT, related_name="plan_change")

    class Meta:
        verbose_name = _("plan change")
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["program", "number"], name="one_plan_change_per_number")
        ]

    def __str__(self) -> str:
        return self.number

    def get_absolute_url(self) -> str:
        return self.approval.get_absolute_url()

    @property
    def reference(self) -> str:
        return self.number


class Baseline(AppendOnly):
    """The plan as set-up, or a change of scope or of a gate's date, left it."""

    program = models.ForeignKey(Program, models.PROTECT, related_name="baselines")
    number = models.CharField(_("number"), max_length=12)
    change = models.TextField(_("change"))
    reason = models.TextField(_("reason"), blank=True)
    taken_by = models.ForeignKey(Actor, models.PROTECT, related_name="+")
    taken_at = models.DateTimeField()
    content = models.JSONField()
    # The plan just before the change: the baseline before, with the everyday edits since. None at set-up.
    replaced = models.JSONField(null=True, blank=True)
    proposal = models.OneToOneField(
        PlanChange, models.PROTECT, null=True, blank=True, related_name="baseline"
    )

    class Meta:
        verbose_name = _("baseline")
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["program", "number"], name="one_baseline_per_number")]

    def __str__(self) -> str:
        return self.number

    def get_absolute_url(self) -> str:
        return reverse("baseline", args=[self.program.code, self.number])

    @property
    def reference(self) -> str:
        return self.number

    @cached_property
    def plan(self) -> DatedPlan:
        return DatedPlan.model_validate(self.content)

    @cached_property
    def plan_before(self) -> DatedPlan | None:
        return DatedPlan.model_validate(self.replaced) if self.replaced else None


class Placement(AppendOnly):
    """A task's place in the plan from one moment on. It holds what changes between two baselines."""

    task = models.ForeignKey(Task, models.PROTECT, related_name="placements")
    workstream = models.CharField(max_length=24, choices=Workstream)
    gate = models.ForeignKey(Gate, models.PROTECT, null=True, blank=True, related_name="+")
    start_date = models.DateField()
    due_date = models.DateField()
    at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.task.number} {self.start_date} – {self.due_date}"
