from io import BytesIO
from zipfile import ZipFile

import pytest
from PIL import Image
from pypdf import PdfReader

from orprogram.errors import Unreadable
from orprogram.formats.reports.branding import read_logo
from orprogram.formats.reports.pdf import render_pdf
from orprogram.formats.reports.word import render_docx
from orprogram.formats.reports.workbook import render_xlsx
from tests.formats.reports import STAMP, logo, report_of


def picture(form, mode="RGB", size=(60, 20), colour="navy", **options):
    Image.new(mode, size, colour).save(saved := BytesIO(), form, **options)
    return saved.getvalue()


def test_a_logo_is_kept_upright_small_and_without_what_its_file_says_of_itself():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x013B: "A. Designer"})
    kept = read_logo(picture("JPEG", size=(1200, 400), exif=exif), "logo.jpg")
    image = Image.open(BytesIO(kept))
    assert (image.format, image.size) == ("PNG", (100, 300))
    assert b"Designer" not in kept


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a whole PNG"),
        (picture("PNG")[:50], "not a whole PNG"),
        (picture("PNG", "RGBA", colour=(0, 0, 0, 0)), "wholly transparent"),
        (picture("PNG", "1", (8000, 6000), 0), "too many pixels"),
    ],
    ids=["svg", "cut short", "transparent", "huge"],
)
def test_a_file_that_cannot_be_a_logo_is_refused_by_its_cause(data, cause):
    with pytest.raises(Unreadable, match=f"logo.png .*{cause}"):
        read_logo(data, "logo.png")


def test_each_file_bears_the_logo_once():
    report, stamp = report_of(), STAMP.model_copy(update={"logo": logo()})
    assert [len(page.images) for page in PdfReader(BytesIO(render_pdf(report, stamp))).pages] == [1]
    for render in (render_xlsx, render_docx):
        assert sum("/media/" in name for name in ZipFile(BytesIO(render(report, stamp))).namelist()) == 1


def test_a_compact_report_has_its_document_control_in_the_footer():
    report = report_of().model_copy(update={"compact": True})
    text = PdfReader(BytesIO(render_pdf(report, STAMP))).pages[0].extract_text()
    assert "Prepared by: M. Muñoz" in text
    assert "Document control" not in text
