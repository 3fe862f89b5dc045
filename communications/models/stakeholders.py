from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from communications.models.deliveries import Channel
from orprogram.programs.models import Program, User
from orprogram.work.models import Task

ONE_TO_FIVE = [MinValueValidator(1), MaxValueValidator(5)]
# The grid's dividing line: a score from here up is high.
HIGH = 4


class Audience(models.TextChoices):
    EXECUTIVE = "executive", _("Executive")
    MANAGERIAL = "managerial", _("Managerial")
    OPERATIONAL = "operational", _("Operational")
    EXTERNAL = "external", _("External")


class Strategy(models.TextChoices):
    """The quarters of the influence and interest grid."""

    MANAGE = "manage", _("Manage closely")
    SATISFY = "satisfy", _("Keep satisfied")
    INFORM = "inform", _("Keep informed")
    MONITOR = "monitor", _("Monitor")

    @classmethod
    def at(cls, influence: int, interest: int) -> "Strategy":
        if influence >= HIGH:
            return cls.MANAGE if interest >= HIGH else cls.SATISFY
        return cls.INFORM if interest >= HIGH else cls.MONITOR


class Group(models.Model):
    program = models.ForeignKey(Program, models.PROTECT, related_name="stakeholder_groups")
    name = models.CharField(_("name"), max_length=120)
    audience = models.CharField(_("audience"), max_length=12, choices=Audience)

    class Meta:
        verbose_name = _("stakeholder group")
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["program", "name"], name="one_group_per_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def reference(self) -> str:
        return self.name


class Stakeholder(models.Model):
    program = models.ForeignKey(Program, models.PROTECT, related_name="stakeholders")
    number = models.CharField(_("number"), max_length=14)
    name = models.CharField(_("name"), max_length=150)
    organisation = models.CharField(_("organisation"), max_length=150, blank=True)
    position = models.CharField(_("position"), max_length=150, blank=True)
    email = models.EmailField(_("email"), blank=True)
    phone = models.CharField(_("phone"), max_length=40, blank=True, default="")
    group = models.ForeignKey(Group, models.PROTECT, related_name="stakeholders")
    # Outside the organisation, though the group is not.
    external = models.BooleanField(_("outside the organisation"), default=False)
    influence = models.PositiveSmallIntegerField(_("influence"), default=3, validators=ONE_TO_FIVE)
    interest = models.PositiveSmallIntegerField(_("interest"), default=3, validators=ONE_TO_FIVE)
    # Empty leaves the choice to the communication plan.
    channel = models.CharField(_("preferred channel"), max_length=6, choices=Channel, blank=True)
    sealed_webhook = models.TextField(blank=True)
    # While this user is a member, what is sent follows the member's own address and choices.
    user = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    notes = models.TextField(_("notes"), max_length=4000, blank=True, default="")
    active = models.BooleanField(_("active"), default=True)

    class Meta:
        verbose_name = _("stakeholder")
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["program", "number"], name="one_stakeholder_per_number")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("stakeholder", args=[self.program.code, self.number])

    @property
    def reference(self) -> str:
        return self.number

    @property
    def strategy(self) -> Strategy:
        return Strategy.at(self.influence, self.interest)


Party = Group | Stakeholder


class Involvement(models.Model):
    """One cell of the RACI: the part that a stakeholder or a whole group has in a deliverable."""

    class Role(models.TextChoices):
        RESPONSIBLE = "R", _("Responsible")
        ACCOUNTABLE = "A", _("Accountable")
        BOTH = "AR", _("Accountable and responsible")
        CONSULTED = "C", _("Consulted")
        INFORMED = "I", _("Informed")

    ACCOUNTABLE = (Role.ACCOUNTABLE, Role.BOTH)
    RESPONSIBLE = (Role.RESPONSIBLE, Role.BOTH)

    task = models.ForeignKey(Task, models.PROTECT, related_name="involvements")
    stakeholder = models.ForeignKey(
        Stakeholder, models.PROTECT, null=True, blank=True, related_name="involvements"
    )
    group = models.ForeignKey(Group, models.PROTECT, null=True, blank=True, related_name="involvements")
    role = models.CharField(_("role"), max_length=2, choices=Role)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(stakeholder=None, group__isnull=False) | Q(stakeholder__isnull=False, group=None),
                name="a_stakeholder_or_a_group",
            ),
            models.UniqueConstraint(fields=["task", "stakeholder"], name="one_role_per_stakeholder"),
            models.UniqueConstraint(fields=["task", "group"], name="one_role_per_group"),
            models.UniqueConstraint(
                fields=["task"], condition=Q(role__in=["A", "AR"]), name="one_accountable"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.party}: {self.get_role_display()}"

    @property
    def party(self) -> Party:
        party = self.stakeholder or self.group
        assert party is not None
        return party
