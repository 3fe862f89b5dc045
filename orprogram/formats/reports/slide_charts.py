"""Charts that PowerPoint draws itself, each with a workbook that its reader can edit."""

from datetime import datetime
from typing import Any

from openpyxl import Workbook
from pptx.chart.data import CategoryChartData
from pptx.dml.color import RGBColor
from pptx.enum.chart import XL_CHART_TYPE, XL_LEGEND_POSITION, XL_MARKER_STYLE, XL_TICK_LABEL_POSITION
from pptx.enum.dml import MSO_LINE, MSO_THEME_COLOR
from pptx.oxml.ns import qn
from pptx.util import Pt

from orprogram.formats.reports.charts import as_table, in_words
from orprogram.formats.reports.content import one_line
from orprogram.formats.reports.model import BarChart, Curve, Series, TrendChart
from orprogram.formats.reports.shapes import COLOURS, RULE
from orprogram.formats.reports.slide_layouts import Frame
from orprogram.formats.reports.trends import (
    date_format,
    every_curve,
    is_a_dot,
    is_an_edge,
    numbered,
    ticks_of,
)
from orprogram.formats.reports.workbook import saved_workbook
from orprogram.formats.tables.writing import put

_ACCENTS = [getattr(MSO_THEME_COLOR, f"ACCENT_{number}") for number in range(1, 7)]
_MOST_DATES = 8


def rgb(paint: str) -> RGBColor:
    return RGBColor.from_string(COLOURS[paint])


class _Figures(CategoryChartData):
    def __init__(self, chart: BarChart | TrendChart) -> None:
        super().__init__()
        table = as_table(chart)
        self._headings = [one_line(each) for each in table.columns]
        self._rows: list[list[Any]] = [
            [first.day or one_line(first.text), *(each.number for each in others)]
            for first, *others in table.rows
        ]
        self.categories, *columns = zip(*self._rows, strict=True)
        for heading, values in zip(self._headings[1:], columns, strict=True):
            self.add_series(heading, [None if each is None else float(each) for each in values])

    @property
    def xlsx_blob(self) -> bytes:
        """python-pptx's own would be stamped with the time, and take a label such as "=1+1" for a formula."""
        workbook = Workbook()
        sheet = workbook.worksheets[0]
        sheet.title = "Sheet1"
        sheet.column_dimensions["A"].width = 24
        for number, values in enumerate([self._headings, *self._rows], start=1):
            for column, value in enumerate(values, start=1):
                put(sheet, number, column, value)
        workbook.properties.created = workbook.properties.modified = datetime.fromisoformat("2000-01-01")
        return saved_workbook(workbook)


def _paint(colour: Any, series: Series | Curve, index: int) -> None:
    """A status keeps its colour. Anything else takes the template's."""
    if series.tone:
        colour.rgb = rgb(f"fill-{series.tone}")
    else:
        colour.theme_color = _ACCENTS[index % len(_ACCENTS)]


def _style_bars(native: Any, chart: BarChart, number_format: str) -> None:
    plot = native.plots[0]
    plot.gap_width, plot.vary_by_categories = 60, False
    native.category_axis.reverse_order = True
    if all(value >= 0 for series in chart.series for value in series.values):
        native.value_axis.minimum_scale = 0
    highest = max(value for series in chart.series for value in series.values)
    if chart.maximum and not chart.stacked and chart.maximum >= highest:
        native.value_axis.maximum_scale = float(chart.maximum)
    for index, (drawn, series) in enumerate(zip(plot.series, chart.series, strict=True)):
        drawn.invert_if_negative = False
        drawn.format.fill.solid()
        _paint(drawn.format.fill.fore_color, series, index)
        labels = drawn.data_labels
        labels.show_value = True
        labels.number_format = f"{number_format};-{number_format};" if chart.stacked else number_format
        if chart.stacked:
            labels.font.color.rgb, labels.font.bold = RGBColor(255, 255, 255), True


def _style_lines(native: Any, chart: TrendChart) -> None:
    axis = native.category_axis
    axis.tick_labels.number_format = date_format(chart)
    span = (chart.days[-1] - chart.days[0]).days
    days, unit = (30, "months") if chart.monthly or span > 180 else (1, "days")
    # python-pptx has no calls for these.
    base = axis._element.find(qn("c:baseTimeUnit"))
    base.set("val", "months" if chart.monthly else "days")
    base.addnext(base.makeelement(qn("c:majorTimeUnit"), val=unit))
    base.addnext(base.makeelement(qn("c:majorUnit"), val=str(span // days // _MOST_DATES + 1)))
    for blanks in native._chartSpace.xpath(".//c:dispBlanksAs"):
        blanks.set("val", "span")
    ticks = ticks_of(chart)
    native.value_axis.minimum_scale, native.value_axis.maximum_scale = float(ticks[0]), float(ticks[-1])
    for drawn, (index, curve) in zip(native.plots[0].series, numbered(every_curve(chart)), strict=True):
        is_edge = is_an_edge(chart, drawn.index)
        line, drawn.smooth = drawn.format.line, False
        line.width = Pt(1.25 if curve.dashed else 2.5)
        _paint(line.color, curve, 0 if is_edge else index)
        if curve.dashed:
            line.dash_style = MSO_LINE.ROUND_DOT if is_edge else MSO_LINE.LONG_DASH
        drawn.marker.style = XL_MARKER_STYLE.CIRCLE if is_a_dot(curve) else XL_MARKER_STYLE.NONE


def add_chart(slide: Any, chart: BarChart | TrendChart, frame: Frame, size: float) -> None:
    if isinstance(chart, TrendChart):
        kind = XL_CHART_TYPE.LINE
    else:
        kind = XL_CHART_TYPE.BAR_STACKED if chart.stacked else XL_CHART_TYPE.BAR_CLUSTERED
    figures = _Figures(chart)
    shape = slide.shapes.add_chart(kind, *frame.emu, figures)
    shape.element.xpath(".//p:cNvPr")[0].set("descr", in_words(chart))
    native, number_format = shape.chart, 'General"%"' if chart.unit == "%" else "General"
    native.font.size, native.font.color.theme_color = Pt(size), MSO_THEME_COLOR.TEXT_1
    native.has_title, native.has_legend = False, len(figures) > 1
    if native.has_legend:
        native.legend.position, native.legend.include_in_layout = XL_LEGEND_POSITION.BOTTOM, False
    native.category_axis.tick_label_position = XL_TICK_LABEL_POSITION.LOW
    values = native.value_axis
    values.tick_labels.number_format = number_format
    values.major_gridlines.format.line.color.rgb = rgb(RULE)
    values.format.line.fill.background()
    if chart.unit not in ("", "%"):
        title = values.axis_title.text_frame
        title.text = one_line(chart.unit)
        title.paragraphs[0].runs[0].font.size = Pt(size)
    if isinstance(chart, BarChart):
        _style_bars(native, chart, number_format)
    else:
        _style_lines(native, chart)
