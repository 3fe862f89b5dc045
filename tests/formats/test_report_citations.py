from io import BytesIO
from xml.etree import ElementTree

import pytest
from openpyxl import load_workbook
from pydantic import ValidationError
from pypdf import PdfReader

from orprogram.formats.reports.html import render_html
from orprogram.formats.reports.model import Citation, Prose, Report, Section
from orprogram.formats.reports.pdf import render_pdf
from orprogram.formats.reports.workbook import render_xlsx
from orprogram.formats.texts import report_text
from tests.formats.reports import STAMP, citing, report_of

SITE = "https://or.example.com"
STAFF = {"kind": "fact", "note": "Total FTE, version 2", "link": "/p/SV/facts/fte/"}
LEAD_TIME = {"kind": "assumption", "note": "Time to hire", "key": "time to hire"}
STEPS = citing(
    "1. Hire 300 people.\n2. Allow 12 weeks.\n- Keep a list", {"300": STAFF, "12 weeks": LEAD_TIME}
)
REPORT = Report(
    title="Plan",
    sections=[
        Section(heading="Steps", blocks=[STEPS]),
        Section(
            heading="Camp",
            blocks=[
                citing(
                    "It has 40 rooms for 300.", {"40": {"kind": "register", "note": "Rooms"}, "300": STAFF}
                )
            ],
        ),
    ],
)


def page(report):
    return ElementTree.fromstring(render_html(report))


def pdf(report):
    return PdfReader(BytesIO(render_pdf(report, STAMP)))


def links(reader):
    return [each.get_object() for sheet in reader.pages for each in sheet.get("/Annots", [])]


def cells(report, sheet):
    column = load_workbook(BytesIO(render_xlsx(report, STAMP)))[sheet]["A"]
    return [each for each in column[3:] if each.value]


@pytest.mark.parametrize("spans", [[(-1, 2)], [(2, 2)], [(3, 6)], [(0, 3), (2, 4)], [(3, 4), (0, 1)]])
def test_citations_lie_within_the_text_in_order(spans):
    with pytest.raises(ValidationError):
        Prose(text="12345", citations=[Citation(start=start, end=end, **STAFF) for start, end in spans])


@pytest.mark.parametrize(
    "link", ["https://example.com", "//example.com", "/\\example.com", "/\t/a", "facts/"]
)
def test_a_link_cannot_leave_the_site(link):
    with pytest.raises(ValidationError):
        Citation(start=0, end=1, kind="fact", note="", link=link)


def test_citations_are_stored_only_where_there_are_some():
    assert Prose(text="Plain.").model_dump_json() == '{"kind":"prose","text":"Plain."}'
    assert Report.model_validate_json(REPORT.to_bytes()) == REPORT


def test_notes_are_numbered_through_the_page_and_listed_under_each_section_that_uses_them():
    sections = page(REPORT).findall("section")
    raised = [[a.text for a in each.findall(".//sup/a")] for each in sections]
    assert raised == [["[1]", "[A2]"], ["[3]", "[1]"]]
    assert [["".join(note.itertext()) for note in each.findall("dl/div")] for each in sections] == [
        ["1Total FTE, version 2", "A2Assumption: Time to hire"],
        ["1Total FTE, version 2", "3Rooms"],
    ]
    for section in sections:
        marks = {a.get("href") for a in section.findall(".//sup/a")}
        assert marks == {f"#{note.get('id')}" for note in section.findall("dl/div")}


def test_a_figure_on_the_page_links_to_its_source_or_else_its_note():
    steps = page(REPORT).find(".//p")
    assert [(a.text, a.get("href"), a.get("class")) for a in steps.findall("a")] == [
        ("300", "/p/SV/facts/fte/", "cited"),
        ("12 weeks", "#note-1-2", "cited assumed"),
    ]
    assert len(steps.findall("br")) == 2


def test_the_pdf_keeps_lines_and_prints_notes_under_their_section():
    text = pdf(REPORT).pages[0].extract_text().replace(" ", "")
    assert "1.Hire300[1]people.\n2.Allow12weeks[A2].\n-Keepalist\n1TotalFTE,version2\nA2Assumption" in text


def test_the_pdf_links_to_the_site_only_where_its_address_is_known(settings):
    settings.SITE_URL = ""
    assert ["/Dest" in link for link in links(pdf(REPORT))] == [True] * 8
    settings.SITE_URL = SITE
    addresses = [link["/A"]["/URI"] for link in links(pdf(REPORT)) if "/A" in link]
    assert addresses == [f"{SITE}/p/SV/facts/fte/"] * 4


def test_a_quotation_over_several_paragraphs_and_pages_has_one_mark():
    quoted = "brine " * 3000 + "\n\nends here"
    report = report_of(citing(f"It says {quoted}.", {quoted: {"kind": "quotation", "note": "Permit"}}))
    assert len(page(report).findall(".//sup")) == 1
    text = "".join(sheet.extract_text() for sheet in pdf(report).pages).replace(" ", "")
    assert (text.count("brine"), text.count("endshere[1].")) == (3000, 1)


def test_a_sheet_keeps_lines_and_brackets_its_marks(settings):
    settings.SITE_URL = SITE
    assert [(each.value, each.hyperlink and each.hyperlink.target) for each in cells(REPORT, "Steps")] == [
        ("1. Hire 300 [1] people.", None),
        ("2. Allow 12 weeks [A2].", None),
        ("- Keep a list", None),
        ("[1] Total FTE, version 2", f"{SITE}/p/SV/facts/fte/"),
        ("[A2] Assumption: Time to hire", None),
    ]


def test_plain_text_leaves_the_prose_whole_and_adds_the_notes():
    assert f"{STEPS.text}\n[1] Total FTE, version 2\n[A2] Assumption" in report_text(REPORT).text


def test_what_is_cited_and_its_note_stay_text():
    odd = '=1+<i a="b">&'
    source = {"kind": "quotation", "note": f"{odd}\x00", "link": '/a"><i>'}
    report = report_of(citing(f"\x00\r\n{odd} end", {odd: source}))
    assert page(report).find(".//i") is None
    assert page(report).find(".//p/a").text == page(report).find(".//dd/a").text == odd
    assert pdf(report).pages[0].extract_text().count(odd) == 2
    assert [(each.value, each.data_type) for each in cells(report, "Findings")] == [
        (f"{odd} [1] end", "s"),
        (f"[1] {odd}", "s"),
    ]
