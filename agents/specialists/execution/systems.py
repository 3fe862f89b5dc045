"""The systems register: what is started up, in which order, and how far each has come."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from agents.registers.columns import DESCRIPTION, column
from agents.registers.context import Context
from agents.registers.findings import Finding, defect, warning
from agents.registers.register_type import RegisterType
from agents.registers.rules import rule
from agents.registers.table import Row, Table, identity
from orprogram.formats.tables import Column, Kind
from orprogram.programs.workstreams import Workstream

RULE = "SYSTEMS"


class Stage(models.TextChoices):
    """In their order."""

    MECHANICAL_COMPLETION = "mechanical_completion", _("Mechanical completion")
    ENERGISATION = "energisation", _("Energisation")
    COMMISSIONING = "commissioning", _("Commissioning")
    CUSTODY_TRANSFER = "custody_transfer", _("Transfer of custody")


@dataclass(slots=True, kw_only=True)
class System(Row):
    key_columns = ("code",)

    code: str = ""
    description: str = ""
    depends_on: tuple[str, ...] = ()
    milestone: str = ""
    locations: tuple[str, ...] = ()
    planned_mechanical_completion: date | None = None
    actual_mechanical_completion: date | None = None
    planned_energisation: date | None = None
    actual_energisation: date | None = None
    planned_commissioning: date | None = None
    actual_commissioning: date | None = None
    planned_custody_transfer: date | None = None
    actual_custody_transfer: date | None = None

    def planned(self, stage: Stage) -> date | None:
        return getattr(self, f"planned_{stage.value}")

    def actual(self, stage: Stage) -> date | None:
        return getattr(self, f"actual_{stage.value}")

    @property
    def reached(self) -> Stage | None:
        return next((stage for stage in reversed(Stage) if self.actual(stage)), None)

    @property
    def is_commissioned(self) -> bool:
        return self.reached in (Stage.COMMISSIONING, Stage.CUSTODY_TRANSFER)


def prerequisites(system: System, systems: Table[System]) -> list[System]:
    """Those that it needs first, directly or not. One on a loop is among its own."""
    found: dict[str, System] = {}
    ahead = list(system.depends_on)
    while ahead:
        if (key := identity(ahead.pop())) not in found and key in systems.by_key:
            found[key] = systems.by_key[key]
            ahead += found[key].depends_on
    return list(found.values())


@rule(RULE)
def dependencies_are_sound(systems: Table[System], context: Context) -> Iterator[Finding]:
    for system in systems:
        if unknown := [code for code in system.depends_on if identity(code) not in systems.by_key]:
            message = gettext("No system has the code %(codes)s. Add its row, or correct the code.")
            yield defect(system, "depends_on", message % {"codes": ", ".join(unknown)})
        elif any(each is system for each in prerequisites(system, systems)):
            message = gettext("What %(code)s needs first leads back to itself. Remove one link of the loop.")
            yield defect(system, "depends_on", message % {"code": system.code})


@rule(RULE)
def stages_are_in_order(systems: Table[System], context: Context) -> Iterator[Finding]:
    """A stage may be blank, since not every system is energised."""
    message = gettext("%(later)s on %(day)s is before %(earlier)s on %(before)s. Correct one of the dates.")
    for system in systems:
        for kind in ("planned", "actual"):
            days = [
                (name, day) for stage in Stage if (day := getattr(system, name := f"{kind}_{stage.value}"))
            ]
            for (earlier, before), (later, day) in pairwise(days):
                if day < before:
                    words = {"later": later, "day": day, "earlier": earlier, "before": before}
                    yield defect(system, later, message % words, expected=f"≥ {before}")


@rule(RULE)
def actual_dates_have_come(systems: Table[System], context: Context) -> Iterator[Finding]:
    for system in systems:
        for stage in Stage:
            if (day := system.actual(stage)) and day > context.today:
                message = gettext("An actual date cannot be still to come. Enter it as the planned date.")
                yield defect(system, f"actual_{stage.value}", message, expected=f"≤ {context.today}")
        if system.reached and system.blank("actual_mechanical_completion"):
            message = gettext("A later stage has an actual date, so mechanical completion needs one too.")
            yield defect(system, "actual_mechanical_completion", message, expected=gettext("a date"))


@rule(RULE)
def systems_follow_those_they_need(systems: Table[System], context: Context) -> Iterator[Finding]:
    """A plan out of order is wrong. What really happened out of order is only pointed out."""
    for system in systems:
        for first in filter(None, (systems.by_key.get(identity(code)) for code in system.depends_on)):
            ready = first.actual_commissioning or first.planned_commissioning
            words = {"code": first.code, "day": ready}
            if done := system.actual_commissioning:
                if not first.is_commissioned or (first.actual_commissioning or done) > done:
                    message = gettext("It was commissioned before %(code)s, which it needs first.")
                    yield warning(system, "actual_commissioning", message % words)
            elif not first.is_commissioned and ready and (system.planned_commissioning or ready) < ready:
                message = gettext("It needs %(code)s first, which is not to be commissioned until %(day)s.")
                yield defect(system, "planned_commissioning", message % words, expected=f"≥ {ready}")


_SPELLINGS = {
    Stage.MECHANICAL_COMPLETION: (("Mechanical completion", "MC"), "Término mecánico"),
    Stage.ENERGISATION: (("Energisation", "Energization"), "Energización"),
    Stage.COMMISSIONING: (("Commissioning", "Commissioned"), "Comisionamiento"),
    Stage.CUSTODY_TRANSFER: (("Custody transfer", "Transfer of custody", "Custody", "Handover"), "Traspaso"),
}


def _date_columns() -> Iterator[Column]:
    kinds = (
        ("planned", "plan", _("The date planned for this stage.")),
        ("actual", "real", _("The day on which this stage was reached.")),
    )
    for stage, (english, spanish) in _SPELLINGS.items():
        for kind, in_spanish, help in kinds:
            spellings = [each for name in english for each in (f"{kind} {name}", f"{name} {kind}")]
            aliases = "; ".join([*spellings, f"{spanish} {in_spanish}"])
            yield column(f"{kind}_{stage.value}", help, aliases, Kind.DATE, optional=True)


SYSTEMS = RegisterType(
    "systems",
    _("Systems"),
    (Workstream.EXECUTION,),
    System,
    (
        column("code", _("The system's code."), "System; System code; System number; Sistema; Código"),
        column("description", _("What it is."), DESCRIPTION, optional=True),
        column(
            "depends_on",
            _("The codes of the systems that it needs first."),
            "Needs; Needs first; Requires; Predecessors; Prerequisites; Depende de; Predecesores",
            Kind.LIST,
            optional=True,
        ),
        column(
            "milestone",
            _("The id of its milestone in the project's schedule."),
            "Schedule milestone; Milestone id; Activity id; Hito",
            optional=True,
        ),
        column(
            "locations",
            _("The functional locations that hold its equipment. Blank means the one that has its code."),
            "Location; Functional location; Functional locations; Ubicación técnica; Ubicaciones",
            Kind.LIST,
            optional=True,
        ),
        *_date_columns(),
    ),
    filled=("code", "area"),
    either=("area",),
    checks=(
        dependencies_are_sound,
        actual_dates_have_come,
        stages_are_in_order,
        systems_follow_those_they_need,
    ),
    optional=True,
)
