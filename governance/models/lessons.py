from typing import Any

from django.db import models
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from orprogram.programs.models import Actor, Gate, Program
from orprogram.programs.workstreams import Workstream
from orprogram.work.models import Approval

LONGEST_TITLE, LONGEST_TEXT = 160, 1500
TEXTS = ("title", "happened", "cause", "effect", "recommendation")
# The occasion that is no gate.
CLOSE = "close"


class Went(models.TextChoices):
    WELL = "well", _("Went well")
    BADLY = "badly", _("Went badly")


class Wording(models.Model):
    """What a lesson says and where it applies. It is all that ever leaves a program."""

    title = models.CharField(_("title"), max_length=LONGEST_TITLE)
    went = models.CharField(_("how it went"), max_length=5, choices=Went)
    happened = models.CharField(_("what happened"), max_length=LONGEST_TEXT)
    cause = models.CharField(_("cause"), max_length=LONGEST_TEXT, blank=True)
    effect = models.CharField(_("effect"), max_length=LONGEST_TEXT, blank=True)
    recommendation = models.CharField(_("recommendation"), max_length=LONGEST_TEXT)
    workstream = models.CharField(_("domain"), max_length=24, choices=Workstream)
    # Gate codes, keys of deliverable types, and free words.
    for_gates = models.JSONField(_("applies in the work for"), default=list, blank=True)
    for_types = models.JSONField(_("applies to deliverables"), default=list, blank=True)
    tags = models.JSONField(_("tags"), default=list, blank=True)

    class Meta:
        abstract = True

    @property
    def wording(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in Wording._meta.fields}

    @property
    def texts(self) -> dict[str, str]:
        return {name: getattr(self, name) for name in TEXTS}

    @property
    def account(self) -> list[tuple[str, str]]:
        """What stands under its title, as label and text."""
        return [(self.label(name), text) for name, text in self.texts.items() if text and name != "title"]

    @staticmethod
    def label(name: str) -> str:
        return capfirst(next(str(each.verbose_name) for each in Wording._meta.fields if each.name == name))


class LessonQuerySet(models.QuerySet["Lesson"]):
    def standing(self) -> "LessonQuerySet":
        """Those that count: all but the withdrawn."""
        return self.exclude(state=Lesson.State.WITHDRAWN)


class Lesson(Wording):
    class State(models.TextChoices):
        CAPTURED = "captured", _("Captured")
        IN_APPROVAL = "in_approval", _("In approval for reuse")
        REUSABLE = "reusable", _("Approved for reuse")
        WITHDRAWN = "withdrawn", _("Withdrawn")

    program = models.ForeignKey(Program, models.PROTECT, related_name="lessons")
    number = models.CharField(_("number"), max_length=14)
    state = models.CharField(_("state"), max_length=12, choices=State, default=State.CAPTURED)
    # The review at which it was captured. With neither, it was captured along the way.
    gate = models.ForeignKey(Gate, models.PROTECT, null=True, blank=True, related_name="lessons")
    at_close = models.BooleanField(default=False)
    author = models.ForeignKey(Actor, models.PROTECT, related_name="+")
    captured_at = models.DateTimeField()
    # The latest request for reuse, until the wording changes.
    approval = models.OneToOneField(Approval, models.PROTECT, null=True, blank=True, related_name="+")
    withdrawn_for = models.TextField(_("why it was withdrawn"), blank=True)

    objects = LessonQuerySet.as_manager()

    class Meta:
        verbose_name = _("lesson")
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["program", "number"], name="one_lesson_per_number"),
            models.CheckConstraint(
                condition=models.Q(gate=None) | models.Q(at_close=False), name="one_occasion_per_lesson"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.number} {self.title}"

    def get_absolute_url(self) -> str:
        return reverse("lesson", args=[self.program.code, self.number])

    @property
    def reference(self) -> str:
        return self.number

    @property
    def occasion(self) -> str:
        """A gate's code, `close`, or nothing."""
        return self.gate.code if self.gate else CLOSE if self.at_close else ""

    @property
    def occasion_label(self) -> str:
        return self.gate.code if self.gate else gettext("Close") if self.at_close else gettext("Any time")

    @property
    def tone(self) -> str:
        tones = {self.State.IN_APPROVAL: "warn", self.State.REUSABLE: "good"}
        return tones.get(self.State(self.state), "neutral")


class SharedLesson(Wording):
    """A copy of the approved wording, for as long as it is in reuse. Other programs read only this table."""

    lesson = models.OneToOneField(Lesson, models.PROTECT, related_name="shared")
    # Drawn at random, so that it says nothing of where the lesson comes from.
    reference = models.CharField(_("reference"), max_length=14, unique=True)
    # Fiction is not offered to a real program, nor a real lesson to the demo.
    simulated = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("reusable lesson")
        ordering = ["title", "reference"]

    def __str__(self) -> str:
        return f"{self.reference} {self.title}"
