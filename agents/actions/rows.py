"""Editing one row. Each edit hands in the whole register, through the same gateway as an upload."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from agents.actions.registers import RegisterFile, hand_in, require_keeper
from agents.models import Register, Standing, Submission
from agents.queries.editing import find_base, require_latest
from agents.queries.scrutiny import FIGURES_CHANGED
from agents.queries.snapshot import stored_table
from agents.registers import editing
from agents.registers.reading import Reading
from agents.registers.table import Table
from documents.uploads import Upload
from orprogram.programs.models import Actor


def change_row(
    register: Register, *, actor: Actor, based_on: str, row: int, cells: Mapping[str, str]
) -> Submission:
    """`based_on` is the number of the submission in which the person saw the row."""
    base, table = _open(register, actor, based_on)
    table = editing.with_row_changed(register.kind, table, row, cells)
    return _hand_in(register, actor, base, table, row, _("It is %(base)s with row %(row)s changed."))


def add_row(register: Register, *, actor: Actor, based_on: str, cells: Mapping[str, str]) -> Submission:
    base, table = _open(register, actor, based_on)
    table = editing.with_row_added(register.kind, table, cells)
    note = _("It is %(base)s with row %(row)s added.")
    return _hand_in(register, actor, base, table, table.rows[-1].row, note)


def remove_row(register: Register, *, actor: Actor, based_on: str, row: int) -> Submission:
    base, table = _open(register, actor, based_on)
    table = editing.without_row(register.kind, table, row)
    return _hand_in(register, actor, base, table, row, _("It is %(base)s with row %(row)s removed."))


def _open(register: Register, actor: Actor, based_on: str) -> tuple[Submission, Table[Any]]:
    require_keeper(actor, register)
    base = find_base(register, based_on)
    require_latest(register, base)
    return base, stored_table(register.type, base.content_id)


def _hand_in(
    register: Register, actor: Actor, base: Submission, table: Table[Any], row: int, note: str
) -> Submission:
    notes = [note % {"base": base.number, "row": row}]
    if base.standing.state in Standing.WAITING:
        message = _("It holds the changes of %(base)s, and takes its place unless it is rejected.")
        notes.append(message % {"base": base.number})
    upload = Upload(f"{register.type}.xlsx", editing.as_workbook(register.kind, table))
    handed, figures_changed = RegisterFile.store(Reading(table, notes), upload), ""
    if base.standing.state != Standing.State.ACCEPTED:
        handed = replace(handed, built_on=(*base.built_on, base.number)).carrying_on(base)
        figures_changed = base.entries[FIGURES_CHANGED]
    return hand_in(register, handed, actor, figures_changed, guard=lambda: require_latest(register, base))
