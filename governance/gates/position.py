"""Where the whole program stands. A review keeps it, so a decision can be compared with a later time."""

from datetime import date

from governance.gates.parts import Part, Provenance, Source


class WorkLine(Part):
    title: str
    url: str
    gate: str
    due: date
    status: str
    stale: bool
    # The number of its accepted revision.
    revision: str = ""
    # The last word that this revision still holds with newer sources.
    confirmed: Provenance | None = None


class RegisterLine(Part):
    title: str
    version: int
    # Its address opens this version.
    revision: Source

    @property
    def label(self) -> str:
        return f"{self.title} v{self.version} ({self.revision.label})"

    def row_url(self, row: int | None) -> str:
        return f"{self.revision.url}&row={row}#row-{row}" if row else self.revision.url


class FactLine(Part):
    label: str
    url: str
    version: int
    # Every member may read a review, so it holds neither of these for a confidential fact.
    value: str
    source: str
    confidential: bool = False
    progress: bool = False
    provenance: Provenance | None = None


class GateDate(Part):
    day: date
    provenance: Provenance | None = None


class Position(Part):
    """Tasks by number, registers by type, facts by key and gates by code."""

    scope: tuple[str, ...] = ()
    tasks: dict[str, WorkLine] = {}
    registers: dict[str, RegisterLine] = {}
    facts: dict[str, FactLine] = {}
    gates: dict[str, GateDate] = {}
    # The number of each revision in force, and when it is due for review. A title might be restricted.
    documents: dict[str, date | None] = {}
    # Who last changed each setting, by its title.
    settings: dict[str, Provenance] = {}
