from django.db import models
from django.utils.translation import gettext_lazy as _

from orprogram.programs.models import Actor, Program


class Polish(models.Model):
    """One request that a model improve a draft's wording, and what came of it."""

    class State(models.TextChoices):
        ASKED = "asked", _("With the model")
        APPLIED = "applied", _("Applied")
        REFUSED = "refused", _("Refused")
        UNDONE = "undone", _("Undone")

    program = models.ForeignKey(Program, models.PROTECT, related_name="polishes")
    # The draft's number.
    draft = models.CharField(_("draft"), max_length=14)
    # Texts by the names of the draft's fields.
    before = models.JSONField()
    after = models.JSONField(default=dict, blank=True)
    state = models.CharField(_("state"), max_length=10, choices=State, default=State.ASKED)
    refused_because = models.TextField(blank=True)
    model = models.CharField(_("model"), max_length=200, blank=True)
    attempt = models.CharField(_("attempt"), max_length=14, blank=True)
    asked_by = models.ForeignKey(Actor, models.PROTECT, related_name="+")
    asked_at = models.DateTimeField()

    class Meta:
        verbose_name = _("polish")
        verbose_name_plural = _("polishes")
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.draft

    @property
    def reference(self) -> str:
        return self.draft

    @property
    def is_waiting(self) -> bool:
        return self.state == self.State.ASKED
