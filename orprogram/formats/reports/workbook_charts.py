"""Charts that the spreadsheet draws itself, from the figures on the sheet."""

from openpyxl.chart import BarChart as NativeBars
from openpyxl.chart import LineChart, Reference
from openpyxl.chart.axis import DateAxis
from openpyxl.chart.label import DataLabelList
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.drawing.line import LineProperties
from openpyxl.worksheet.worksheet import Worksheet

from orprogram.formats.reports.bars import values_at
from orprogram.formats.reports.model import BarChart, TrendChart
from orprogram.formats.reports.scales import series_paint
from orprogram.formats.reports.shapes import COLOURS, RULE
from orprogram.formats.reports.trends import date_format, every_curve, is_a_dot, numbered

# In centimetres.
TREND_HEIGHT = 8
# In EMU, of which a point has 12,700.
_THICK, _THIN = 25_400, 12_700


def native_chart(
    chart: BarChart | TrendChart, worksheet: Worksheet, header_row: int
) -> NativeBars | LineChart:
    """Categories or days stand in column A below `header_row`, and each series in a column beside it."""
    native = (
        _bars(chart, worksheet, header_row)
        if isinstance(chart, BarChart)
        else _lines(chart, worksheet, header_row)
    )
    if len(native.series) == 1:
        native.legend = None
    elif native.legend:
        native.legend.position = "b"
    native.x_axis.delete = native.y_axis.delete = False
    native.x_axis.tickLblPos = "low"
    if native.y_axis.majorGridlines:
        native.y_axis.majorGridlines.spPr = GraphicalProperties(ln=LineProperties(solidFill=COLOURS[RULE]))
    return native


def _lines(chart: TrendChart, worksheet: Worksheet, header_row: int) -> LineChart:
    curves, last_row = every_curve(chart), header_row + len(chart.days)
    native = LineChart(varyColors=False)
    native.add_data(Reference(worksheet, 2, header_row, 1 + len(curves), last_row), titles_from_data=True)
    native.set_categories(Reference(worksheet, 1, header_row + 1, 1, last_row))
    native.x_axis = DateAxis(crossAx=100, baseTimeUnit="months" if chart.monthly else "days")
    native.x_axis.number_format, native.y_axis.crossAx = date_format(chart), native.x_axis.axId
    native.display_blanks = "span"
    for drawn, (index, curve) in zip(native.series, numbered(curves), strict=True):
        line = LineProperties(
            solidFill=COLOURS[series_paint(curve, index)],
            w=_THIN if curve.dashed else _THICK,
            prstDash="dash" if curve.dashed else "solid",
        )
        drawn.graphicalProperties, drawn.smooth = GraphicalProperties(ln=line), False
        drawn.marker.symbol = "circle" if is_a_dot(curve) else "none"
    native.width, native.height = 17, TREND_HEIGHT
    return native


def _bars(chart: BarChart, worksheet: Worksheet, header_row: int) -> NativeBars:
    last_row = header_row + len(chart.categories)
    native = NativeBars(barDir="bar", grouping="stacked" if chart.stacked else "clustered", gapWidth=60)
    native.overlap = 100 if chart.stacked else 0
    native.varyColors = False
    native.add_data(
        Reference(worksheet, 2, header_row, 1 + len(chart.series), last_row), titles_from_data=True
    )
    native.set_categories(Reference(worksheet, 1, header_row + 1, 1, last_row))
    for index, (drawn, series) in enumerate(zip(native.series, chart.series, strict=True)):
        drawn.graphicalProperties = GraphicalProperties(solidFill=COLOURS[series_paint(series, index)])
        drawn.invertIfNegative = False
    if not chart.stacked:
        native.dataLabels = DataLabelList(
            showVal=True, showSerName=False, showCatName=False, showLegendKey=False, showPercent=False
        )
    native.x_axis.scaling.orientation = "maxMin"  # The first category on top, as in the table.
    if all(value >= 0 for series in chart.series for value in series.values):
        native.y_axis.scaling.min = 0
    totals = [sum(filter(None, values_at(chart, index))) for index in range(len(chart.categories))]
    highest = max(totals if chart.stacked else [value for series in chart.series for value in series.values])
    if chart.maximum and chart.maximum >= highest:
        native.y_axis.scaling.max = float(chart.maximum)
    bars = len(chart.categories) * (1 if chart.stacked else len(chart.series))
    native.width, native.height = 17, 3 + 0.6 * bars
    return native
