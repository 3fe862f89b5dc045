"""A program's SPI and CPI, from its accepted earned value register."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from agents.deliverables.presenting import rounded_down
from agents.specialists.execution.rows import WbsElement, performance_index
from governance.queries.records import Records
from orprogram.work.health import Health, index_health


@dataclass(frozen=True)
class Index:
    name: str
    # Both are None until there is something to divide by.
    value: Decimal | None = None
    health: Health | None = None
    # Unrounded, as it is judged.
    exact: Decimal | None = None


def wbs_elements(records: Records) -> list[WbsElement]:
    tables = records.snapshot.context.registers
    return list(tables["evm"]) if "evm" in tables else []


def total(rows: Iterable[WbsElement], column: str) -> Decimal:
    return sum((getattr(row, column) or Decimal(0) for row in rows), Decimal(0))


def performance_indices(records: Records) -> list[Index]:
    """Empty for a program that keeps no such register."""
    if "evm" not in records.snapshot.registers:
        return []
    rows = wbs_elements(records)

    def index(name: str, divisor: str) -> Index:
        value = performance_index(total(rows, "bcwp"), total(rows, divisor))
        if value is None:
            return Index(name)
        return Index(name, rounded_down(value, 3), index_health(value, records.policy), value)

    return [index("SPI", "bcws"), index("CPI", "acwp")]
