from datetime import date
from pathlib import PurePosixPath

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from communications.models.stakeholders import Stakeholder
from orprogram.ledger.models import AppendOnly, SignedLink, StoredFile
from orprogram.programs.models import Actor, Program, User
from orprogram.work.models import Approval, Task


class Rfi(models.Model):
    """A request for information. What it asks, and of whom, is fixed once it is issued."""

    class State(models.TextChoices):
        DRAFT = "draft", _("Draft")
        IN_APPROVAL = "in_approval", _("In approval")
        ISSUED = "issued", _("Issued")
        ANSWERED = "answered", _("Answered")
        CLOSED = "closed", _("Closed")
        CANCELLED = "cancelled", _("Cancelled")

    UNISSUED = (State.DRAFT, State.IN_APPROVAL)
    OPEN = (State.ISSUED, State.ANSWERED)
    ENDED = (State.CLOSED, State.CANCELLED)
    # Set by `waiting_on`, for the member who asks.
    next_step = ""

    program = models.ForeignKey(Program, models.PROTECT, related_name="rfis")
    number = models.CharField(_("number"), max_length=14)
    state = models.CharField(_("state"), max_length=12, choices=State, default=State.DRAFT)
    drafted_by = models.ForeignKey(Actor, models.PROTECT, related_name="+")
    drafted_at = models.DateTimeField()
    confidential = models.BooleanField(_("confidential"), default=False)

    sender = models.CharField(_("from"), max_length=200)
    to_name = models.CharField(_("to"), max_length=254, blank=True)
    to_email = models.EmailField(_("email"), blank=True)
    to_user = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    to_stakeholder = models.ForeignKey(
        Stakeholder, models.PROTECT, null=True, blank=True, related_name="rfis"
    )
    subject = models.CharField(_("subject"), max_length=200)
    context = models.TextField(_("context"), blank=True)
    questions = models.JSONField(_("questions"), default=list, blank=True)
    impact = models.TextField(_("impact if not resolved"), blank=True)
    # A draft may leave it to the day on which it is sent for approval.
    due_on = models.DateField(_("response required by"), null=True, blank=True)

    task = models.ForeignKey(Task, models.PROTECT, null=True, blank=True, related_name="rfis")
    blocks = models.BooleanField(_("blocks its task"), default=False)
    # Its own line of the task's blocker, so that it takes away no other.
    blocker = models.CharField(max_length=200, blank=True)
    # What it was drafted from: the record's number and page, and a key for the floor that keeps that record.
    source = models.CharField(_("drafted from"), max_length=14, blank=True)
    source_link = models.CharField(max_length=300, blank=True)
    occasion = models.CharField(max_length=60, blank=True)
    follows = models.OneToOneField("self", models.PROTECT, null=True, blank=True, related_name="sequel")

    approval = models.OneToOneField(Approval, models.PROTECT, null=True, blank=True, related_name="+")
    # The letter and the notices that may follow it, as they were put to the approver.
    wording = models.JSONField(default=dict, blank=True)
    issued_on = models.DateField(_("issued"), null=True, blank=True)
    pdf = models.ForeignKey(StoredFile, models.PROTECT, null=True, blank=True, related_name="+")
    link = models.OneToOneField(SignedLink, models.PROTECT, null=True, blank=True, related_name="+")
    # The days late for which it was last chased, and 0 for the reminder before its deadline.
    chased = models.PositiveSmallIntegerField(null=True, blank=True)
    # The deadline for the closure rate. An extension moves it only while it has not passed.
    counted_due_on = models.DateField(null=True, blank=True)

    answered_on = models.DateField(_("answered"), null=True, blank=True)
    # Closed or cancelled, and how or why.
    ended_on = models.DateField(_("ended"), null=True, blank=True)
    ended_by = models.ForeignKey(Actor, models.PROTECT, null=True, blank=True, related_name="+")
    resolution = models.TextField(_("resolution"), blank=True)

    class Meta:
        verbose_name = _("RFI")
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["program", "number"], name="one_rfi_per_number")]

    def __str__(self) -> str:
        return f"{self.number} {self.subject}"

    def get_absolute_url(self) -> str:
        return reverse("rfi", args=[self.program.code, self.number])

    @property
    def reference(self) -> str:
        return self.number

    @property
    def key(self) -> str:
        """Starts the keys of its messages and deliveries, and is the cause of its escalations."""
        return f"rfi:{self.number}"

    @property
    def mention(self) -> str:
        """For what every member can read."""
        return self.number if self.confidential else str(self)

    @property
    def recipient(self) -> str:
        is_named = self.to_email and self.to_email != self.to_name
        return f"{self.to_name} <{self.to_email}>" if is_named else self.to_name

    @property
    def is_unissued(self) -> bool:
        return self.state in self.UNISSUED

    @property
    def is_open(self) -> bool:
        return self.state in self.OPEN

    @property
    def days_late(self) -> int:
        if self.state != self.State.ISSUED or self.due_on is None:
            return 0
        return max((self.program.today() - self.due_on).days, 0)

    @property
    def age(self) -> int | None:
        """The days for which it has been open, or was."""
        return ((self.ended_on or self.program.today()) - self.issued_on).days if self.issued_on else None

    @property
    def holds_its_task(self) -> bool:
        """A person may have unblocked the task meanwhile."""
        return bool(self.blocker and self.task and self.blocker in self.task.blocker.splitlines())

    @property
    def enclosures(self) -> list["RfiFile"]:
        return [each for each in self.files.all() if each.answer_id is None]

    @property
    def tone(self) -> str:
        tones = {self.State.ISSUED: "info", self.State.ANSWERED: "warn", self.State.CLOSED: "good"}
        return tones.get(self.State(self.state), "neutral")

    def due_as_of(self, day: date) -> date | None:
        return next((each.was_due_on for each in self.extensions.all() if each.on > day), self.due_on)


class RfiAnswer(AppendOnly):
    """The first answers the RFI. A later one adds to it."""

    rfi = models.ForeignKey(Rfi, models.PROTECT, related_name="answers")
    text = models.TextField(_("response"), blank=True)
    name = models.CharField(_("answered by"), max_length=254)
    received_on = models.DateField(_("received"))
    # The holder of the link, the member who was asked, or a member who entered a letter.
    entered_by = models.ForeignKey(Actor, models.PROTECT, related_name="+")
    entered_at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text

    @property
    def came_by_link(self) -> bool:
        return self.entered_by.kind == Actor.Kind.LINK


class RfiFile(models.Model):
    """Goes out with the RFI, or came in with an answer."""

    rfi = models.ForeignKey(Rfi, models.PROTECT, related_name="files")
    answer = models.ForeignKey(RfiAnswer, models.PROTECT, null=True, blank=True, related_name="files")
    name = models.CharField(_("name"), max_length=300)
    file = models.ForeignKey(StoredFile, models.PROTECT, related_name="+")
    # It is a copy of a confidential document, so the RFI must be confidential too.
    confidential = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()


class RfiExtension(AppendOnly):
    rfi = models.ForeignKey(Rfi, models.PROTECT, related_name="extensions")
    was_due_on = models.DateField()
    due_on = models.DateField()
    reason = models.TextField(_("reason"))
    by = models.ForeignKey(Actor, models.PROTECT, related_name="+")
    on = models.DateField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.was_due_on} → {self.due_on}"
