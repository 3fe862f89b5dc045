import io

import docx
import pytest
import time_machine
from docx.enum.section import WD_ORIENT
from PIL import Image

from orprogram.formats.reports.model import Report, Section, Table, cell, row
from orprogram.formats.reports.shapes import ACCENT, COLOURS
from orprogram.formats.reports.typeface import measure
from orprogram.formats.reports.word import render_docx
from tests.formats.reports import STAMP, bars, citing, report_of, saying


def opened(report):
    return docx.Document(io.BytesIO(render_docx(report, STAMP)))


def cells(table):
    return [[each.text for each in line.cells] for line in table.rows]


def test_text_stays_text_in_every_kind_of_block():
    text = "<w:br/> & Ñuble 許可"
    document = opened(saying(f"{text}\x00\u202e"))
    assert {each.text for each in document.paragraphs} == {
        *(text, f"Source: {text}", ""),
        *("SV-OR-GATE-003 · 2026-06-01", "Document control"),
    }
    assert [cells(each) for each in document.tables] == [
        [[f"✕\xa0{text}\n{text}"]],
        [[f"{text}\n▲\xa0{text}\n{text}"]],
        [[text], [text]],
        [["Item", "Detail"], ["Prepared by", "M. Muñoz"]],
    ]
    assert len(document.inline_shapes) == 3


def test_a_wide_table_turns_its_page_and_every_page_has_the_marks():
    wide = Table(columns=["Responsibility"] * 11, rows=[row(*["Commissioning"] * 11, cell(1200, "bad"))])
    sections = [Section(heading="Summary", blocks=[]), Section(heading="Detail", blocks=[wide])]
    document = opened(Report(title="x" * 300, sections=sections))
    assert [each.orientation for each in document.sections] == [WD_ORIENT.PORTRAIT, WD_ORIENT.LANDSCAPE]
    assert [each.header.paragraphs[0].text[-6:] for each in document.sections] == ["\tDRAFT"] * 2
    assert cells(document.tables[0])[1][-1] == "✕\xa01,200"


def test_a_citation_has_its_mark_and_a_note_that_links_to_its_source(settings):
    settings.SITE_URL = "https://or.example.com"
    prose = citing("We need 300 people.", {"300": {"kind": "fact", "note": "Total FTE", "link": "/fte/"}})
    sentence, note = opened(report_of(prose)).paragraphs[3:5]
    assert (sentence.text, note.text) == ("We need 300[1] people.", "[1] Total FTE")
    assert note.hyperlinks[0].address == "https://or.example.com/fte/"


def test_a_chart_is_drawn_to_scale_described_in_words_and_cut_to_fit_pages():
    document = opened(report_of(bars(20, 80)))
    [picture], [part] = document.inline_shapes, document.part.package.image_parts
    assert picture._inline.docPr.get("descr") == "Area 0: Done 20; Area 1: Done 80"
    image, accent = Image.open(io.BytesIO(part.blob)), tuple(bytes.fromhex(COLOURS[ACCENT]))
    painted = [sum(image.getpixel((x, y)) == accent for x in range(image.width)) for y in range(image.height)]
    short, long = sorted(set(painted) - {0}, key=painted.count)[-2:]
    assert round(max(short, long) / min(short, long), 1) == 4

    heights = [each.height.pt for each in opened(report_of(bars(*range(-5, 55)))).inline_shapes]
    assert (len(heights) > 1, max(heights) < 420) == (True, True)


def test_the_same_report_gives_the_same_bytes_on_any_day():
    with time_machine.travel("2030-01-01"):
        later = render_docx(saying("Ready"), STAMP)
    assert render_docx(saying("Ready"), STAMP) == later


@pytest.mark.parametrize("areas", [1, 7])
def test_a_column_has_room_for_its_longest_word_in_a_wider_typeface(areas):
    headings = ["Finish", "Why", *["Electrowinning"] * areas]
    table = Table(columns=headings, rows=[row("", "A long reason " * 20, *["Met"] * areas)])
    grid = opened(report_of(table)).tables[0]
    padding = sum(map(int, grid._tbl.xpath("w:tblPr/w:tblCellMar/*/@w:w"))) / 20
    for column, heading in zip(grid.columns, grid.rows[0].cells, strict=True):
        size = heading.paragraphs[0].runs[0].font.size.pt
        assert column.width.pt - padding >= 1.2 * measure(heading.text, size, bold=True)
