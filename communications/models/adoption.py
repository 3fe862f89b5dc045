from datetime import date, timedelta
from decimal import Decimal

from django.core.validators import MaxValueValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from communications.adkar.tracking import Course, Direction, Track
from communications.models.stakeholders import Group
from orprogram.programs.models import Actor, Program, User
from orprogram.work.models import Task

LONGEST_FOLLOW_UP = 730


class Wave(models.Model):
    """Something that some groups start to use or do on one day."""

    class State(models.TextChoices):
        PLANNED = "planned", _("Planned")
        PREPARING = "preparing", _("Preparing")
        LIVE = "live", _("Live")
        ADOPTED = "adopted", _("Adopted")
        CANCELLED = "cancelled", _("Cancelled")

    program = models.ForeignKey(Program, models.PROTECT, related_name="waves")
    number = models.CharField(_("number"), max_length=14)
    title = models.CharField(_("what is adopted"), max_length=150)
    description = models.TextField(_("description"), blank=True)
    groups = models.ManyToManyField(Group, related_name="waves")
    owner = models.ForeignKey(User, models.PROTECT, related_name="+")
    starts_on = models.DateField(_("preparation starts"))
    # The day on which it really went live. The planned day is its go-live task's.
    live_on = models.DateField(_("went live"), null=True, blank=True)
    # The go-live day from which its checks were last dated.
    checks_from = models.DateField()
    cancelled_because = models.TextField(blank=True)

    class Meta:
        verbose_name = _("wave")
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["program", "number"], name="one_wave_per_number")]

    def __str__(self) -> str:
        return f"{self.number} {self.title}"

    def get_absolute_url(self) -> str:
        return reverse("wave", args=[self.program.code, self.number])

    @property
    def reference(self) -> str:
        return self.number

    @property
    def go_live(self) -> "Milestone":
        return next(each for each in self.milestones.all() if each.kind == Milestone.Kind.GO_LIVE)

    @property
    def go_live_on(self) -> date:
        return self.live_on or self.go_live.task.due_date

    @property
    def open_milestones(self) -> list["Milestone"]:
        return [each for each in self.milestones.all() if not each.task.is_closed]

    @property
    def state(self) -> "Wave.State":
        if self.cancelled_because:
            return self.State.CANCELLED
        if self.live_on:
            return self.State.LIVE if self.open_milestones else self.State.ADOPTED
        return self.State.PLANNED if self.program.today() < self.starts_on else self.State.PREPARING

    @property
    def tone(self) -> str:
        return {"preparing": "info", "live": "info", "adopted": "good"}.get(self.state, "neutral")

    @property
    def off_track(self) -> int:
        watched = [] if self.cancelled_because else self.indicators.all()
        return sum(each.track == Track.OFF for each in watched)


class MilestoneManager(models.Manager["Milestone"]):
    def get_queryset(self) -> models.QuerySet["Milestone"]:
        return super().get_queryset().select_related("task__assignee", "task__program")


class Milestone(models.Model):
    """What a task means to adoption. Its title, date, state and assignee are the task's alone."""

    class Kind(models.TextChoices):
        MILESTONE = "milestone", _("Milestone")
        GO_LIVE = "go_live", _("Go-live")
        CHECK = "check", _("Reinforcement check")
        ACTION = "action", _("Corrective action")
        INTERVENTION = "intervention", _("Intervention")

    class Outcome(models.TextChoices):
        HELD = "held", _("It has held")
        SLIPPED = "slipped", _("It has slipped")

    task = models.OneToOneField(Task, models.PROTECT, related_name="+")
    kind = models.CharField(_("kind"), max_length=12, choices=Kind)
    # An intervention has a group, and the key of the suggestion that it follows. The others have a wave.
    wave = models.ForeignKey(Wave, models.PROTECT, null=True, blank=True, related_name="milestones")
    group = models.ForeignKey(Group, models.PROTECT, null=True, blank=True, related_name="interventions")
    suggestion = models.CharField(max_length=40, blank=True)
    # Of a check: calendar days after go-live.
    days = models.PositiveSmallIntegerField(null=True, blank=True)
    outcome = models.CharField(_("outcome"), max_length=8, choices=Outcome, blank=True)
    note = models.TextField(_("note"), blank=True)

    objects = MilestoneManager()

    class Meta:
        verbose_name = _("milestone")
        ordering = ["task__due_date", "pk"]

    def __str__(self) -> str:
        return str(self.task)

    def get_absolute_url(self) -> str:
        return reverse("adoption-milestone", args=[self.program.code, self.task.number])

    @property
    def program(self) -> Program:
        return self.task.program

    @property
    def can_be_dropped(self) -> bool:
        """A wave is not adopted without its go-live and its checks."""
        return not self.task.is_closed and self.kind not in (self.Kind.GO_LIVE, self.Kind.CHECK)

    @property
    def standing(self) -> tuple[str, str]:
        """A tone and a word."""
        task = self.task
        if self.outcome:
            return "good" if self.outcome == self.Outcome.HELD else "warn", self.get_outcome_display()
        if task.is_closed:
            return "good" if task.is_done else "neutral", task.get_status_display()
        if task.blocked_at:
            return "bad", task.get_status_display()
        return (
            ("bad", str(_("Overdue"))) if task.due_date < self.program.today() else ("info", str(_("Open")))
        )


class Indicator(models.Model):
    program = models.ForeignKey(Program, models.PROTECT, related_name="adoption_indicators")
    wave = models.ForeignKey(Wave, models.PROTECT, related_name="indicators")
    number = models.CharField(_("number"), max_length=14)
    name = models.CharField(_("name"), max_length=150)
    unit = models.CharField(_("unit"), max_length=20, blank=True)
    baseline = models.DecimalField(_("baseline"), max_digits=14, decimal_places=2)
    target = models.DecimalField(_("target"), max_digits=14, decimal_places=2)
    direction = models.CharField(_("direction"), max_length=4, choices=Direction)
    days = models.PositiveSmallIntegerField(
        _("days after go-live"), default=90, validators=[MaxValueValidator(LONGEST_FOLLOW_UP)]
    )

    class Meta:
        verbose_name = _("indicator")
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["program", "number"], name="one_indicator_per_number")]

    def __str__(self) -> str:
        return f"{self.number} {self.name}"

    def get_absolute_url(self) -> str:
        return f"{self.wave.get_absolute_url()}#{self.number}"

    @property
    def reference(self) -> str:
        return self.number

    @property
    def course(self) -> Course:
        """It runs from go-live, unless the target is due by then."""
        live = self.wave.go_live_on
        starts_on = live if self.days else self.wave.starts_on
        return Course(self.baseline, self.target, self.direction, starts_on, live + timedelta(days=self.days))

    @property
    def latest(self) -> "Reading | None":
        return max(self.readings.all(), key=lambda each: each.day, default=None)

    @property
    def track(self) -> Track:
        latest = self.latest
        return self.course.track(latest.value, latest.day, self.program.today()) if latest else Track.UNREAD


class Reading(models.Model):
    indicator = models.ForeignKey(Indicator, models.PROTECT, related_name="readings")
    day = models.DateField(_("day"))
    value = models.DecimalField(_("value"), max_digits=14, decimal_places=2)
    note = models.CharField(_("note"), max_length=300, blank=True)
    recorded_by = models.ForeignKey(Actor, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["day"]
        constraints = [models.UniqueConstraint(fields=["indicator", "day"], name="one_reading_per_day")]

    def __str__(self) -> str:
        return f"{self.day}: {self.value}"

    @property
    def expected(self) -> Decimal:
        return self.indicator.course.expected(self.day)
