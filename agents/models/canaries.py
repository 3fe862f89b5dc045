from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from agents.canaries.monitoring import Sitting
from agents.canaries.scores import Score
from agents.models.drafting import Attempt, Run
from orprogram.ledger.models import AppendOnly
from orprogram.programs.models import Program
from orprogram.programs.workstreams import Workstream


class Canary(AppendOnly):
    """Questions that a specialist was asked about its own rows, and how code marked the answers."""

    program = models.ForeignKey(Program, models.PROTECT, related_name="canaries")
    workstream = models.CharField(_("specialist"), max_length=24, choices=Workstream)
    # None for the canary of a week in which nothing was drafted.
    run = models.ForeignKey(Run, models.PROTECT, null=True, blank=True, related_name="canaries")
    attempt = models.OneToOneField(Attempt, models.PROTECT, related_name="canary")
    score = models.CharField(_("score"), max_length=24, choices=Score)
    # Each is an `agents.canaries.examination.Marked`.
    answers = models.JSONField()
    at = models.DateTimeField(_("asked"))

    class Meta:
        verbose_name = _("canary")
        verbose_name_plural = _("canaries")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.get_score_display()

    @property
    def sitting(self) -> Sitting:
        wrong = sum(not each["right"] for each in self.answers)
        return Sitting(self.at, Score(self.score), len(self.answers), wrong, self.run_id is not None)

    @property
    def tone(self) -> str:
        return {Score.FULL_MATCH: "good", Score.PARTIAL_MATCH: "warn"}.get(Score(self.score), "bad")


class Monitoring(models.Model):
    """How closely a specialist is watched. It begins with the specialist's first finished draft."""

    program = models.ForeignKey(Program, models.PROTECT, related_name="monitoring")
    workstream = models.CharField(_("specialist"), max_length=24, choices=Workstream)
    tasks_since_canary = models.PositiveIntegerField(_("tasks since the last canary"), default=0)
    last_canary_at = models.DateTimeField(_("last canary, or first draft"))
    enhanced_since = models.DateTimeField(_("enhanced since"), null=True, blank=True)
    reason = models.TextField(_("reason"), blank=True)
    # The id of the canary that last started or ended enhanced monitoring. Only later ones count.
    turned_at = models.PositiveBigIntegerField(default=0)

    class Meta:
        verbose_name = verbose_name_plural = _("monitoring")
        constraints = [models.UniqueConstraint(fields=["program", "workstream"], name="one_monitoring_each")]

    def __str__(self) -> str:
        return self.reference

    def get_absolute_url(self) -> str:
        return reverse("specialist", args=[self.program.code, self.workstream])

    @property
    def reference(self) -> str:
        return Workstream(self.workstream).agent

    @property
    def enhanced(self) -> bool:
        return self.enhanced_since is not None

    @property
    def cause(self) -> str:
        """Of its escalations."""
        return f"monitoring:{self.workstream}:{self.turned_at}"
