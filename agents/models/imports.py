from typing import Any

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from agents.models.registers import Register
from orprogram.programs.models import Actor, Program


class Import(models.Model):
    """A register's file that has been uploaded and not handed in. It counts for nothing."""

    class State(models.TextChoices):
        READING = "reading", _("Being read")
        QUESTION = "question", _("Needs an answer")
        READY = "ready", _("Not submitted")
        SUBMITTING = "submitting", _("Being submitted")
        # These two have no file any more. The row only tells whoever was waiting how it ended.
        SUBMITTED = "submitted", _("Submitted")
        UNREADABLE = "unreadable", _("Unreadable")

    class Stage(models.TextChoices):
        QUEUED = "queued", _("Waiting for a worker")
        READING = "reading", _("Reading the rows")
        CHECKING = "checking", _("Checking the rules")
        COMPARING = "comparing", _("Comparing with the accepted version")
        STORING = "storing", _("Storing the file")
        HANDING_IN = "handing_in", _("Checking it and handing it in")

    WORKING = (State.READING, State.SUBMITTING)
    ENDED = (State.SUBMITTED, State.UNREADABLE)

    register = models.ForeignKey(Register, models.PROTECT, related_name="imports")
    number = models.CharField(_("number"), max_length=20)
    filename = models.CharField(_("file"), max_length=200)
    size = models.PositiveIntegerField()
    # Where its files are in the staging area.
    folder = models.CharField(max_length=100)
    author = models.ForeignKey(Actor, models.PROTECT, related_name="+")
    created_at = models.DateTimeField()
    state = models.CharField(_("state"), max_length=12, choices=State)
    stage = models.CharField(max_length=12, choices=Stage, blank=True)
    # Rises with each correction and each request to submit, so that work on an earlier one is dropped.
    revision = models.PositiveIntegerField(default=1)
    # What people have said about how to read this file: fields of `ReadOptions`.
    options = models.JSONField(default=dict)
    # The summary of `agents.queries.previews.Preview`. Its long lists are in the staging area.
    preview = models.JSONField(default=dict)
    # Why it is unreadable, or why it was not submitted.
    refusal = models.TextField(blank=True)
    figures_changed = models.TextField(blank=True)
    reason = models.TextField(blank=True)
    # What to do if it would undo later work: an `agents.queries.clashes.OnClash`.
    on_clash = models.CharField(max_length=10, default="reject")
    evidence_name = models.CharField(max_length=200, blank=True)
    submitter = models.ForeignKey(Actor, models.PROTECT, null=True, blank=True, related_name="+")
    submission = models.OneToOneField("Submission", models.PROTECT, null=True, blank=True, related_name="+")

    class Meta:
        verbose_name = _("import")
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.number} {self.filename}"

    def get_absolute_url(self) -> str:
        return reverse("import", args=[self.program.code, self.number])

    @property
    def program(self) -> Program:
        return self.register.program

    @property
    def reference(self) -> str:
        return self.number

    @property
    def is_working(self) -> bool:
        return self.state in self.WORKING

    @property
    def tone(self) -> str:
        tones: dict[str, str] = {self.State.SUBMITTED: "good", self.State.UNREADABLE: "bad"}
        return "info" if self.is_working else tones.get(self.state, "warn")

    @property
    def counts(self) -> dict[str, int]:
        return self.preview.get("counts", {})

    @property
    def layout(self) -> dict[str, Any]:
        return self.preview.get("layout", {})

    @property
    def steps(self) -> list[tuple["Import.Stage", bool]]:
        """The stages of the work in hand, and whether each is done."""
        stages = [self.Stage.QUEUED, self.Stage.READING]
        if self.state == self.State.SUBMITTING:
            stages += [self.Stage.STORING, self.Stage.HANDING_IN]
        else:
            stages += [self.Stage.CHECKING, self.Stage.COMPARING]
        return [(stage, place < stages.index(self.Stage(self.stage))) for place, stage in enumerate(stages)]

    @property
    def progress(self) -> int | None:
        """The percentage of its stages that are behind it."""
        if not self.is_working:
            return None
        return 100 * sum(done for _stage, done in self.steps) // len(self.steps)

    @property
    def is_outdated(self) -> bool:
        """Whether another version was accepted after its changes were worked out."""
        current = self.register.current
        return self.state == self.State.READY and self.preview["compared_with"] != (
            current and current.number
        )


class RememberedColumn(models.Model):
    """What a keeper has said that a header means in this register's files."""

    register = models.ForeignKey(Register, models.PROTECT, related_name="remembered_columns")
    header = models.TextField(_("header"))
    # Empty for a column that is kept unchecked.
    column = models.CharField(_("column"), max_length=60, blank=True)

    class Meta:
        verbose_name = _("remembered column")
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.header
