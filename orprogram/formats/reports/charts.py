"""Charts, laid out once as bands of shapes, for the page and the PDF alike."""

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from orprogram.formats.reports.bars import bar_bands, bars_in_words, values_at
from orprogram.formats.reports.content import heat_rows, one_line
from orprogram.formats.reports.heat_maps import heat_map_bands, heat_map_in_words
from orprogram.formats.reports.model import BarChart, Chart, HeatMap, Table, TrendChart, row
from orprogram.formats.reports.scales import SIZE
from orprogram.formats.reports.shapes import MUTED, Band, Text
from orprogram.formats.reports.svg import to_svg
from orprogram.formats.reports.trends import every_curve, trend_bands, trend_in_words, value_at

WIDTH = 500.0
PHONE_WIDTH = 230.0


def lay_out(chart: Chart, width: float = WIDTH) -> list[Band]:
    """The chart without its title and source, which each renderer sets as it sets a table's."""
    if not has_data(chart):
        return [Band(18, [Text(0, 12, _("No data to show."), SIZE, MUTED)])]
    match chart:
        case BarChart():
            return bar_bands(chart, width)
        case HeatMap():
            return heat_map_bands(chart, width)
        case TrendChart():
            return trend_bands(chart, width)


def chart_svg(chart: Chart, width: float = WIDTH) -> SafeString:
    return to_svg(lay_out(chart, width), width, title=one_line(chart.title), description=in_words(chart))


def page_chart(chart: Chart, width: float = WIDTH) -> SafeString:
    """Drawn twice, since type that is scaled down to a phone cannot be read. The stylesheet shows one."""
    return format_html(
        '<div class="drawn-wide">{}</div><div class="drawn-narrow">{}</div>',
        chart_svg(chart, width),
        chart_svg(chart, PHONE_WIDTH),
    )


def has_data(chart: Chart) -> bool:
    match chart:
        case BarChart():
            return bool(chart.categories) and any(series.values for series in chart.series)
        case HeatMap():
            return any(chart.cells)
        case TrendChart():
            return any(value is not None for each in chart.curves for value in each.values[: len(chart.days)])


def in_words(chart: Chart) -> str:
    """The chart's figures, for a screen reader."""
    if not has_data(chart):
        return _("No data to show.")
    match chart:
        case BarChart():
            lines = bars_in_words(chart)
        case HeatMap():
            lines = heat_map_in_words(chart)
        case TrendChart():
            lines = trend_in_words(chart)
    return one_line("; ".join(lines))


def as_table(chart: Chart) -> Table:
    """The chart's figures, from which a spreadsheet or a slide draws it by itself."""
    match chart:
        case BarChart():
            columns = [chart.unit, *(series.label for series in chart.series)]
            rows = [row(name, *values_at(chart, index)) for index, name in enumerate(chart.categories)]
        case HeatMap():
            columns = [f"{chart.row_title} ↓  {chart.column_title} →", *chart.column_labels]
            rows = [row(label, *cells) for label, cells in heat_rows(chart)]
        case TrendChart():
            curves = every_curve(chart)
            columns = [chart.unit, *(curve.label for curve in curves)]
            rows = [row(day, *(value_at(each, at) for each in curves)) for at, day in enumerate(chart.days)]
    return Table(
        title=chart.title,
        columns=columns,
        rows=rows if has_data(chart) else [],
        source=chart.source,
        empty=_("No data to show."),
    )
