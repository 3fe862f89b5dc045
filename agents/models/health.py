from django.db import models
from django.utils.translation import gettext_lazy as _

from orprogram.ledger.models import Job
from orprogram.ledger.pulse import Kind
from orprogram.programs.models import Actor, Program


class Stall(models.Model):
    """One episode of silence, of which a program's manager was told."""

    program = models.ForeignKey(Program, models.PROTECT, related_name="stalls")
    kind = models.CharField(_("kind"), max_length=10, choices=Kind)
    name = models.CharField(_("name"), max_length=200)
    # A run's episode lasts while it stays at this step.
    step = models.PositiveIntegerField(default=0)
    what = models.TextField(_("what was noticed"))
    noticed_at = models.DateTimeField(_("noticed"))
    ended_at = models.DateTimeField(_("ended"), null=True, blank=True)

    class Meta:
        verbose_name = _("stall")
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["program", "kind", "name"], condition=models.Q(ended_at=None), name="one_open_stall"
            )
        ]

    def __str__(self) -> str:
        return self.what

    @property
    def reference(self) -> str:
        return self.name


class FailedJob(models.Model):
    """One spell in which a job kept failing, and what became of it."""

    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        RETRIED = "retried", _("Retried")
        DISCARDED = "discarded", _("Discarded")
        MENDED = "mended", _("No longer failing")

    # None for the installation's own jobs.
    program = models.ForeignKey(Program, models.PROTECT, null=True, blank=True, related_name="failed_jobs")
    number = models.CharField(_("number"), max_length=14)
    job = models.ForeignKey(Job, models.PROTECT, related_name="spells")
    purpose = models.CharField(_("purpose"), max_length=300)
    link = models.CharField(max_length=300, blank=True)
    # One line, with no traceback and no secret.
    error = models.TextField(_("error"))
    failed_at = models.DateTimeField(_("failed"))
    state = models.CharField(_("state"), max_length=10, choices=State, default=State.WAITING)
    settled_by = models.ForeignKey(Actor, models.PROTECT, null=True, blank=True, related_name="+")
    settled_at = models.DateTimeField(_("settled"), null=True, blank=True)
    reason = models.TextField(_("reason"), blank=True)

    class Meta:
        verbose_name = _("failed job")
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["program", "number"], name="one_failed_job_per_number"),
            models.UniqueConstraint(
                fields=["job"], condition=models.Q(state="waiting"), name="one_waiting_spell"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.number} {self.purpose}"

    @property
    def reference(self) -> str:
        return self.number
