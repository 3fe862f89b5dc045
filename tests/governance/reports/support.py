from io import BytesIO

from pypdf import PdfReader

from documents.uploads import Upload
from governance.management.reports import as_text
from governance.models.reports import Level
from governance.queries.reports import draft_of
from orprogram.programs.actions.programs import change_settings
from tests.cast import run_jobs
from tests.formats.reports import logo

LOGO = Upload("logo.png", logo())


def pages_of(data):
    return PdfReader(BytesIO(data)).pages


def pdf_text(data):
    return " ".join(" ".join(page.extract_text() for page in pages_of(data)).split())


def live(team, level, gate=None):
    team.program.refresh_from_db()
    return draft_of(team.program, Level(level), gate and team.gate(gate))


def words(team, level, gate=None):
    return as_text(live(team, level, gate).report)


def section(report, heading):
    return next(each for each in report.sections if each.heading.startswith(heading))


def cells(table):
    return [[each.text for each in row] for row in table.rows]


def schedule(team, **frequencies):
    values = {f"{level}_report": frequency for level, frequency in frequencies.items()}
    change_settings(team.program, actor=team.manager, values=values)
    run_jobs()
