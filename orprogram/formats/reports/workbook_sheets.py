"""One section of a report, written down a worksheet block by block."""

import math
import textwrap
from datetime import date
from decimal import Decimal
from io import BytesIO

from django.utils.translation import gettext as _
from openpyxl.drawing.image import Image
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter, quote_sheetname
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.hyperlink import Hyperlink
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from orprogram.formats.reports import charts
from orprogram.formats.reports.branding import logo_size
from orprogram.formats.reports.content import (
    address_of,
    clean,
    columns_of,
    dotted,
    empty_line,
    one_line,
    source_line,
    without_controls,
)
from orprogram.formats.reports.footnotes import Footnotes, bracketed
from orprogram.formats.reports.model import (
    BarChart,
    Block,
    Bullets,
    Callout,
    Cell,
    Figures,
    HeatMap,
    Prose,
    Report,
    Section,
    Stamp,
    Subheading,
    Table,
    Tone,
    TrendChart,
    row,
)
from orprogram.formats.reports.scales import target_label
from orprogram.formats.reports.shapes import ACCENT, COLOURS, INK, MUTED, PANEL, RULE
from orprogram.formats.reports.workbook_charts import TREND_HEIGHT, native_chart
from orprogram.formats.reports.workbook_formats import number_format
from orprogram.formats.tables.writing import put

# Widths are in characters.
_NARROWEST_COLUMN = 11
_WIDEST_COLUMN = 60
_NARROWEST_SHEET = 95
_WIDEST_UPRIGHT = 115
# Excel allows no higher row, in points, so long prose goes on in the next.
_HIGHEST_ROW = 409
_CHARACTERS_IN_A_ROW = 1200
_LINES_IN_A_ROW = 24
_ROW_CENTIMETRES = 0.5
_PIXELS_IN_A_POINT = 96 / 72


def _font(size: float = 10, paint: str = INK, *, bold: bool = False) -> Font:
    return Font(name="Calibri", size=size, bold=bold, color=COLOURS[paint])


def _fill(paint: str) -> PatternFill:
    return PatternFill("solid", fgColor=COLOURS[paint])


_BODY = _font()
_BOLD = _font(bold=True)
_NOTE = _font(9, MUTED)
_LINK = _font(9, ACCENT)
_LINKED = _font(paint=ACCENT)
_RULED = Border(bottom=Side("thin", color=COLOURS[RULE]))
_ALIGNED = {
    "left": Alignment(horizontal="left", vertical="top", wrap_text=True),
    "right": Alignment(horizontal="right", vertical="top", wrap_text=True, indent=1),
}


def _as_table(block: Block) -> Table | None:
    """The cells of any block that has some."""
    match block:
        case Table():
            return block
        case Figures() if block.items:
            rows = [row(figure.label, figure.value, figure.note) for figure in block.items]
            return Table(columns=[_("Figure"), _("Value"), _("Note")], rows=rows)
        case BarChart() | HeatMap() | TrendChart():
            return charts.as_table(block)
    return None


def _column_widths(tables: list[Table]) -> list[float]:
    widths: dict[int, float] = {}
    for table in tables:
        columns = columns_of(table.columns, table.rows)
        widest = _WIDEST_COLUMN if len(columns) <= 6 else _WIDEST_COLUMN / 2
        for index, column in enumerate(columns):
            texts = [*column.heading.split(), *(cell.text for cell in column.cells)]
            wanted = min(max(map(len, texts), default=0) + 4, widest)
            widths[index] = max(widths.get(index, _NARROWEST_COLUMN), wanted)
    spare = _NARROWEST_SHEET - sum(widths.values())
    return [*widths.values(), *([spare] if spare > 0 else [])]


def _stored(cell: Cell) -> Decimal | date | str | None:
    return cell.number if cell.number is not None else cell.day or clean(cell.text) or None


def _margin_text(text: str) -> str:
    """In a header or footer "&" starts a code, and all its parts share 255 characters."""
    return one_line(text)[:55].replace("&", "&&")


