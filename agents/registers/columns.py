"""Short ways to declare a register's columns, and the columns that several registers share."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from orprogram.formats.tables import Column, Kind
from orprogram.programs.workstreams import GATE_CODES

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


def column(
    name: str,
    help: "StrOrPromise",
    aliases: str = "",
    kind: Kind = Kind.TEXT,
    *,
    optional: bool = False,
    choices: Mapping[str, str] | None = None,
    words: Mapping[str, object] | None = None,
    fill_down: bool = False,
) -> Column:
    """`aliases`, and the other spellings of each choice, are separated by semicolons."""
    return Column(
        name=name,
        kind=Kind.CHOICE if choices else kind,
        required=not optional,
        aliases=_split(aliases),
        choices={choice: _split(spellings) for choice, spellings in (choices or {}).items()},
        words=words or {},
        fill_down=fill_down,
        help=help,
    )


def _split(spellings: str) -> tuple[str, ...]:
    return tuple(spelling.strip() for spelling in spellings.split(";") if spelling)


APPROVED = "aprobado; aprobada"
DRAFT = "drafted; borrador; en elaboración"
STATUS = "State; Estado; Estatus"
CRITICAL = "Is critical; Crítico; Crítica"
OWNER = "Responsible; Assigned to; Action owner; Responsable; Encargado"
DEADLINE = "Due; Due date; Target date; Plazo; Fecha límite; Fecha de vencimiento; Fecha de compromiso"
AUTHORITY = "Agency; Regulator; Issuing authority; Autoridad; Organismo"
DESCRIPTION = "Name; Descripción; Nombre; Denominación"
JUSTIFICATION = "Reason; Rationale; Justificación; Motivo"

VERIFIED_ON = column(
    "verified_on",
    _("When it was verified."),
    "Date verified; Closed on; Date closed; Fecha de verificación",
    Kind.DATE,
    optional=True,
)

ON_EVERY_REGISTER = (
    column("area", _("The area of the plant."), "Plant area; Zona; Área de planta", optional=True),
    column(
        "needed_by",
        _("The gate (G0 to G4) or the date from which this row counts."),
        "Required by; Need by; Requerido para; Necesario para",
        Kind.DATE,
        optional=True,
        words={code: code for code in GATE_CODES},
    ),
)
