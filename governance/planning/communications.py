"""What a config says of stakeholders and communications."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from communications.stakeholder_table import AUDIENCES, COLUMNS
from governance.planning.inputs import Files, read_input
from governance.planning.program import InputFile
from governance.planning.sections import Entry
from orprogram.formats.tables import fold, write_csv
from orprogram.formats.tables.headers import usual_meaning
from orprogram.programs.models import Program

# The name of the table that a list in the config is turned into, so that one reader reads both.
LISTED = "project.stakeholders.csv"
_FREQUENCIES = {
    "weekly": "weekly",
    "bi-weekly": "fortnightly",
    "biweekly": "fortnightly",
    "fortnightly": "fortnightly",
    "monthly": "monthly",
}


@dataclass(frozen=True)
class Practices:
    adkar: bool
    rfi_tracking: bool
    newsletter_frequency: str | None


def read_practices(section: Entry) -> Practices:
    section.is_section(("change_model", "rfi_tracking", "newsletter_frequency"))
    model = section["change_model"].choice(("ADKAR", "none"), _("There is no change model “%(word)s”."))
    frequency = section["newsletter_frequency"].choice(
        ("weekly", "monthly", "none"), _("A newsletter cannot be “%(word)s”.")
    )
    return Practices(
        adkar=model != "none",
        rfi_tracking=section["rfi_tracking"].boolean(default=True),
        newsletter_frequency=None if frequency == "none" else frequency,
    )


def practices_of(program: Program) -> Practices:
    return read_practices(Entry(program.config.get("communications"), "", []))


def reporting_frequencies(kept: Mapping[str, Any]) -> dict[str, str]:
    """By audience, from `governance.reporting_levels`, where that names a frequency which the plan has."""
    levels = Entry(kept, "", [])["governance"]["reporting_levels"]
    said = {audience: _FREQUENCIES.get(fold(levels[audience].text())) for audience in AUDIENCES}
    return {audience: frequency for audience, frequency in said.items() if frequency}


def report_settings(project: Entry) -> dict[str, str | None]:
    """The same keys put the three reports on their schedule."""
    said = reporting_frequencies({"governance": project["governance"].value})
    return {f"{level}_report": said.get(level) for level in ("executive", "managerial", "operational")}


def _person(entry: Entry) -> dict[str, str]:
    if not isinstance(entry.value, Mapping):
        return {"name": entry.text()}
    person = {}
    for key in map(str, entry.value):
        if column := usual_meaning(key, COLUMNS):
            person[column] = entry[key].text(4000, lines=column == "notes")
        else:
            entry[key].refuse_unknown(_("There is no key “%(word)s”."), key, [each.name for each in COLUMNS])
    if not person.get("name"):
        entry["name"].required()
    return person


def read_stakeholders(entry: Entry, files: Files) -> InputFile | None:
    if not isinstance(entry.value, list | Mapping):
        return read_input(entry, files)
    people = [_person(each) for each in entry.each()]
    rows = ([person.get(column.name, "") for column in COLUMNS] for person in people)
    return InputFile(LISTED, write_csv(COLUMNS, rows)) if people else None
