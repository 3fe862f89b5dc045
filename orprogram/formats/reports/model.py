"""One shape for everything that is printed: deliverables, syntheses and gate packages.

A report is plain data, stored as JSON, and rendered as a page, a PDF or a workbook.
All its text is text: no renderer reads markup in it.
"""

import re
from datetime import date
from decimal import Decimal
from typing import Annotated, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    JsonValue,
    SerializerFunctionWrapHandler,
    field_validator,
    model_serializer,
    model_validator,
)

MEDIA_TYPE = "application/vnd.orprogram.report+json"

Tone = Literal["good", "warn", "bad", "neutral"]

# A browser reads a backslash as a slash and skips tabs and line breaks, which could lead to another host.
_SITE_PATH = re.compile(r"/(?!/)[^\\\s\x00-\x1f\x7f]*")


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Cell(Part):
    """`text` is what is printed; a workbook stores `number` or `day` instead, where there is one."""

    text: str = ""
    number: Decimal | None = None
    day: date | None = None
    tone: Tone | None = None


def cell(value: object, tone: Tone | None = None) -> Cell:
    if isinstance(value, Cell):
        return value
    if isinstance(value, int | Decimal) and not isinstance(value, bool):
        return Cell(text=f"{Decimal(value):,f}", number=Decimal(value), tone=tone)
    if isinstance(value, date):
        return Cell(text=value.isoformat(), day=value, tone=tone)
    return Cell(text="" if value is None else str(value), tone=tone)


def row(*values: object) -> list[Cell]:
    return [cell(value) for value in values]


class Citation(Part):
    """Where the figure or quotation at `text[start:end]` comes from."""

    start: int
    end: int
    kind: Literal["fact", "register", "quotation", "assumption"]
    # The footnote's words.
    note: str
    # A path on this site, or empty.
    link: str = ""
    # The fact's key or, for an assumption, what is assumed, in words.
    key: str = ""

    @field_validator("link")
    @classmethod
    def _stays_on_the_site(cls, link: str) -> str:
        if link and not _SITE_PATH.fullmatch(link):
            raise ValueError('A link is a path that starts with a single "/", with no spaces or backslashes.')
        return link


class Prose(Part):
    """Paragraphs, separated by blank lines. A single line break stays a line break."""

    kind: Literal["prose"] = "prose"
    text: str
    citations: list[Citation] = []

    @model_validator(mode="after")
    def _citations_follow_the_text(self) -> Self:
        reached = 0
        for citation in self.citations:
            if not reached <= citation.start < citation.end <= len(self.text):
                raise ValueError("Citations lie within the text, in order, and do not overlap.")
            reached = citation.end
        return self

    @model_serializer(mode="wrap")
    def _without_empty_citations(self, serialise: SerializerFunctionWrapHandler) -> dict[str, object]:
        """An approval binds a report's bytes, so prose that cites nothing must not gain a field."""
        return {name: value for name, value in serialise(self).items() if value or name != "citations"}


class Subheading(Part):
    """Says whose the blocks after it are."""

    kind: Literal["subheading"] = "subheading"
    title: str
    source: str = ""


class Bullets(Part):
    kind: Literal["bullets"] = "bullets"
    items: list[str]


class Callout(Part):
    kind: Literal["callout"] = "callout"
    title: str
    text: str = ""
    tone: Tone = "neutral"


class Figure(Part):
    label: str
    value: Cell
    note: str = ""


class Figures(Part):
    """A strip of headline numbers."""

    kind: Literal["figures"] = "figures"
    items: list[Figure]


class Table(Part):
    kind: Literal["table"] = "table"
    title: str = ""
    columns: list[str]
    rows: list[list[Cell]]
    source: str = ""
    empty: str = ""


class Series(Part):
    label: str
    values: list[Decimal]
    tone: Tone | None = None


class BarChart(Part):
    """Horizontal bars, one group for each category."""

    kind: Literal["bars"] = "bars"
    title: str
    categories: list[str]
    series: list[Series]
    stacked: bool = False
    unit: str = ""
    maximum: Decimal | None = None
    target: Decimal | None = None
    source: str = ""


class HeatMap(Part):
    """A grid of toned cells; `cells[0]` is the top row."""

    kind: Literal["heat_map"] = "heat_map"
    title: str
    row_title: str
    column_title: str
    row_labels: list[str]
    column_labels: list[str]
    cells: list[list[Cell]]
    source: str = ""


Chart = BarChart | HeatMap
Block = Annotated[
    Prose | Subheading | Bullets | Callout | Figures | Table | Chart, Field(discriminator="kind")
]


class Section(Part):
    heading: str
    blocks: list[Block]
    new_page: bool = False


class Report(Part):
    title: str
    subtitle: str = ""
    sections: list[Section]
    # The values of the deliverable's schema, for programs to read. People read the sections.
    fields: dict[str, JsonValue] = {}

    def to_bytes(self) -> bytes:
        return self.model_dump_json().encode()


class Stamp(Part):
    """What document control adds. It is kept apart, so that a rebuilt report can be the same report."""

    program: str
    number: str
    issued: date
    # Shown on every page, such as "Draft" or "Sample".
    marks: list[str] = []
    # The closing "Document control" table, as label and value.
    control: list[tuple[str, str]] = []
