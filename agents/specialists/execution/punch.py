"""The punch list: what construction and commissioning have left undone."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from agents.registers.columns import DEADLINE, OWNER, VERIFIED_ON, column
from agents.registers.context import Context
from agents.registers.findings import Finding, alarm, defect, warning
from agents.registers.register_type import RegisterType
from agents.registers.rules import CROSS, needs, rule
from agents.registers.table import Row, Table, identity
from orprogram.formats.tables import Kind
from orprogram.programs.workstreams import Workstream

RULE = "PUNCH"


@dataclass(slots=True, kw_only=True)
class PunchItem(Row):
    key_columns = ("number",)

    number: str = ""
    system: str = ""
    tag: str = ""
    description: str = ""
    category: str = ""
    owner: str = ""
    due_date: date | None = None
    cleared_by: str = ""
    verified_by: str = ""
    raised_on: date | None = None
    verified_on: date | None = None

    @property
    def is_open(self) -> bool:
        """Until a second person has seen it done."""
        return not (self.cleared_by and self.verified_by)


@rule(RULE)
def a_second_person_verifies(items: Table[PunchItem], context: Context) -> Iterator[Finding]:
    for item in items:
        if item.verified_by:
            yield from needs(item, ["cleared_by"], gettext("It is verified, so say who cleared it."))
            if context.is_one_person(item.cleared_by, item.verified_by):
                message = gettext("Whoever cleared an item cannot verify it. Have someone else check it.")
                yield defect(item, "verified_by", message, expected=gettext("a second person"))
        elif item.verified_on:
            yield from needs(
                item, ["verified_by"], gettext("It has a day of verification, so say who did it.")
            )


@rule(RULE)
def a_items_are_in_time(items: Table[PunchItem], context: Context) -> Iterator[Finding]:
    for item in items:
        if item.category != "A" or not item.is_open:
            continue
        if item.due_date and item.due_date < context.today:
            message = gettext("A item %(number)s was due on %(day)s and is not verified: %(description)s")
            words = {"number": item.number, "day": item.due_date, "description": item.description}
            yield alarm(item, "due_date", message % words)
        for name in filter(item.blank, ("owner", "due_date")):
            message = gettext("This A item holds start-up, and nobody can chase it without its %(column)s.")
            yield warning(item, name, message % {"column": name})


@rule(CROSS, registers={"systems": ("code",)})
def systems_exist(items: Table[PunchItem], context: Context) -> Iterator[Finding]:
    systems = context.registers["systems"].by_key
    for item in items:
        if not item.system:
            continue
        if (system := systems.get(identity(item.system))) is None:
            message = gettext("%(code)s is not in the systems register. Correct it, or add the system first.")
            yield defect(item, "system", message % {"code": item.system})
        elif item.area and identity(item.area) != identity(system.area):
            message = gettext("Its system is in %(area)s. The item counts against the area given here.")
            yield warning(item, "area", message % {"area": system.area}, expected=system.area)


@rule(CROSS, registers={"equipment": ("tag",)})
def tags_are_known(items: Table[PunchItem], context: Context) -> Iterator[Finding]:
    """Only a warning, since lines and cables have tags too."""
    tags = context.registers["equipment"].by_key
    for item in items:
        if item.tag and identity(item.tag) not in tags:
            yield warning(item, "tag", gettext("This tag is not in the equipment register."))


PUNCH = RegisterType(
    "punch",
    _("Punch list"),
    (Workstream.EXECUTION,),
    PunchItem,
    (
        column("number", _("The item's number."), "No; Punch no; Punch number; Punch id; Item no; Número"),
        column("system", _("The code of its system."), "System code; Subsystem; Sistema"),
        column("tag", _("The equipment, line or cable."), "Equipment tag; Tag no; Equipo", optional=True),
        column("description", _("What is left to do."), "Defect; Punch item; Descripción; Detalle"),
        column(
            "category",
            _("A before start-up, B before the performance test, C later."),
            "Cat; Punch category; Categoría",
            choices={letter: f"Cat {letter}; Category {letter}; Categoría {letter}" for letter in "ABC"},
        ),
        column("owner", _("Who clears it: a member's name or email, or anyone else."), OWNER),
        column("due_date", _("By when."), f"Deadline; {DEADLINE}", Kind.DATE),
        column("cleared_by", _("Who did the work."), "Closed by; Completed by; Levantado por; Cerrado por"),
        column("verified_by", _("Who else saw it done."), "Verifier; Accepted by; Verificado por"),
        column(
            "raised_on",
            _("When it was found."),
            "Raised; Date raised; Fecha de detección",
            Kind.DATE,
            optional=True,
        ),
        VERIFIED_ON,
    ),
    filled=("number", "description", "category"),
    checks=(a_second_person_verifies, a_items_are_in_time, systems_exist, tags_are_known),
    optional=True,
)
