from datetime import date
from decimal import Decimal
from io import BytesIO
from xml.etree import ElementTree

import openpyxl
import pytest

from orprogram.formats.reports.charts import chart_svg
from orprogram.formats.reports.model import Curve, Spread, TrendChart
from orprogram.formats.reports.workbook import render_xlsx
from tests.formats.reports import STAMP, report_of

DAYS = [date(2026, 1, 1), date(2026, 2, 1), date(2026, 3, 1)]


def trend(*values, **options):
    return TrendChart(title="SPI", days=DAYS, curves=[Curve(label="SPI", values=values)], **options)


def labels(chart):
    return [each.text for each in ElementTree.fromstring(chart_svg(chart)).findall(".//{*}text")][1:]


def test_a_day_with_no_value_is_passed_over_and_not_drawn_as_zero():
    svg = ElementTree.fromstring(chart_svg(trend(5, None, 5)))
    _sample, line = svg.findall(".//{*}line[@class='fill-series-1']")
    assert line.get("y1") == line.get("y2")
    assert svg.findtext("{*}desc") == "2026-01-01: SPI 5; 2026-03-01: SPI 5"


@pytest.mark.parametrize(
    ("values", "ticks"),
    [
        (["0.91", "0.96"], ["0.91", "0.92", "0.93", "0.94", "0.95", "0.96"]),
        ([0, 0], ["0", "1", "2"]),
        ([-3, 4], ["-4", "-2", "0", "2", "4"]),
    ],
)
def test_the_scale_fits_the_values_and_the_months_are_named(values, ticks):
    assert labels(trend(*map(Decimal, values), monthly=True)) == [*ticks, "Jan 2026", "Feb 2026", "Mar 2026"]


def test_curves_with_no_value_say_so():
    assert "No data to show." in chart_svg(trend(None, None, target=1))


def test_a_workbook_draws_the_trend_from_figures_on_its_sheet():
    chart = trend(2, 3, spread=Spread(label="Range", low=[1, 2, 3], high=[3, 4, 5]))
    sheet = openpyxl.load_workbook(BytesIO(render_xlsx(report_of(chart), STAMP))).worksheets[0]
    [native] = sheet._charts
    columns = [sheet[each.val.numRef.f.split("!")[1].replace("$", "")] for each in native.series]
    assert [[cell.value for (cell,) in each] for each in columns] == [[2, 3, None], [1, 2, 3], [3, 4, 5]]
