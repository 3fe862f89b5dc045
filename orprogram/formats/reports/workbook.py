"""A report as an XLSX workbook, with a sheet for each section."""

import re
from datetime import UTC, datetime, time
from io import BytesIO
from typing import TYPE_CHECKING
from zipfile import ZipFile

from django.utils.translation import gettext as _

from orprogram.formats.reports.archives import without_times
from orprogram.formats.reports.content import one_line, with_control
from orprogram.formats.reports.footnotes import Footnotes
from orprogram.formats.reports.model import Report, Stamp

if TYPE_CHECKING:
    from openpyxl import Workbook

_LONGEST_NAME = 31


def render_xlsx(report: Report, stamp: Stamp) -> bytes:
    """The same report and stamp always give the same bytes."""
    from openpyxl import Workbook

    from orprogram.formats.reports.workbook_sheets import SectionSheet

    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    footnotes = Footnotes()
    for section in with_control(report.sections, stamp):
        worksheet = workbook.create_sheet(_sheet_name(section.heading, workbook.sheetnames))
        sheet = SectionSheet(worksheet, section, footnotes)
        if stamp.logo and len(workbook.worksheets) == 1:
            sheet.put_logo(stamp.logo)
        sheet.write(report, stamp)
    properties = workbook.properties
    properties.title = one_line(report.title)
    properties.subject = one_line(stamp.number)
    properties.creator = one_line(stamp.program)
    properties.created = properties.modified = datetime.combine(stamp.issued, time(), UTC).replace(
        tzinfo=None
    )
    return saved_workbook(workbook)


def _sheet_name(heading: str, taken: list[str]) -> str:
    """A name that Excel accepts: short, free of its special characters, and unique in any case."""
    base = one_line(re.sub(r"[\\/?*:\[\]\U00010000-\U0010ffff]", " ", heading)).strip("' ") or _("Section")
    reserved = {"history", *(name.casefold() for name in taken)}
    name, copy = base[:_LONGEST_NAME].rstrip("' "), 1
    while name.casefold() in reserved:
        copy += 1
        suffix = f" ({copy})"
        name = base[: _LONGEST_NAME - len(suffix)].rstrip() + suffix
    return name


def saved_workbook(workbook: "Workbook") -> bytes:
    """`Workbook.save` would put the time of saving into the properties."""
    from openpyxl.writer.excel import ExcelWriter

    ExcelWriter(workbook, ZipFile(saved := BytesIO(), "w")).save()
    return without_times(saved)
