import pytest
from pydantic import ValidationError

from orprogram.formats.reports.html import render_html
from orprogram.formats.reports.model import Cell, Report, Section, Table


def report(cell, anchor=""):
    table = Table(title="Rows", columns=["A"], rows=[[cell]], anchor=anchor)
    return Report(title="Report", sections=[Section(heading="One", blocks=[table])])


def test_a_report_without_links_stores_no_field_for_them():
    stored = report(Cell(text="1")).to_bytes()
    assert [name for name in (b"link", b"leads_to", b"anchor") if name in stored] == []


def test_a_cell_opens_a_page_or_a_table_of_its_report():
    inward = report(Cell(text="1", leads_to="the_rows"), "the_rows")
    assert Report.model_validate_json(inward.to_bytes()) == inward
    assert 'href="#the_rows"' in render_html(inward)
    assert 'id="the_rows"' in render_html(inward)
    assert 'href="/tasks/?a=1&amp;b=2"' in render_html(report(Cell(text="1", link="/tasks/?a=1&b=2")))


@pytest.mark.parametrize(
    "target",
    [{"link": "//example.com"}, {"link": "javascript:go()"}, {"leads_to": "no_table"}, {"leads_to": "A1"}],
)
def test_a_link_that_leaves_the_site_or_leads_nowhere_is_refused(target):
    with pytest.raises(ValidationError):
        report(Cell(text="1", **target))
