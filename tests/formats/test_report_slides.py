from datetime import date
from decimal import Decimal
from io import BytesIO
from zipfile import ZipFile

import openpyxl
import pptx
import pytest
import time_machine
from pptx.util import Pt

from orprogram.errors import Unreadable
from orprogram.formats.reports.branding import read_template
from orprogram.formats.reports.model import BarChart, Curve, Prose, Series, Spread, Table, TrendChart, row
from orprogram.formats.reports.slides import render_pptx
from tests.formats.reports import STAMP, bars, logo, report_of, saying, slide_texts


def slides_of(report, **stamp):
    return pptx.Presentation(BytesIO(render_pptx(report, STAMP.model_copy(update=stamp))))


def chart_on(slide):
    [chart] = [shape.chart for shape in slide.shapes if shape.has_chart]
    return chart


def template(edit=lambda presentation: None):
    presentation = pptx.Presentation()
    presentation.slide_master.name = "Example Minerals"
    presentation.slides.add_slide(presentation.slide_layouts[1]).shapes.title.text = "Last year's results"
    edit(presentation)
    presentation.save(saved := BytesIO())
    return saved.getvalue()


def retyped(data, kind):
    with ZipFile(BytesIO(data)) as source, ZipFile(saved := BytesIO(), "w") as archive:
        for name in source.namelist():
            archive.writestr(name, source.read(name).replace(b"presentationml.presentation.main", kind))
    return saved.getvalue()


def test_a_chart_is_native_and_its_workbook_holds_its_figures_as_numbers_and_its_labels_as_text():
    chart = BarChart(
        title="Done", categories=["=1+1", "Ñuñoa"], series=[Series(label="=A1", values=[3, "4.5"])]
    )
    native = chart_on(slides_of(report_of(chart)).slides[1])
    assert list(native.plots[0].categories) == ["=1+1", "Ñuñoa"]
    assert [(each.name, each.values) for each in native.series] == [("=A1", (3, 4.5))]
    sheet = openpyxl.load_workbook(BytesIO(native.part.chart_workbook.xlsx_part.blob))["Sheet1"]
    assert [(sheet[at].value, sheet[at].data_type) for at in ("B1", "A2", "B3")] == [
        ("=A1", "s"),
        ("=1+1", "s"),
        (4.5, "n"),
    ]


def test_a_trend_keeps_what_is_not_known_empty_and_has_its_target_as_a_line():
    days = [date(2026, month, 1) for month in (1, 2, 3)]
    trend = TrendChart(
        title="SPI", days=days, curves=[Curve(label="SPI", values=[None, Decimal("0.9")])], target=1
    )
    native = chart_on(slides_of(report_of(trend)).slides[1])
    assert [(each.name, each.values) for each in native.series] == [
        ("SPI", (None, 0.9, None)),
        ("Target 1", (1, 1, 1)),
    ]


@pytest.mark.parametrize("branded", [False, True])
def test_what_runs_over_goes_on_to_more_slides_whole_and_within_their_edges(branded):
    table = Table(
        columns=["Permit", "Why"], rows=[row(f"P-{each}", "late " * each * 9) for each in range(25)]
    )
    report = report_of(table, Prose(text="word " * 1500), bars(1, 2), heading="A long heading " * 12)
    presentation = slides_of(report, slide_template=read_template(template(), "t.pptx") if branded else b"")
    shapes = [shape for slide in presentation.slides for shape in slide.shapes]
    tables = [[each.cells[0].text for each in shape.table.rows] for shape in shapes if shape.has_table]
    assert len(tables) > 1
    assert {each[0] for each in tables} == {"Permit"}
    assert [name for each in tables for name in each[1:] if name.strip()] == [
        f"P-{each}" for each in range(25)
    ]
    words = " ".join(slide_texts(presentation)).split()
    assert (words.count("word"), words.count("late")) == (1500, 9 * sum(range(25)))
    assert max(shape.top + shape.height for shape in shapes) <= presentation.slide_height
    assert max(shape.left + shape.width for shape in shapes) <= presentation.slide_width
    assert presentation.slides[2].shapes.title.text.endswith("(continued)")


def test_markup_and_accents_stay_text_and_controls_are_left_out():
    texts = slide_texts(slides_of(saying("<a:t>Añ\x07o & {{x}}")))
    assert sum("<a:t>Año & {{x}}" in each for each in texts) > 15
    assert not any("_x00" in each for each in texts)


def test_the_same_report_gives_the_same_bytes_on_another_day():
    first = render_pptx(saying("Same"), STAMP)
    with time_machine.travel(date(2031, 1, 1)):
        assert render_pptx(saying("Same"), STAMP) == first


def test_every_slide_bears_the_logo_the_number_and_the_marks():
    for slide in slides_of(report_of(bars(1)), logo=logo()).slides:
        assert sum(hasattr(shape, "image") for shape in slide.shapes) == 1
        text = " ".join(shape.text for shape in slide.shapes if shape.has_text_frame)
        assert "DRAFT" in text
        assert STAMP.number in text


@pytest.mark.parametrize("kind", [b"presentationml.presentation.main", b"presentationml.template.main"])
def test_a_template_lends_its_master_and_size_but_none_of_its_slides(kind):
    kept = read_template(retyped(template(), kind), "house.potx")
    with ZipFile(BytesIO(kept)) as archive:
        assert not any(b"Last year" in archive.read(name) for name in archive.namelist())
    presentation = slides_of(report_of(bars(1)), slide_template=kept)
    assert (presentation.slide_master.name, presentation.slide_width) == ("Example Minerals", Pt(720))
    assert [slide.slide_layout.name for slide in presentation.slides] == ["Title Slide", "Title Only"]


def only_a_blank_layout(presentation):
    for shape in (shape for layout in presentation.slide_layouts for shape in list(layout.placeholders)):
        shape.element.getparent().remove(shape.element)


def a_workbook():
    openpyxl.Workbook().save(saved := BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (bytes, "not a whole PowerPoint file"),
        (lambda: template()[:9000], "not a whole PowerPoint file"),
        (a_workbook, "not a whole PowerPoint file"),
        (lambda: retyped(template(), b"presentation.macroEnabled.main"), "has macros"),
        (lambda: template(only_a_blank_layout), "no layout with a title"),
    ],
)
def test_a_file_that_cannot_be_a_template_is_refused_by_its_cause(make, cause):
    with pytest.raises(Unreadable, match=f"house.pptx .*{cause}"):
        read_template(make(), "house.pptx")


def test_the_edges_of_a_range_look_alike_and_unlike_the_plan():
    chart = TrendChart(
        title="Output",
        days=[date(2027, 1, 1), date(2027, 2, 1)],
        curves=[Curve(label="Series 2", values=[2, 3]), Curve(label="Plan", values=[3, 4], dashed=True)],
        spread=Spread(label="Range", low=[1, 2], high=[4, 5]),
    )
    lines = [each.format.line for each in chart_on(slides_of(report_of(chart)).slides[1]).series]
    assert [(each.color.theme_color.name, each.dash_style and each.dash_style.name) for each in lines] == [
        ("ACCENT_1", None),
        ("ACCENT_2", "LONG_DASH"),
        *[("ACCENT_1", "ROUND_DOT")] * 2,
    ]