class SectionSheet:
    def __init__(self, worksheet: Worksheet, section: Section, footnotes: Footnotes) -> None:
        self.sheet = worksheet
        self.section = section
        self.footnotes = footnotes
        self.tables = [_as_table(block) for block in section.blocks]
        self.widths = _column_widths([table for table in self.tables if table])
        self.row = 1
        # The header row and the cells of each table written.
        self.ranges: list[tuple[int, str]] = []

    def put_logo(self, logo: bytes) -> None:
        picture = Image(BytesIO(logo))
        width, height = logo_size(logo)
        picture.width, picture.height = (round(each * _PIXELS_IN_A_POINT) for each in (width, height))
        self.sheet.add_image(picture, f"A{self.row}")
        self.sheet.row_dimensions[self.row].height = height + 6
        self.row += 1

    def write(self, report: Report, stamp: Stamp) -> None:
        self._text(dotted(stamp.program, stamp.number, stamp.issued.isoformat(), *stamp.marks), _NOTE)
        self._text(dotted(report.title, report.subtitle), _BOLD)
        self._text(self.section.heading, _font(14, ACCENT, bold=True))
        for block, table in zip(self.section.blocks, self.tables, strict=True):
            self.row += 1
            if isinstance(block, TrendChart) and table and table.rows:
                self._trend(block, table)
            elif table:
                self._table(table)
            self._block(block)
        self._footnotes()
        self._set_up_view()
        self._set_up_print(stamp)

    def _block(self, block: Block) -> None:
        match block:
            case Prose():
                for paragraph in self.footnotes.paragraphs(block):
                    self._text("\n".join(map(bracketed, paragraph)), _BODY)
            case Subheading():
                self._text(dotted(block.title, block.source), _font(11, bold=True))
            case Bullets():
                for item in block.items:
                    self._text(f"• {item}", _BODY)
            case Callout():
                self._text(block.title, _font(12, bold=True), block.tone)
                self._text(block.text, _BODY, block.tone)
            case BarChart() if charts.has_data(block):
                if block.target is not None:
                    self._text(target_label(block), _NOTE)
                chart = native_chart(block, self.sheet, header_row=self.ranges[-1][0])
                self.sheet.add_chart(chart, f"A{self.row + 1}")
                self.row += 1 + math.ceil(chart.height / _ROW_CENTIMETRES)

    def _trend(self, trend: TrendChart, figures: Table) -> None:
        """The chart comes first, as its figures can run for pages."""
        self._text(trend.title, _font(11, bold=True))
        top, self.row = self.row, self.row + math.ceil(TREND_HEIGHT / _ROW_CENTIMETRES)
        self.sheet.add_chart(native_chart(trend, self.sheet, header_row=self.row), f"A{top}")
        self._table(figures.model_copy(update={"title": ""}))

    def _footnotes(self) -> None:
        self.row += 1
        for footnote in self.footnotes.under(self.section.blocks):
            first = self.row
            self._text(f"[{footnote.mark}] {footnote.text}", _LINK if footnote.address else _NOTE)
            if footnote.address:
                self.sheet.cell(first, 1).hyperlink = footnote.address

    def _text(self, text: str, font: Font, tone: Tone | None = None) -> None:
        """Text across the sheet. Merged cells do not grow with their text, so the height is estimated."""
        size = font.size or 10
        across = int(sum(self.widths) * 10 / size)
        parts = [
            part
            for line in clean(text).split("\n")
            for part in textwrap.wrap(line, min(_CHARACTERS_IN_A_ROW, across * _LINES_IN_A_ROW // 2))
        ]
        for part in parts:
            target = put(self.sheet, self.row, 1, part)
            target.font, target.alignment = font, _ALIGNED["left"]
            if tone:
                target.fill = _fill(f"fill-{tone}-soft")
            if len(self.widths) > 1:
                self.sheet.merge_cells(f"A{self.row}:{get_column_letter(len(self.widths))}{self.row}")
            self.sheet.row_dimensions[self.row].height = len(textwrap.wrap(part, across)) * size * 1.35 + 3
            self.row += 1

    def _table(self, table: Table) -> None:
        if table.anchor and (book := self.sheet.parent):
            place = f"{quote_sheetname(self.sheet.title)}!$A${self.row}"
            book.defined_names.add(DefinedName(table.anchor, attr_text=place))
        self._text(table.title, _font(11, bold=True))
        columns = columns_of(table.columns, table.rows)
        if table.rows and columns:
            for index, column in enumerate(columns, start=1):
                alignment = _ALIGNED["right" if column.numeric else "left"]
                heading = put(self.sheet, self.row, index, clean(column.heading) or None)
                heading.font, heading.fill, heading.alignment = _BOLD, _fill(PANEL), alignment
                self._make_room(column.heading, self.row, index)
                for number, cell in enumerate(column.cells, start=self.row + 1):
                    self._cell(cell, number, index, alignment)
            last = self.row + len(table.rows)
            self.ranges.append((self.row, f"A{self.row}:{get_column_letter(len(columns))}{last}"))
            self.row = last + 1
        else:
            self._text(empty_line(table), _font(paint=MUTED))
        self._text(source_line(table.source), _NOTE)

    def _cell(self, cell: Cell, row: int, column: int, alignment: Alignment) -> None:
        target = put(self.sheet, row, column, _stored(cell))
        target.font, target.border, target.alignment = _BODY, _RULED, alignment
        if shown_as := number_format(cell):
            target.number_format = without_controls(shown_as)
        if cell.tone:
            target.fill = _fill(f"fill-{cell.tone}-soft")
        if address := address_of(cell.link):
            target.hyperlink, target.font = address, _LINKED
        elif cell.leads_to:
            target.hyperlink, target.font = Hyperlink(target.coordinate, location=cell.leads_to), _LINKED
        self._make_room(cell.text, row, column)

    def _make_room(self, text: str, row: int, column: int) -> None:
        """Not every spreadsheet fits a row to its wrapped text on opening."""
        across = int(self.widths[column - 1]) - 2
        if len(text) > across or "\n" in text:
            lines = sum(len(textwrap.wrap(line, across)) or 1 for line in text.split("\n"))
            dimensions = self.sheet.row_dimensions[row]
            dimensions.height = max(dimensions.height or 0, min(lines * 13.5 + 3, _HIGHEST_ROW))

    def _set_up_view(self) -> None:
        self.sheet.sheet_view.showGridLines = False
        for index, width in enumerate(self.widths, start=1):
            self.sheet.column_dimensions[get_column_letter(index)].width = width
        # A sheet has one filter and one repeated header, so only a lone table can have them.
        if len(self.ranges) == 1 and any(
            isinstance(block, Table) and block.rows for block in self.section.blocks
        ):
            header_row, cells = self.ranges[0]
            self.sheet.auto_filter.ref = cells
            self.sheet.print_title_rows = f"{header_row}:{header_row}"
            if len(self.section.blocks) == 1:
                self.sheet.freeze_panes = f"A{header_row + 1}"

    def _set_up_print(self, stamp: Stamp) -> None:
        sheet = self.sheet
        sheet.page_setup.paperSize = sheet.PAPERSIZE_A4
        sheet.page_setup.orientation = "landscape" if sum(self.widths) > _WIDEST_UPRIGHT else "portrait"
        sheet.page_setup.fitToWidth, sheet.page_setup.fitToHeight = 1, 0
        sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        sheet.page_margins.left = sheet.page_margins.right = 0.6
        header, footer = sheet.HeaderFooter.oddHeader, sheet.HeaderFooter.oddFooter
        if header is not None and footer is not None:
            header.left.text = _margin_text(stamp.program)
            header.right.text = _margin_text(dotted(*stamp.marks))
            footer.left.text = _margin_text(stamp.number)
            footer.right.text = _("Page %(page)s of %(pages)s") % {"page": "&P", "pages": "&N"}
