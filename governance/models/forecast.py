from django.core.validators import MaxValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from orprogram.work.models import Task

MOST_DAYS = 10_000


class Estimate(models.Model):
    """The ends of a three-point estimate for the whole task. Its duration is the most likely value."""

    task = models.OneToOneField(Task, models.PROTECT, related_name="estimate")
    optimistic = models.PositiveIntegerField(_("optimistic (working days)"))
    pessimistic = models.PositiveIntegerField(
        _("pessimistic (working days)"), validators=[MaxValueValidator(MOST_DAYS)]
    )

    class Meta:
        verbose_name = _("estimate")
        ordering = ["task_id"]

    def __str__(self) -> str:
        return f"{self.task.number}: {self.optimistic} to {self.pessimistic}"
