import hashlib
from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from governance.models.authorisations import Authorisation, Certificate
from governance.models.gates import Decision
from orprogram import clock
from orprogram.ledger.models import AppendOnly
from orprogram.programs.models import Gate, Program


class Seal(AppendOnly):
    """A decision's manifest and its signature. The files that it lists are stored files."""

    # It has one of the two: that of a gate, or that to start an area up.
    decision = models.OneToOneField(Decision, models.PROTECT, null=True, blank=True, related_name="seal")
    certificate = models.OneToOneField(
        Certificate, models.PROTECT, null=True, blank=True, related_name="seal"
    )
    number = models.CharField(_("number"), max_length=14)
    # The very text that was signed, which holds the public key. The other columns repeat parts of it.
    manifest = models.TextField()
    signature = models.CharField(_("signature"), max_length=128)
    manifest_sha256 = models.CharField(_("SHA-256 of the manifest"), max_length=64)
    fingerprint = models.CharField(_("key's fingerprint"), max_length=64)
    audit_length = models.PositiveBigIntegerField(_("audit events sealed"))
    audit_head = models.CharField(_("head of the audit chain"), max_length=64)
    sealed_at = models.DateTimeField(_("sealed"))

    class Meta:
        verbose_name = _("seal")
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(decision=None) ^ models.Q(certificate=None), name="one_subject_per_seal"
            )
        ]

    def __str__(self) -> str:
        return self.number

    def get_absolute_url(self) -> str:
        return f"{reverse('seals', args=[self.program.code])}#{self.number}"

    @property
    def decided(self) -> Decision | Certificate:
        decided = self.decision or self.certificate
        assert decided is not None
        return decided

    @property
    def subject(self) -> Gate | Authorisation:
        decided = self.decided
        return decided.gate if isinstance(decided, Decision) else decided.authorisation

    @property
    def action(self) -> str:
        """That of the audit event which announces it."""
        return "gate.sealed" if self.decision_id else "authorisation.sealed"

    @property
    def program(self) -> Program:
        return self.decided.program

    @property
    def reference(self) -> str:
        return self.number

    @staticmethod
    def hash_of(manifest: bytes) -> str:
        return hashlib.sha256(manifest).hexdigest()


class WeeklyCheck(AppendOnly):
    """What `verify` found in the whole installation."""

    # A day's grace, since a week's check is done at its first beat.
    OVERDUE_AFTER = timedelta(days=8)

    # Its Monday.
    week = models.DateField(unique=True)
    at = models.DateTimeField()
    # For each program's code its own faults, and under "" those that concern every program.
    faults = models.JSONField(default=dict)

    class Meta:
        ordering = ["-week"]

    def __str__(self) -> str:
        return self.week.isoformat()

    @property
    def overdue(self) -> bool:
        return clock.now() - self.at > self.OVERDUE_AFTER

    def faults_for(self, program: Program) -> list[str]:
        return [*self.faults.get(program.code, []), *self.faults.get("", [])]
