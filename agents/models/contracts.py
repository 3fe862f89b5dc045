from typing import TYPE_CHECKING, Any

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from orprogram.ledger.chain import digest
from orprogram.ledger.models import AppendOnly
from orprogram.programs.models import Actor, Program
from orprogram.programs.workstreams import Workstream
from orprogram.work.models import Approval

if TYPE_CHECKING:
    from agents.contracts.clauses import Clause
    from agents.contracts.terms import Terms


class ContractVersion(models.Model):
    """A version of a specialist's contract. A specialist with no rows works under version 1."""

    class State(models.TextChoices):
        DRAFT = "draft", _("Draft")
        TESTING = "testing", _("Testing")
        PUBLISHED = "published", _("Published")
        RETIRED = "retired", _("Retired")
        DISCARDED = "discarded", _("Discarded")

    OPEN = (State.DRAFT, State.TESTING)

    program = models.ForeignKey(Program, models.PROTECT, related_name="contract_versions")
    workstream = models.CharField(_("specialist"), max_length=24, choices=Workstream)
    version = models.PositiveIntegerField(_("version"))
    state = models.CharField(_("state"), max_length=10, choices=State, default=State.DRAFT)
    # All that it adds to the built-in rules, each an `agents.contracts.clauses.Clause`.
    clauses = models.JSONField(default=list, blank=True)
    # `agents.contracts.replay.Replay`.
    replay = models.JSONField(null=True, blank=True)
    tested_at = models.DateTimeField(_("tested"), null=True, blank=True)
    published_at = models.DateTimeField(_("published"), null=True, blank=True)
    published_by = models.ForeignKey(Actor, models.PROTECT, null=True, blank=True, related_name="+")
    # Why it was retired or discarded.
    note = models.TextField(_("note"), blank=True)

    class Meta:
        verbose_name = _("version of a specialist's contract")
        verbose_name_plural = _("versions of specialists' contracts")
        ordering = ["workstream", "-version"]
        constraints = [
            models.UniqueConstraint(
                fields=["program", "workstream", "version"], name="one_contract_per_version"
            ),
            models.UniqueConstraint(
                fields=["program", "workstream"],
                condition=models.Q(state="published"),
                name="one_contract_in_force",
            ),
            models.UniqueConstraint(
                fields=["program", "workstream"],
                condition=models.Q(state__in=["draft", "testing"]),
                name="one_contract_in_the_making",
            ),
        ]

    def __str__(self) -> str:
        return self.reference

    def save(self, *args: Any, **kwargs: Any) -> None:
        issued = ContractVersion.objects.filter(pk=self.pk).exclude(state__in=self.OPEN).first()
        if issued and (issued.clauses != self.clauses or self.is_open):
            raise TypeError("A version that has been published never changes.")
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("agent-contract-version", args=[self.program.code, self.workstream, self.version])

    @property
    def reference(self) -> str:
        return f"{Workstream(self.workstream).agent} v{self.version}"

    @property
    def checksum(self) -> str:
        return digest(self.clauses)

    @property
    def is_open(self) -> bool:
        return self.state in self.OPEN

    @property
    def terms(self) -> "Terms":
        from agents.contracts.clauses import Clause
        from agents.contracts.terms import Terms

        return Terms(self.workstream, self.version, tuple(map(Clause.model_validate, self.clauses)))

    @property
    def tone(self) -> str:
        return "good" if self.state == self.State.PUBLISHED else "warn" if self.is_open else "neutral"


class Amendment(models.Model):
    """One proposed change to a specialist's contract. Once approved, it goes into the next version."""

    class State(models.TextChoices):
        PROPOSED = "proposed", _("Proposed")
        DEFERRED = "deferred", _("Deferred")
        APPROVED = "approved", _("Approved")
        REJECTED = "rejected", _("Rejected")

    class Origin(models.TextChoices):
        PERSON = "person", _("Drafted by a person")
        FINDING = "finding", _("A finding that recurs")
        GAP = "gap", _("A gap that recurs")
        REPORT = "report", _("A report that a rule is in the way")

    OPEN = (State.PROPOSED, State.DEFERRED)

    program = models.ForeignKey(Program, models.PROTECT, related_name="amendments")
    number = models.CharField(_("number"), max_length=14)
    workstream = models.CharField(_("specialist"), max_length=24, choices=Workstream)
    origin = models.CharField(_("origin"), max_length=8, choices=Origin)
    # What recurs or was reported, so that it is proposed once. Empty where a person drafted it.
    cause = models.CharField(max_length=120, blank=True)
    # `agents.contracts.clauses.Clause`.
    content = models.JSONField()
    reason = models.TextField(_("reason"))
    # Each is an `agents.contracts.learning.Evidence`.
    evidence = models.JSONField(default=list, blank=True)
    proposed_by = models.ForeignKey(Actor, models.PROTECT, related_name="+")
    proposed_at = models.DateTimeField(_("proposed"))

    state = models.CharField(_("state"), max_length=10, choices=State, default=State.PROPOSED)
    approval = models.ForeignKey(Approval, models.PROTECT, null=True, blank=True, related_name="+")
    deferred_until = models.DateField(_("deferred until"), null=True, blank=True)
    decided_by = models.ForeignKey(Actor, models.PROTECT, null=True, blank=True, related_name="+")
    decided_at = models.DateTimeField(_("decided"), null=True, blank=True)
    # Why it was rejected or deferred.
    note = models.TextField(_("note"), blank=True)
    version = models.ForeignKey(
        ContractVersion, models.PROTECT, null=True, blank=True, related_name="amendments"
    )

    class Meta:
        verbose_name = _("amendment")
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["program", "number"], name="one_amendment_per_number"),
            models.UniqueConstraint(
                fields=["program", "workstream", "cause"],
                condition=models.Q(state__in=["proposed", "deferred"]) & ~models.Q(cause=""),
                name="one_open_amendment_per_cause",
            ),
        ]

    def __str__(self) -> str:
        return self.number

    def get_absolute_url(self) -> str:
        return reverse("amendment", args=[self.program.code, self.number])

    @property
    def reference(self) -> str:
        return self.number

    @property
    def clause(self) -> "Clause":
        from agents.contracts.clauses import Clause

        return Clause.model_validate(self.content)

    @property
    def tone(self) -> str:
        return {"proposed": "warn", "approved": "good"}.get(self.state, "neutral")


class Breach(AppendOnly):
    """An attempt broke a rule of tier 0."""

    class Outcome(models.TextChoices):
        REPORTED = "reported", _("Reported")
        RESTARTED = "restarted", _("The run started afresh")
        STOPPED = "stopped", _("The run went to a person")

    program = models.ForeignKey(Program, models.PROTECT, related_name="breaches")
    attempt = models.ForeignKey("agents.Attempt", models.PROTECT, related_name="breaches")
    rule = models.CharField(_("rule"), max_length=14)
    outcome = models.CharField(_("outcome"), max_length=10, choices=Outcome)

    class Meta:
        verbose_name = _("tier 0 breach")
        verbose_name_plural = _("tier 0 breaches")
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["attempt", "rule"], name="one_breach_per_rule")]

    def __str__(self) -> str:
        return self.rule
