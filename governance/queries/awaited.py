"""The permits and spares that hold each gate, by the gate's own criteria, and when they should come."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta

from django.utils.translation import gettext as _

from agents.queries.snapshot import stored_table
from agents.registers.table import Row
from agents.specialists.asset_management.rows import Spare
from agents.specialists.hse.rows import Permit
from governance.forecast.network import Item, Kind
from governance.gates.review import Obstacle
from governance.queries import criteria
from governance.queries.records import Records
from orprogram.programs.models import Gate

KINDS: dict[str, Kind] = {"permits": "permit", "spares": "spare"}


@dataclass
class Awaited:
    """For all the gates ahead."""

    records: Records
    items: dict[str, Item] = field(default_factory=dict)
    # The refs of those whose date is missing or has passed, and of the spares that are not ordered.
    assumed: set[str] = field(default_factory=set)
    unordered: set[str] = field(default_factory=set)
    # By gate: the refs that it waits for, how many rows are waived, and the criteria that have no date.
    refs: dict[str, list[str]] = field(default_factory=dict)
    waived: dict[str, int] = field(default_factory=dict)
    undated: dict[str, list[str]] = field(default_factory=dict)

    def add_gate(self, gate: Gate) -> None:
        records, refs = self.records, self.refs.setdefault(gate.code, [])
        stale = any(
            task.stale and task.gate_deliverable and task.gate_id == gate.pk for task in records.tasks
        )
        self.undated[gate.code] = undated = [_(criteria.DELIVERABLES)] if stale else []
        for result in (
            *criteria.from_registers(gate, records, {}, records.waivers_in_force(gate)),
            *(criteria.attested(each, records) for each in records.attested_criteria(gate)),
        ):
            dated = [each for each in result.obstacles if _is_dated(each)]
            refs += map(self._add, dated)
            if waived := sum(map(_is_dated, result.waived_rows)):
                self.waived[gate.code] = self.waived.get(gate.code, 0) + waived
            if result.mandatory and len(dated) < len(result.obstacles):
                undated.append(result.title)

    def _versions(self, type: str, key: str) -> Iterator[Row]:
        """The row as accepted, and as any later file has it. Bad news counts at once, as at the gate."""
        records = self.records
        later = [*records.unaccepted, *(each.submission for each in records.alarms if not each.in_accepted)]
        checksums = [each.content_id for each in later if each and each.type == type]
        for checksum in filter(None, [records.snapshot.checksums.get(type), *checksums]):
            if row := stored_table(type, checksum).by_key.get(key):
                yield row

    def _add(self, obstacle: Obstacle) -> str:
        records, today = self.records, self.records.today
        rows = list(self._versions(obstacle.register_type, obstacle.key))
        ahead = [(day, row) for row in rows if (day := expected_on(row, today)) and day >= today]
        assumed = records.program.calendar.add_days(today, records.policy.arrival_unknown_days)
        day, row = max(ahead, key=lambda pair: pair[0], default=(assumed, None))
        about = next((each.description for each in rows if isinstance(each, Spare)), "")
        title = f"{obstacle.label} {about}".strip()
        item = Item(KINDS[obstacle.register_type], obstacle.key, title, obstacle.url, day)
        self.items[item.ref] = item
        if row is None:
            self.assumed.add(item.ref)
        elif isinstance(row, Spare) and not row.order_date:
            self.unordered.add(item.ref)
        return item.ref


def _is_dated(obstacle: Obstacle) -> bool:
    return obstacle.register_type in KINDS and bool(obstacle.key)


def expected_on(row: Row, today: date) -> date | None:
    """A spare that is not ordered is ordered today."""
    if isinstance(row, Permit):
        return row.expected_approval if row.status != "approved" or row.expired(today) else None
    if isinstance(row, Spare) and row.shortfall and row.lead_time_days is not None:
        ordered = row.order_date or today
        return ordered + timedelta(days=min(max(row.lead_time_days, 0), (date.max - ordered).days))
    return None
