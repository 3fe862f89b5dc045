from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from documents.models import Revision
from orprogram.ledger.models import AppendOnly
from orprogram.programs.models import Actor, Gate, Program


class Level(models.TextChoices):
    EXECUTIVE = "executive", _("Executive report")
    MANAGERIAL = "managerial", _("Managerial report")
    OPERATIONAL = "operational", _("Operational report")
    # Slides for a meeting. It has no schedule.
    BRIEFING = "briefing", _("Executive briefing")


class ReportIssue(AppendOnly):
    """One issue of a report, which is a revision of its level's document."""

    program = models.ForeignKey(Program, models.PROTECT, related_name="report_issues")
    number = models.CharField(_("number"), max_length=14)
    level = models.CharField(_("level"), max_length=12, choices=Level)
    # The gate whose meeting a briefing is for.
    gate = models.ForeignKey(Gate, models.PROTECT, null=True, blank=True, related_name="briefings")
    # Names the occasion, where there must be only one issue for it.
    key = models.CharField(max_length=120, blank=True)
    period_start = models.DateField(_("from"))
    period_end = models.DateField(_("to"))
    # None where somebody asked for it between the scheduled ones.
    due_on = models.DateField(_("due"), null=True, blank=True)
    issued_on = models.DateField(_("issued"))
    issued_at = models.DateTimeField()
    issued_by = models.ForeignKey(Actor, models.PROTECT, related_name="+")
    revision = models.OneToOneField(Revision, models.PROTECT, related_name="+")
    # Its headline figures, against which the next issue tells what has changed.
    figures = models.JSONField()

    class Meta:
        verbose_name = _("issue of a report")
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["program", "number"], name="one_report_issue_per_number"),
            models.UniqueConstraint(
                fields=["program", "level", "key"],
                condition=~models.Q(key=""),
                name="one_report_issue_per_key",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.number} {self.get_level_display()}"

    def get_absolute_url(self) -> str:
        return reverse("report-issue", args=[self.program.code, self.number])

    @property
    def reference(self) -> str:
        return self.number

    @property
    def is_late(self) -> bool:
        return self.due_on is not None and self.issued_on > self.due_on


class ScheduledReport(models.Model):
    """A period for which a report is or was owed. Each level that is on has one that is still waiting.

    Those with `due_on` in the past are the record of timeliness: on time if issued by that day.
    """

    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        ISSUED = "issued", _("Issued")
        # A later period fell due before it was issued.
        MISSED = "missed", _("Missed")

    program = models.ForeignKey(Program, models.PROTECT, related_name="scheduled_reports")
    level = models.CharField(_("level"), max_length=12, choices=Level)
    frequency = models.CharField(_("frequency"), max_length=12)
    period_start = models.DateField(_("from"))
    period_end = models.DateField(_("to"))
    due_on = models.DateField(_("due"))
    state = models.CharField(_("state"), max_length=8, choices=State, default=State.WAITING)
    issue = models.OneToOneField(ReportIssue, models.PROTECT, null=True, blank=True, related_name="scheduled")

    class Meta:
        ordering = ["due_on", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["program", "level"],
                condition=models.Q(state="waiting"),
                name="one_waiting_report_per_level",
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_level_display()} {self.due_on}"

    @property
    def on_time(self) -> bool:
        return self.issue is not None and self.issue.issued_on <= self.due_on


class Commentary(models.Model):
    """The manager's own words. They wait for the coming issue of their level, and go into no other."""

    program = models.ForeignKey(Program, models.PROTECT, related_name="commentaries")
    level = models.CharField(_("level"), max_length=12, choices=Level)
    text = models.TextField(_("commentary"))
    author = models.ForeignKey(Actor, models.PROTECT, related_name="+")
    written_on = models.DateField()
    issue = models.OneToOneField(
        ReportIssue, models.PROTECT, null=True, blank=True, related_name="commentary"
    )

    class Meta:
        verbose_name_plural = _("commentaries")
        constraints = [
            models.UniqueConstraint(
                fields=["program", "level"],
                condition=models.Q(issue=None),
                name="one_waiting_commentary_per_level",
            )
        ]

    def __str__(self) -> str:
        return self.text

    @property
    def reference(self) -> str:
        return self.level
