from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from orprogram.programs.models import Actor, Gate, Program
from orprogram.work.models import Task

End = Gate | Task

NOTE_LENGTH = 1000


def _one_of(gate: str, task: str) -> Q:
    return Q(**{f"{gate}__isnull": True}) ^ Q(**{f"{task}__isnull": True})


class ProgramDependency(models.Model):
    """A gate or task of `program` waits for one of `on_program`. Only a member of both may read it."""

    program = models.ForeignKey(Program, models.PROTECT, related_name="+")
    number = models.CharField(_("number"), max_length=12)
    gate = models.ForeignKey(Gate, models.PROTECT, null=True, blank=True, related_name="+")
    task = models.ForeignKey(Task, models.PROTECT, null=True, blank=True, related_name="+")
    on_program = models.ForeignKey(Program, models.PROTECT, related_name="+")
    on_gate = models.ForeignKey(Gate, models.PROTECT, null=True, blank=True, related_name="+")
    on_task = models.ForeignKey(Task, models.PROTECT, null=True, blank=True, related_name="+")
    note = models.CharField(_("note"), max_length=NOTE_LENGTH, blank=True)
    made_by = models.ForeignKey(Actor, models.PROTECT, related_name="+")
    made_at = models.DateTimeField()
    # The row is kept, since the audit log may not say what it waited for.
    removed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = _("dependency")
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["program", "number"], name="one_dependency_per_number"),
            models.CheckConstraint(condition=_one_of("gate", "task"), name="one_end_waits"),
            models.CheckConstraint(condition=_one_of("on_gate", "on_task"), name="one_end_is_awaited"),
        ]

    def __str__(self) -> str:
        return self.number

    @property
    def reference(self) -> str:
        return self.number

    @property
    def waiting(self) -> End:
        return self.gate or self.task  # type: ignore[return-value]

    @property
    def awaited(self) -> End:
        return self.on_gate or self.on_task  # type: ignore[return-value]
