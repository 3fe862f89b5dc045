from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from agents.items.steps import Act
from agents.models.registers import Register
from orprogram.ledger.models import AppendOnly, StoredFile
from orprogram.programs.models import Actor, Program, User

# What a browser can show in a page.
_SHOWN = ("image/jpeg", "image/png", "image/webp")


def item_url(code: str, type: str, number: str) -> str:
    """An address cannot hold a line break."""
    return reverse("item", args=[code, type, " ".join(number.split())])


class ItemStep(AppendOnly):
    """Something done to a punch or checklist item. It makes no version: it is laid over the rows."""

    register = models.ForeignKey(Register, models.PROTECT, related_name="steps")
    key = models.TextField()
    item = models.TextField(_("item"))
    # Its place among the item's steps, from 1.
    position = models.PositiveIntegerField()
    act = models.CharField(_("step"), max_length=10, choices=Act)
    actor = models.ForeignKey(Actor, models.PROTECT, related_name="+", verbose_name=_("by"))
    # The actor, as the register's cell names them.
    name = models.CharField(max_length=300)
    at = models.DateTimeField(_("time"))
    day = models.DateField()
    note = models.TextField(_("note"), blank=True)
    evidence = models.ForeignKey(StoredFile, models.PROTECT, null=True, blank=True, related_name="+")
    filename = models.CharField(_("evidence"), max_length=200, blank=True)
    media_type = models.CharField(max_length=100, blank=True)
    self_approved = models.BooleanField(_("self-approved"), default=False)
    # Of what the item said.
    digest = models.CharField(max_length=64)
    # The closure that it made, or those that it took back: state, closer, verifier and day.
    closures = models.JSONField()
    # The hash of its audit event, which covers every earlier step too.
    event_hash = models.CharField(max_length=64)

    class Meta:
        verbose_name = _("item step")
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.item}: {self.get_act_display()}"

    def get_absolute_url(self) -> str:
        return item_url(self.program.code, self.register.type, self.item)

    @property
    def program(self) -> Program:
        return self.register.program

    @property
    def reference(self) -> str:
        return self.item[:200]

    @property
    def evidence_url(self) -> str:
        arguments = [self.program.code, self.register.type, self.evidence_id]
        return reverse("item-evidence", args=arguments) if self.evidence_id else ""

    @property
    def has_picture(self) -> bool:
        return self.media_type in _SHOWN

    def as_json(self) -> dict[str, object]:
        return {
            "item": self.item,
            "step": self.act,
            "by": self.name,
            "at": self.at,
            "note": self.note,
            "evidence": self.filename,
            "evidence_sha256": self.evidence_id,
            "self_approved": self.self_approved,
        }


class OwnerName(models.Model):
    """A name in the registers, such as a post, that the manager has said to mean a member."""

    program = models.ForeignKey(Program, models.PROTECT, related_name="owner_names")
    name = models.CharField(_("name"), max_length=200)
    folded = models.TextField()
    user = models.ForeignKey(User, models.PROTECT, related_name="+", verbose_name=_("member"))

    class Meta:
        verbose_name = _("owner's name")
        verbose_name_plural = _("owners' names")
        ordering = ["folded"]
        constraints = [models.UniqueConstraint(fields=["program", "folded"], name="one_member_per_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def reference(self) -> str:
        return self.name
