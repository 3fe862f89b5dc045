from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from orprogram.facts.values import FactType, Value, parse_value, show
from orprogram.ledger.models import AppendOnly
from orprogram.programs.models import Actor, Program
from orprogram.programs.workstreams import Workstream
from orprogram.work.models import Approval, Task


class Fact(models.Model):
    """One entry of the shared project state."""

    program = models.ForeignKey(Program, models.PROTECT, related_name="facts")
    key = models.CharField(_("key"), max_length=100)
    label = models.CharField(_("name"), max_length=200)
    type = models.CharField(_("type"), max_length=10, choices=FactType)
    owner = models.CharField(_("owner"), max_length=24, choices=Workstream)
    # Progress moves every week with its register. Any other fact is a baseline, and changes by approval.
    progress = models.BooleanField(_("progress"), default=False)
    confidential = models.BooleanField(_("confidential"), default=False)
    current = models.ForeignKey("FactValue", models.PROTECT, null=True, blank=True, related_name="+")
    confirmed_at = models.DateTimeField(_("last confirmed"), null=True, blank=True)

    class Meta:
        verbose_name = _("fact")
        ordering = ["key"]
        constraints = [models.UniqueConstraint(fields=["program", "key"], name="one_fact_per_key")]

    def __str__(self) -> str:
        return self.key

    def get_absolute_url(self) -> str:
        return reverse("fact", args=[self.program.code, self.key])

    @property
    def reference(self) -> str:
        return self.key

    @property
    def value(self) -> Value | None:
        return parse_value(self.type, self.current.text) if self.current else None

    @property
    def shown(self) -> str:
        return "" if (value := self.value) is None else show(value)

    @property
    def version(self) -> int:
        return self.current.version if self.current else 0


class FactValue(AppendOnly):
    """A fact's versions are its change log."""

    fact = models.ForeignKey(Fact, models.PROTECT, related_name="versions")
    version = models.PositiveIntegerField()
    text = models.TextField()
    source = models.CharField(_("source"), max_length=300)
    change = models.ForeignKey("FactChange", models.PROTECT, null=True, blank=True, related_name="+")
    recorded_by = models.ForeignKey(Actor, models.PROTECT, related_name="+")
    recorded_at = models.DateTimeField()

    class Meta:
        ordering = ["-version"]
        constraints = [models.UniqueConstraint(fields=["fact", "version"], name="one_value_per_version")]

    def __str__(self) -> str:
        return show(parse_value(self.fact.type, self.text))


class FactChange(AppendOnly):
    """Facts that change together. Its state is its approval's, which may be a register submission's."""

    program = models.ForeignKey(Program, models.PROTECT, related_name="fact_changes")
    number = models.CharField(_("number"), max_length=14)
    reason = models.TextField(_("reason"))
    source = models.CharField(_("source"), max_length=300)
    proposed_by = models.ForeignKey(Actor, models.PROTECT, related_name="+")
    proposed_at = models.DateTimeField()
    approval = models.OneToOneField(Approval, models.PROTECT, related_name="fact_change")

    class Meta:
        verbose_name = _("fact change")
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["program", "number"], name="one_change_per_number")]

    def __str__(self) -> str:
        return self.number

    @property
    def reference(self) -> str:
        return self.number


class FactChangeLine(AppendOnly):
    change = models.ForeignKey(FactChange, models.PROTECT, related_name="lines")
    fact = models.ForeignKey(Fact, models.PROTECT, related_name="proposals")
    old = models.ForeignKey(FactValue, models.PROTECT, null=True, blank=True, related_name="+")
    text = models.TextField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return show(parse_value(self.fact.type, self.text))


class Confirmation(AppendOnly):
    """Someone's word that a stale result still holds with the newer versions of its sources."""

    program = models.ForeignKey(Program, models.PROTECT, related_name="confirmations")
    number = models.CharField(_("number"), max_length=14)
    result = models.CharField(max_length=14)
    # Empty for a register that no task has completed.
    task = models.ForeignKey(Task, models.PROTECT, null=True, blank=True, related_name="confirmations")
    # For each kind of source, each key's newer version.
    versions = models.JSONField()
    # What had changed, in words.
    changes = models.TextField(_("what had changed"))
    reason = models.TextField(_("reason"))
    # The reason may speak of a salary or a contract value.
    confidential = models.BooleanField(default=False)
    confirmed_by = models.ForeignKey(Actor, models.PROTECT, related_name="+")
    at = models.DateTimeField()
    # Where it needs a second person, it counts once this is approved.
    approval = models.OneToOneField(
        Approval, models.PROTECT, null=True, blank=True, related_name="confirmation"
    )

    class Meta:
        verbose_name = _("confirmation")
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["program", "number"], name="one_confirmation_per_number")
        ]

    def __str__(self) -> str:
        return self.number

    @property
    def reference(self) -> str:
        return self.number

    @property
    def state(self) -> str:
        return self.approval.state if self.approval else Approval.State.APPROVED


class Reliance(AppendOnly):
    """Lineage: an accepted result rests on this version of this source. The last row of each counts."""

    class Kind(models.TextChoices):
        FACT = "fact", _("Fact")
        REGISTER = "register", _("Register")
        DELIVERABLE = "deliverable", _("Deliverable")
        DOCUMENT = "document", _("Document")
        SCOPE = "scope", _("Scope")

    program = models.ForeignKey(Program, models.PROTECT, related_name="+")
    # The accepted submission's number, as in `Task.result`.
    result = models.CharField(max_length=14)
    kind = models.CharField(max_length=12, choices=Kind)
    key = models.CharField(max_length=100)
    # Empty where it no longer rests on the source.
    version = models.CharField(max_length=20, blank=True)
    # Empty for what it was accepted with.
    confirmation = models.ForeignKey(Confirmation, models.PROTECT, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["pk"]
        indexes = [
            models.Index(fields=["program", "kind", "key"]),
            models.Index(fields=["program", "result"]),
        ]

    def __str__(self) -> str:
        return f"{self.result} rests on {self.key} {self.version}"
