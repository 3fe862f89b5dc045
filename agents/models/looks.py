from django.db import models

from orprogram.programs.models import Program


class Look(models.Model):
    """How much of a program's audit log the orchestrator has acted on, and how long that took."""

    program = models.OneToOneField(Program, models.CASCADE, related_name="+")
    sequence = models.PositiveBigIntegerField()
    # The last day on which it found something new, and the longest that an event had waited on that day.
    day = models.DateField()
    longest_wait = models.DurationField()

    def __str__(self) -> str:
        return str(self.sequence)
