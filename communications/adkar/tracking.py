"""Whether an indicator of adoption is where it should be by now. No ORM."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from django.db import models
from django.utils.translation import gettext_lazy as _

from orprogram.formats.reports.model import Tone


class Direction(models.TextChoices):
    UP = "up", _("Higher is better")
    DOWN = "down", _("Lower is better")


class Track(models.TextChoices):
    UNREAD = "unread", _("No reading")
    OFF = "off_track", _("Off track")
    ON = "on_track", _("On track")
    MET = "met", _("Target met")

    @property
    def tone(self) -> Tone:
        return "neutral" if self is Track.UNREAD else "bad" if self is Track.OFF else "good"


@dataclass(frozen=True)
class Course:
    """The straight line from the baseline on one day to the target on another."""

    baseline: Decimal
    target: Decimal
    direction: str
    starts_on: date
    ends_on: date

    def _reaches(self, value: Decimal, mark: Decimal) -> bool:
        return value >= mark if self.direction == Direction.UP else value <= mark

    def expected(self, day: date) -> Decimal:
        """A target that the baseline already meets is a level to hold."""
        if day >= self.ends_on or self._reaches(self.baseline, self.target):
            return self.target
        if day <= self.starts_on:
            return self.baseline
        gone, whole = (day - self.starts_on).days, (self.ends_on - self.starts_on).days
        return (self.baseline + (self.target - self.baseline) * gone / whole).quantize(Decimal("0.01"))

    def track(self, value: Decimal, read_on: date, today: date) -> Track:
        """A reading is judged on its own day, until the target's day has passed."""
        if self._reaches(value, self.target):
            return Track.MET
        in_time = today <= self.ends_on and self._reaches(value, self.expected(read_on))
        return Track.ON if in_time else Track.OFF
