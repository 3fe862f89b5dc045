from django.db import models

from orprogram.ledger.models import StoredFile
from orprogram.programs.models import Program


class Branding(models.Model):
    """The organisation's look. It is put on a report when that is rendered, and is no part of its content."""

    program = models.OneToOneField(Program, models.PROTECT, related_name="+")
    logo = models.ForeignKey(StoredFile, models.PROTECT, null=True, blank=True, related_name="+")
    logo_name = models.CharField(max_length=200, blank=True)
    template = models.ForeignKey(StoredFile, models.PROTECT, null=True, blank=True, related_name="+")
    template_name = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return self.reference

    @property
    def reference(self) -> str:
        return self.program.code
