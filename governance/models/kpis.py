from decimal import Decimal
from functools import cached_property
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from governance.kpis.limits import plain
from governance.kpis.metrics import Perspective
from governance.kpis.results import Scorecard
from orprogram.ledger.models import AppendOnly
from orprogram.programs.models import Actor, Program
from orprogram.programs.workstreams import Workstream
from orprogram.work.models import Task


def _figure(label: Any, **options: Any) -> Any:
    return models.DecimalField(label, max_digits=15, decimal_places=3, **options)


def _place() -> Any:
    """Blank for the whole program."""
    return models.CharField(_("workstream"), max_length=24, choices=Workstream, blank=True)


class Kpi(models.Model):
    """A KPI in one program. A built-in one gets its row when something is first kept about it."""

    class Better(models.TextChoices):
        HIGHER = "higher", _("Higher")
        LOWER = "lower", _("Lower")

    program = models.ForeignKey(Program, models.PROTECT, related_name="kpis")
    key = models.CharField(_("key"), max_length=60)
    enabled = models.BooleanField(_("switched on"), default=True)

    # The rest defines one of the program's own, and is blank for a built-in one.
    title = models.CharField(_("title"), max_length=120, blank=True)
    perspective = models.CharField(_("perspective"), max_length=20, choices=Perspective, blank=True)
    method = models.CharField(_("how it is measured"), max_length=500, blank=True)
    unit = models.CharField(_("unit"), max_length=20, blank=True)
    better = models.CharField(_("which is better"), max_length=6, choices=Better, blank=True)
    target = _figure(_("target"), null=True, blank=True)
    limit = _figure(_("red limit"), null=True, blank=True)
    # Without one, the program and each workstream have readings of their own.
    workstream = _place()

    class Meta:
        verbose_name = _("KPI")
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["program", "key"], name="one_kpi_per_key")]

    def __str__(self) -> str:
        return self.key

    def get_absolute_url(self) -> str:
        return reverse("kpi", args=[self.program.code, self.key])

    @property
    def reference(self) -> str:
        return self.key


class KpiTarget(models.Model):
    """An edit. For the program, what a setting holds is kept there, and is null here."""

    kpi = models.ForeignKey(Kpi, models.PROTECT, related_name="targets")
    workstream = _place()
    target = _figure(_("target"), null=True, blank=True)
    limit = _figure(_("red limit"), null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kpi", "workstream"], name="one_target_per_place")]

    def __str__(self) -> str:
        return f"{self.kpi} {self.workstream}"


class KpiReading(AppendOnly):
    """What a person read. A later entry for the same day corrects an earlier one."""

    kpi = models.ForeignKey(Kpi, models.PROTECT, related_name="readings")
    workstream = _place()
    day = models.DateField(_("day"))
    value = _figure(_("value"))
    note = models.CharField(_("note"), max_length=500, blank=True)
    entered_by = models.ForeignKey(Actor, models.PROTECT, related_name="+")
    entered_at = models.DateTimeField()

    class Meta:
        verbose_name = _("reading")
        ordering = ["-day", "-pk"]

    def __str__(self) -> str:
        return f"{self.kpi} {self.day}"

    @property
    def figure(self) -> Decimal:
        return plain(self.value)


class Breach(models.Model):
    """A spell of red, and its one corrective action."""

    kpi = models.ForeignKey(Kpi, models.PROTECT, related_name="breaches")
    cause = models.CharField(max_length=60)
    workstream = _place()
    began_on = models.DateField()
    ended_on = models.DateField(null=True, blank=True)
    task = models.OneToOneField(Task, models.PROTECT, related_name="breach")
    # What was done about it.
    outcome = models.TextField(blank=True)

    class Meta:
        verbose_name = _("corrective action")
        ordering = ["-pk"]

    def __str__(self) -> str:
        return str(self.task)

    @property
    def program(self) -> Program:
        return self.kpi.program


class ScorecardSnapshot(AppendOnly):
    """The scorecard as it stood at the first look of a day."""

    program = models.ForeignKey(Program, models.PROTECT, related_name="scorecard_snapshots")
    day = models.DateField()
    taken_at = models.DateTimeField()
    content = models.JSONField()
    # Each KPI's values and colours again, by its key, so that a trend reads only its own.
    figures = models.JSONField()
    # In percent. Null while the plan has no tasks.
    planned = models.DecimalField(max_digits=4, decimal_places=1, null=True, blank=True)
    earned = models.DecimalField(max_digits=4, decimal_places=1, null=True, blank=True)

    class Meta:
        ordering = ["-day"]
        constraints = [models.UniqueConstraint(fields=["program", "day"], name="one_snapshot_a_day")]

    def __str__(self) -> str:
        return self.day.isoformat()

    @cached_property
    def scorecard(self) -> Scorecard:
        return Scorecard.model_validate(self.content)
