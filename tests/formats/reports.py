"""Small reports for the renderers' tests."""

from datetime import date
from io import BytesIO

from PIL import Image

from orprogram.formats.reports.model import (
    BarChart,
    Bullets,
    Callout,
    Citation,
    Curve,
    Figure,
    Figures,
    HeatMap,
    Prose,
    Report,
    Section,
    Series,
    Stamp,
    Subheading,
    Table,
    TrendChart,
    cell,
    row,
)

STAMP = Stamp(
    program="Sierra Verde",
    number="SV-OR-GATE-003",
    issued=date(2026, 6, 1),
    marks=["Draft"],
    control=[("Prepared by", "M. Muñoz")],
)


def report_of(*blocks, heading="Findings"):
    return Report(title="Gate package", sections=[Section(heading=heading, blocks=list(blocks))])


def citing(text, sources):
    """Prose in which the first occurrence of each key of `sources` is cited."""
    citations = [
        Citation(start=text.index(words), end=text.index(words) + len(words), **source)
        for words, source in sources.items()
    ]
    return Prose(text=text, citations=citations)


def bars(*values, **options):
    categories = [f"Area {number}" for number in range(len(values))]
    return BarChart(
        title="Done", categories=categories, series=[Series(label="Done", values=values)], **options
    )


def saying(text):
    """A report with every kind of block, and this text wherever text can go."""
    blocks = [
        Prose(text=text),
        Subheading(title=text, source=text),
        Bullets(items=[text]),
        Callout(title=text, text=text, tone="bad"),
        Figures(items=[Figure(label=text, value=cell(text, "warn"), note=text)]),
        Table(title=text, columns=[text], rows=[row(text)], source=text),
        Table(columns=[text], rows=[], empty=text),
        BarChart(title=text, categories=[text], series=[Series(label=text, values=[1])] * 2, unit=text),
        TrendChart(title=text, days=[STAMP.issued], curves=[Curve(label=text, values=[1])], unit=text),
        HeatMap(
            title=text,
            row_title=text,
            column_title=text,
            row_labels=[text],
            column_labels=[text],
            cells=[[cell(text, "good")]],
        ),
    ]
    return Report(title=text, subtitle=text, sections=[Section(heading=text, blocks=blocks)])


def logo():
    Image.new("RGB", (60, 20), "navy").save(saved := BytesIO(), "PNG")
    return saved.getvalue()


def slide_texts(presentation):
    """Of each shape and each cell."""
    shapes = [shape for slide in presentation.slides for shape in slide.shapes]
    cells = [cell for shape in shapes if shape.has_table for cell in shape.table.iter_cells()]
    return [each.text for each in (*(shape for shape in shapes if shape.has_text_frame), *cells)]
