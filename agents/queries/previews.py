"""What handing in a file would do, worked out without handing it in."""

from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from agents.models import Import, Register
from agents.queries.aliases import has_phrases_to_match
from agents.queries.clashes import OnClash, clashes_of, version_named_in
from agents.queries.rows import differences, headings_of
from agents.queries.scrutiny import cleared_by
from agents.queries.snapshot import Snapshot
from agents.registers.checking import Check, check, read_register
from agents.registers.findings import KINDS
from documents.uploads import Upload
from orprogram.errors import Unreadable
from orprogram.formats.tables import Layout, ReadOptions
from orprogram.programs.models import Actor

FIRST_ROWS = 20

# The refusals that an option would settle.
QUESTIONS = ("sheet", "header_row", "mapping", "date_order", "decimal")


@dataclass(frozen=True)
class Preview:
    summary: dict[str, Any]
    # The findings, clearings and changes, which may each be as long as the file.
    lists: dict[str, list[dict[str, Any]]] = field(default_factory=dict)

    @property
    def state(self) -> Import.State:
        return Import.State.QUESTION if "question" in self.summary else Import.State.READY


def preview_of(
    register: Register,
    upload: Upload,
    options: ReadOptions,
    actor: Actor,
    *,
    read_before: bool = False,
    reached: Callable[[Import.Stage], object] = lambda stage: None,
) -> Preview:
    """Raises Unreadable only where no option could help. For a file that was `read_before`, one can."""
    layout = Layout()
    reached(Import.Stage.READING)
    try:
        reading = read_register(register.kind, upload.data, upload.filename, options, layout)
    except Unreadable as error:
        if not (read_before or error.field in QUESTIONS):
            raise
        return Preview(
            {"layout": asdict(layout), "question": {"field": error.field, "message": error.message}}
        )

    reached(Import.Stage.CHECKING)
    snapshot = Snapshot(register.program)
    reading = snapshot.with_aliases(reading)
    named = version_named_in(upload.filename, register)
    clashes = clashes_of(reading.table, named, snapshot, actor, OnClash.REJECT)
    checked = check(replace(reading, table=snapshot.with_steps(reading.table)), snapshot.context)
    outcome = clashes.added_to(checked)
    table = outcome.table
    findings = sorted(outcome.findings, key=lambda each: (KINDS.index(each.kind), each.row or 0))

    reached(Import.Stage.COMPARING)
    accepted = snapshot.registers[register.type].current
    changes = differences(snapshot.context.registers[register.type], table) if accepted else []
    lists = {
        "findings": [finding.as_json() for finding in findings],
        "clearings": _clearings(register, checked, snapshot),
        "changes": [vars(change) for change in changes],
    }
    headings = headings_of(register.type, table.columns)
    kinds = Counter(finding.kind for finding in findings)
    summary = {
        "layout": asdict(layout),
        "read_with": asdict(options),
        "compared_with": accepted and accepted.number,
        "notes": [str(note) for note in outcome.notes],
        "missing": list(table.missing),
        "unchecked": outcome.unchecked,
        "differs_from_baseline": bool(outcome.baseline_changes),
        "has_clashes": any(each.kind == "defect" for each in clashes.findings),
        "has_phrases_to_match": has_phrases_to_match(lists["findings"]),
        "headings": [each.column.name for each in headings],
        "first_rows": [
            {"row": row.row, "cells": [each.text(row) for each in headings]}
            for row in table.rows[:FIRST_ROWS]
        ],
        "counts": {
            "rows": len(table),
            **{f"{kind}s": kinds[kind] for kind in KINDS},
            **{name: len(items) for name, items in lists.items()},
        },
    }
    return Preview(summary, lists)


def _clearings(register: Register, outcome: Check, snapshot: Snapshot) -> list[dict[str, Any]]:
    if outcome.with_baseline_change().defects:
        return []
    return [asdict(each) for each in cleared_by(register, outcome.table, snapshot)]
