"""What a synthesis knows of each of its parts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from orprogram.formats.reports.model import Citation, Prose, Report, Section, Table
from orprogram.formats.tables import fold
from orprogram.programs.workstreams import Workstream

# Headings of the `contribution` outline.
NEEDS, RECOMMENDATIONS, OPEN_ITEMS = "Needs from other workstreams", "Recommendations", "Open items"


def _is_appendix(section: Section) -> bool:
    """What code adds to a written or drafted report. The synthesis has one table in place of them all."""
    if section.heading == _("Self-audit"):
        return True
    headings = (_("Facts that it rests on"), _("Failure modes"), _("Assumptions"))
    return section.heading in headings and all(isinstance(block, Table) for block in section.blocks)


@dataclass(frozen=True)
class Contribution:
    workstream: Workstream
    task_number: str
    title: str
    document_number: str
    # None for an uploaded file.
    report: Report | None = None
    # None where it lists no failure modes.
    fm_table_verified: bool | None = None
    machine_checked: bool = False
    # The values that it rests on, by fact key.
    facts: Mapping[str, str] = field(default_factory=dict)
    open_alarms: Sequence[str] = ()
    warnings: Sequence[str] = ()
    confidential: bool = False
    # The model that drafted it, if one did.
    drafted_by: str = ""

    @property
    def citation(self) -> str:
        return ", ".join(filter(None, (self.task_number, self.document_number)))

    @property
    def label(self) -> str:
        return str(Workstream(self.workstream).label)

    @property
    def lead(self) -> str:
        return _("%(workstream)s lead") % {"workstream": self.label}

    @property
    def quotable(self) -> Sequence[Section]:
        """The only way to its words: a synthesis has more readers than a confidential deliverable."""
        return self.report.sections if self.report and not self.confidential else ()

    @property
    def content(self) -> list[Section]:
        return [section for section in self.quotable if not _is_appendix(section)]

    def prose(self, heading: str = "") -> Iterator[Prose]:
        for section in self.content:
            if not heading or fold(section.heading) == fold(heading):
                yield from (block for block in section.blocks if isinstance(block, Prose))

    def cited(self, kind: str) -> Iterator[tuple[Citation, str]]:
        """Each citation of this kind, with the words that it covers."""
        for prose in self.prose():
            for citation in prose.citations:
                if citation.kind == kind:
                    yield citation, " ".join(prose.text[citation.start : citation.end].split())

    @property
    def failure_modes(self) -> list[list[str]]:
        """Code, mechanism and cause."""
        return [
            [cell.text for cell in cells]
            for section in self.quotable
            if section.heading == _("Failure modes") and _is_appendix(section)
            for table in section.blocks
            if isinstance(table, Table)
            for cells in table.rows
        ]


@dataclass(frozen=True)
class Cancelled:
    """A contribution that was planned and will not come."""

    workstream: Workstream
    task_number: str
    title: str


def task_numbers(contributions: Iterable[Contribution]) -> str:
    return ", ".join(dict.fromkeys(contribution.task_number for contribution in contributions))
