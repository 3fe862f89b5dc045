from datetime import date

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from communications.models.deliveries import Channel
from communications.models.stakeholders import Audience, Group
from communications.periods import period_around
from orprogram.programs.models import Program

# The updates that a group may read. The first two hold costs and the reasons for blockers.
MAY_READ: dict[str, list[str]] = {
    Audience.EXECUTIVE: Audience.values,
    Audience.MANAGERIAL: Audience.values,
    Audience.OPERATIONAL: [Audience.OPERATIONAL, Audience.EXTERNAL],
    Audience.EXTERNAL: [Audience.EXTERNAL],
}


class PlanLine(models.Model):
    """Who hears what, how and how often. Its updates are bulletins whose key starts with its own."""

    class Frequency(models.TextChoices):
        WEEKLY = "weekly", _("Weekly")
        FORTNIGHTLY = "fortnightly", _("Fortnightly")
        MONTHLY = "monthly", _("Monthly")
        GATE = "gate", _("At each gate decision")

    program = models.ForeignKey(Program, models.PROTECT, related_name="plan_lines")
    number = models.CharField(_("number"), max_length=14)
    groups = models.ManyToManyField(Group, related_name="plan_lines")
    # Empty gives each group the update for its own audience.
    content = models.CharField(_("content"), max_length=12, choices=Audience, blank=True)
    channel = models.CharField(_("channel"), max_length=6, choices=Channel, default=Channel.EMAIL)
    frequency = models.CharField(_("frequency"), max_length=12, choices=Frequency)
    starts_on = models.DateField(_("starts"))
    # An update with an outside reader waits for approval all the same.
    unaided = models.BooleanField(_("goes without approval"), default=False)
    active = models.BooleanField(_("active"), default=True)
    last_run_on = models.DateField(null=True, blank=True)
    # The first day of a period, or a gate's decision.
    last_period = models.CharField(max_length=20, blank=True)

    class Meta:
        verbose_name = _("line of the communication plan")
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["program", "number"], name="one_plan_line_per_number")]

    def __str__(self) -> str:
        return self.number

    def get_absolute_url(self) -> str:
        return reverse("plan-line", args=[self.program.code, self.number])

    @property
    def reference(self) -> str:
        return self.number

    @property
    def key(self) -> str:
        return f"plan:{self.number}:"

    @property
    def content_label(self) -> str:
        contents = {self.content_for(group) for group in self.groups.all()}
        if len(contents) != 1:
            return gettext("Each group's own update")
        return gettext("%(audience)s update") % {"audience": Audience(contents.pop()).label}

    def content_for(self, group: Group) -> str:
        """A group's audience may have changed since the line was written."""
        return self.content if self.content in MAY_READ[group.audience] else group.audience

    @property
    def next_period(self) -> date | None:
        """The first day of the period that is owed an update next. Periods that were missed are not owed."""
        if not self.active or self.frequency == self.Frequency.GATE:
            return None
        day = max(self.program.today(), self.starts_on)
        present, following = period_around(day, self.frequency, self.starts_on)
        return following if self.last_run_on and self.last_run_on >= present else present

    @property
    def next_on(self) -> date | None:
        period, program = self.next_period, self.program
        return period and program.calendar.on_or_after(max(period, program.today()))
