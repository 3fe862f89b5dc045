"""What the chapters of a turnover dossier are drawn up with."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from agents.registers.catalogue import register_type
from agents.registers.table import Row
from agents.specialists.execution.systems import System
from governance.gates.position import RegisterLine
from governance.queries.position import register_lines
from governance.queries.systems import Systems
from governance.startup.dossier import Chapter, Gap
from orprogram.formats.reports.model import Cell, Table, cell, row


@dataclass(frozen=True)
class Entry:
    label: str
    url: str
    cells: Sequence[object]
    # Empty where nothing is missing.
    fault: str
    # What to say of it then.
    fine: str


def chapter(
    name: str,
    title: str,
    columns: Sequence[str],
    entries: Iterable[Entry],
    *,
    summary: str,
    source: str,
    none: str,
    lacking: Iterable[Gap] = (),
    needs_one: bool = False,
) -> Chapter:
    """A list in which what is missing comes first. `summary` may use the counts `good` and `all`."""
    entries = sorted(entries, key=lambda each: not each.fault)
    faults = [Gap(label=each.label, reason=each.fault) for each in entries if each.fault]
    table = Table(
        columns=[*columns, _("State")],
        rows=[
            row(
                Cell(text=each.label, link=each.url),
                *each.cells,
                cell(each.fault, "bad") if each.fault else cell(each.fine, "good"),
            )
            for each in entries
        ],
        empty=none,
        source=source,
    )
    said = summary % {"good": len(entries) - len(faults), "all": len(entries)} if entries else none
    if needs_one and not entries:
        said, faults = "", [Gap(label="", reason=none)]
    return Chapter(name=name, title=title, summary=said, missing=(*lacking, *faults), tables=(table,))


class OfASystem:
    def __init__(self, systems: Systems, system: System) -> None:
        self.systems, self.system, self.records = systems, system, systems.records

    @cached_property
    def _registers(self) -> dict[str, RegisterLine]:
        return register_lines(self.records)

    def url(self, type: str, of: Row) -> str:
        return self._registers[type].row_url(of.row)

    def source(self, type: str) -> str:
        return self._registers[type].label if type in self._registers else ""

    def not_kept(self, type: str) -> list[Gap]:
        """A register that is not there proves nothing."""
        if type in self._registers:
            return []
        return [Gap(label=str(register_type(type).title), reason=_("No version is accepted."))]
