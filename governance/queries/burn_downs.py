"""The burn-downs of the punch list and the checklist, for the plant or for one area."""

from collections.abc import Iterator
from datetime import date
from functools import lru_cache

from django.utils.translation import gettext as _

from agents.models import RegisterVersion
from agents.queries.snapshot import START_UP_GATE
from agents.readiness.plant import Area, plant_of
from agents.registers.catalogue import register_type
from agents.specialists.execution.punch import PunchItem
from agents.specialists.operations.checklist import ChecklistItem
from governance.queries.records import Records
from governance.startup.burn_down import BurnDown, Life, burn_down, lives_in
from orprogram.ledger import files


@lru_cache(maxsize=8)
def _lives_in(type: str, versions: tuple[tuple[date, str], ...]) -> dict[str, Life]:
    """Past the cache of tables, which old versions would push the current ones out of."""
    load = register_type(type).load
    return lives_in(
        (day, {row.key: row.is_open for row in load(files.read(sha256))}) for day, sha256 in versions
    )


class _Dating:
    """An item's days are its own where it has them, and otherwise those of the register's versions."""

    def __init__(self, records: Records, type: str) -> None:
        self.records, self.type = records, type
        self.gates = {gate.code: gate.target_date for gate in records.gates}
        self._from_versions: dict[str, Life] | None = None

    def _by_version(self, key: str) -> Life:
        records, accepted = self.records, "submission__acceptance__at"
        if self._from_versions is None:
            kept = RegisterVersion.objects.filter(register=records.registers[self.type]).order_by("number")
            versions = records.so_far(kept, accepted).values_list(accepted, "rows")
            dated = tuple((records.program.day_of(at), sha256) for at, sha256 in versions)
            self._from_versions = _lives_in(self.type, dated)
        return self._from_versions.get(key) or Life(records.today, None, None)

    def life(self, item: PunchItem | ChecklistItem) -> Life:
        if isinstance(item, PunchItem):
            raised, due = item.raised_on, item.due_date
        else:
            needed = item.needed_by or START_UP_GATE
            raised, due = None, needed if isinstance(needed, date) else self.gates.get(needed)
        closed = None
        if not item.is_open:
            closed = item.verified_on or self._by_version(item.key).closed or self.records.today
        return Life(raised or self._by_version(item.key).raised, closed, due)


def _punch(records: Records, items: list[PunchItem]) -> Iterator[BurnDown]:
    dating = _Dating(records, "punch")
    for category in "ABC":
        lives = [dating.life(item) for item in items if item.category == category]
        title = _("Punch list: %(category)s items") % {"category": category}
        yield burn_down(f"punch-{category.lower()}", title, lives, records.today)


def _checklist(records: Records, items: list[ChecklistItem]) -> Iterator[BurnDown]:
    """A checklist has no day of raising, so it is as old as the first thing that was verified on it."""
    dating = _Dating(records, "checklist")
    lives = [dating.life(item) for item in items]
    first = min((each.raised for each in lives), default=records.today)
    start = min([first, *(each.closed for each in lives if each.closed)])
    lives = [Life(start, each.closed, each.due) if each.raised == first else each for each in lives]
    critical = [life for life, item in zip(lives, items, strict=True) if item.priority == "critical"]
    yield burn_down("checklist-critical", _("Checklist: critical items"), critical, records.today)
    yield burn_down("checklist", _("Checklist: all items"), lives, records.today)


def burn_downs(records: Records, area: Area | None = None) -> list[BurnDown]:
    """Those that have any item. An area's include the items that count against every area."""
    context = records.snapshot.context
    plant, tables = plant_of(context), context.registers
    punch, checklist = (
        list(plant.rows_against(tables[type], area)) if type in tables else []
        for type in ("punch", "checklist")
    )
    return [each for each in (*_punch(records, punch), *_checklist(records, checklist)) if each.total]
