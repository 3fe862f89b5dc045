"""Reading a list of stakeholders, under English or Spanish headings."""

import re
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from orprogram.errors import Unreadable
from orprogram.formats.tables import Column, Kind, ReadOptions, Sheet, blank_template, fold, read_table
from orprogram.formats.tables.reading import kept_unchecked
from orprogram.formats.tables.text import listed

# An import is one transaction, and holds the program's lock throughout.
MAX_ROWS = 2000

AUDIENCES = {
    "executive": ("Executives", "Ejecutivo", "Ejecutiva", "Ejecutivos", "Directivo"),
    "managerial": ("Management", "Managers", "Gerencial", "Gerencia", "Jefatura"),
    "operational": ("Operativo", "Operativa", "Operacional"),
    "external": ("Externo", "Externa", "Externos"),
}
_CHANNELS = {
    "email": ("Mail", "Correo", "Correo electrónico", "Outlook"),
    "teams": ("Microsoft Teams", "MS Teams"),
    "app": ("In the app", "Aplicación"),
}
_LEVELS = {
    5: ("very high", "muy alta", "muy alto"),
    4: ("high", "H", "alta", "alto"),
    3: ("medium", "M", "med", "moderate", "media", "medio"),
    2: ("low", "L", "baja", "bajo"),
    1: ("very low", "muy baja", "muy bajo"),
}
_SIDES = dict.fromkeys(("external", "externo", "externa"), True) | dict.fromkeys(
    ("internal", "interno", "interna"), False
)
_STATES = dict.fromkeys(("active", "activo", "activa"), True) | dict.fromkeys(
    ("inactive", "inactivo", "inactiva"), False
)


def _text(name: str, *aliases: str, help: Any = "") -> Column:
    return Column(name, required=False, aliases=aliases, help=help)


def _score(name: str, *aliases: str) -> Column:
    words = {word: score for score, words in _LEVELS.items() for word in words}
    return Column(name, Kind.INTEGER, False, aliases, words=words, help=gettext_lazy("From 1 to 5."))


COLUMNS = (
    _text("number", "ID", "Número", help=gettext_lazy("From an export. Leave it empty for someone new.")),
    Column(
        "name",
        aliases=(
            *("Full name", "Stakeholder name", "Contact name", "Stakeholder", "Contact"),
            *("Nombre", "Nombre completo", "Parte interesada", "Interesado", "Contacto"),
        ),
    ),
    _text("organisation", "Organization", "Company", "Organización", "Empresa", "Institución"),
    _text("position", "Job title", "Role", "Title", "Cargo", "Puesto", "Rol"),
    _text("email", "Email address", "Mail", "Correo", "Correo electrónico"),
    _text("phone", "Telephone", "Phone number", "Mobile", "Teléfono", "Fono", "Celular"),
    _text(
        "group",
        *("Stakeholder group", "Category", "Grupo", "Grupo de interés", "Categoría"),
        help=gettext_lazy("A group that does not exist is created."),
    ),
    Column(
        "audience",
        Kind.CHOICE,
        False,
        ("Audiencia", "Público"),
        AUDIENCES,
        help=gettext_lazy("Which update a new group reads. Without one it is external."),
    ),
    Column(
        "external",
        Kind.BOOLEAN,
        False,
        ("Outside the organisation", "Internal/external", "Externo", "Interno/externo"),
        words=_SIDES,
        help=gettext_lazy("Outside the organisation, though the group is not."),
    ),
    _score("influence", "Power", "Influence level", "Influencia", "Nivel de influencia", "Poder"),
    _score("interest", "Interest level", "Interés", "Nivel de interés"),
    Column(
        "channel",
        Kind.CHOICE,
        False,
        ("Preferred channel", "Communication preference", "Canal", "Canal preferido"),
        _CHANNELS,
        help=gettext_lazy("Empty leaves the choice to the communication plan."),
    ),
    _text("notes", "Note", "Comments", "Notas", "Comentarios", "Observaciones"),
    Column("active", Kind.BOOLEAN, False, ("Activo",), words=_STATES),
)


def audience_named(word: str) -> str | None:
    return next((key for key, others in AUDIENCES.items() if fold(word) in map(fold, (key, *others))), None)


def _labelled_score(text: str) -> int | None:
    """As in “5 - Muy alto” or “High (4)”, where the number and the word agree."""
    digits, word = re.findall(r"\d+", text), " ".join(re.findall(r"[^\W\d]+", text))
    agreed = (score for score, words in _LEVELS.items() if fold(word) in map(fold, words))
    return next((score for score in agreed if digits == [str(score)]), None)


def stakeholder_template() -> bytes:
    note = _("A row updates the stakeholder with its number, its email address or its name, or adds one.")
    return blank_template(_("Stakeholders"), COLUMNS, [note])


def read_stakeholder_table(data: bytes, filename: str, options: ReadOptions) -> Sheet:
    sheet = read_table(data, filename, COLUMNS, options)
    if sheet.missing or not sheet.records:
        message = _("%(file)s has no stakeholders under a column “Name” or “Nombre”.")
        raise Unreadable(message % {"file": filename}, field="file")
    if len(sheet.records) > MAX_ROWS:
        message = _("Import at most %(limit)d stakeholders at a time.")
        raise Unreadable(message % {"limit": MAX_ROWS}, field="file")
    if sheet.extra_columns:
        sheet.notes.remove(kept_unchecked(sheet.extra_columns))
        note = _("The register has no place for these columns, so they are left out: %(columns)s.")
        sheet.notes.append(note % {"columns": listed(sheet.extra_columns)})
    for record in sheet.records:
        for name in record.bad.keys() & {"influence", "interest"}:
            if score := _labelled_score(record.bad[name].found):
                record.values[name] = score
                del record.bad[name]
    return sheet
