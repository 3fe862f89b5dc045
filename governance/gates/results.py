"""What came of one criterion, for a gate or for an area."""

from datetime import date

from django.utils.text import slugify

from governance.gates.parts import Part, Provenance, Source
from orprogram.ledger.chain import digest


class Obstacle(Part):
    """What keeps a criterion from being met. Only a register's row, which has a key, can be waived."""

    label: str
    reason: str
    url: str = ""
    register_type: str = ""
    key: str = ""
    row: int | None = None
    # Where it is not that of its register's accepted version.
    provenance: Provenance | None = None
    # It tells how a register is kept, and nothing about the plant.
    upkeep: bool = False

    @property
    def ref(self) -> tuple[str, str]:
        return self.register_type, self.key


class Tally(Part):
    """One sentence of a criterion's evidence, and the rows that it counts."""

    says: str
    # The rows are those of the first.
    registers: tuple[str, ...]
    # Their numbers, such as "2-40, 45".
    rows: str


class CriterionResult(Part):
    name: str
    title: str
    mandatory: bool
    met_when: str
    # The figures that it was judged on, in a sentence or two.
    evidence: str
    # The workstream that would own a condition about it.
    workstream: str = "governance"
    attested: bool = False
    obstacles: tuple[Obstacle, ...] = ()
    waived_rows: tuple[Obstacle, ...] = ()
    sources: tuple[Source, ...] = ()
    tallies: tuple[Tally, ...] = ()

    @property
    def figure(self) -> str:
        """People name the attested ones, so two of those might have one slug."""
        slug = slugify(self.name)
        return f"criterion.{slug}-{digest(self.name)[:4]}" if self.attested else f"criterion.{slug}"

    @property
    def key(self) -> str:
        return self.figure.removeprefix("criterion.")

    @property
    def substance(self) -> list[object]:
        """All of it but the wording."""
        rows = [[each.url, each.key] for each in (*self.obstacles, *self.waived_rows)]
        return [self.name, self.mandatory, self.met, rows, [source.version for source in self.sources]]

    @property
    def met(self) -> bool:
        return not self.obstacles and not self.waived_rows

    @property
    def waived(self) -> bool:
        return not self.obstacles and bool(self.waived_rows)

    @property
    def can_be_waived(self) -> bool:
        return any(each.key for each in self.obstacles)


class WaiverLine(Part):
    number: str
    url: str
    criterion: str
    rows: tuple[str, ...]
    reason: str
    control: str
    expires_on: date
    signed_by: str
    provenance: Provenance | None = None
