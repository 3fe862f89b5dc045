"""Small registers written by hand, and the Sierra Verde samples."""

from dataclasses import replace
from datetime import date
from functools import cache

from agents.readiness.criteria import CRITERIA, Horizon
from agents.registers.catalogue import register_type, register_types
from agents.registers.checking import read_register
from agents.registers.context import Context
from agents.registers.table import Table
from orprogram.facts.values import read_facts
from tests.paths import REGISTERS, SIERRA_VERDE

TODAY = date(2026, 12, 21)
G3 = Horizon("G3", date(2027, 1, 4))
G4 = Horizon("G4", date(2027, 7, 5))
CRITERION = {criterion.name: criterion for criterion in CRITERIA}


def table(register, *rows):
    """Each row is a dict of its cells. The first is on spreadsheet row 2."""
    row_class = register_type(register).row_class
    return Table(register, [row_class(row=number, **cells) for number, cells in enumerate(rows, 2)])


def site(*tables, **more):
    settings = {"today": TODAY, "facts": {"schedule.commissioning_start": date(2027, 2, 1)}} | more
    return Context(registers={each.type: each for each in tables}, **settings)


def edited(original, number, **cells):
    return Table(original.type, [replace(row, **cells) if row.row == number else row for row in original])


def without(original, *numbers):
    return Table(original.type, [row for row in original if row.row not in numbers])


def extended(original, *rows):
    last = max(row.row for row in original)
    added = [replace(row, row=row.row + last - 1) for row in table(original.type, *rows)]
    return Table(original.type, [*original, *added])


@cache
def sierra_verde():
    tables = [
        read_register(type, (REGISTERS / f"{key}.csv").read_bytes(), f"{key}.csv").table
        for key, type in register_types().items()
        if not type.optional
    ]
    return site(*tables, facts=read_facts((SIERRA_VERDE / "facts.yaml").read_bytes(), "facts.yaml"))
