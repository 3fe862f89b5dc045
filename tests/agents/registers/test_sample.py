import csv
import io
import re
from datetime import date
from decimal import Decimal
from functools import cache

import pytest
from openpyxl import Workbook

from agents.registers.catalogue import register_type
from agents.registers.checking import check, check_table, read_register
from agents.registers.context import Context
from tests.agents.registers.support import SAMPLED, TODAY, sample, sample_context, sample_facts, sample_file
from tests.paths import public_file

ALARMS = [
    ("spares", 37, "G-AM-5", "alarm"),
    ("permits", 49, "G-HSE-1", "alarm"),
    ("hazop_actions", 3, "G-HSE-2", "alarm"),
    ("filings", 32, "G-CC-2", "alarm"),
    ("pssr", 6, "G-EXE-3", "alarm"),
]


def as_excel_holds_it(header, text):
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        return date.fromisoformat(text)
    if header != "wbs" and re.fullmatch(r"\d+(\.\d+)?", text):
        return float(text)
    return text or None


@cache
def workbook(type):
    headers, *rows = csv.reader(sample_file(type).decode().splitlines())
    book, data = Workbook(), io.BytesIO()
    book.active.append(headers)
    for row in rows:
        book.active.append(list(map(as_excel_holds_it, headers, row)))
    book.save(data)
    return read_register(register_type(type), data.getvalue(), f"{type}.xlsx")


@pytest.mark.parametrize("day", range(21, 28))
@pytest.mark.parametrize("source", [sample, workbook])
def test_the_sample_has_its_five_alarms_and_nothing_else(source, day):
    registers = {key: source(key).table for key in SAMPLED}
    context = Context(date(2026, 12, day), facts=sample_facts(), registers=registers)
    outcomes = {key: check(source(key), context) for key in registers}

    assert len(outcomes) == 20
    assert [
        (key, each.row, each.rule, each.kind)
        for key, outcome in outcomes.items()
        for each in outcome.findings
    ] == ALARMS
    assert {outcome.verdict for outcome in outcomes.values()} == {"passed"}
    assert [rule for outcome in outcomes.values() for rule in outcome.unchecked] == []


def test_the_sample_states_exactly_its_facts():
    claims = {}
    for key in SAMPLED:
        claims |= check(sample(key), sample_context()).claims

    assert len(claims) == 26
    assert claims == {key: sample_facts()[key] for key in claims}
    assert claims["schedule.current_spi"] == Decimal("0.94")


def test_alone_each_register_lists_the_rules_that_lack_something():
    unchecked = {key: check(sample(key), Context(TODAY)).unchecked for key in SAMPLED}

    assert {key: rules for key, rules in unchecked.items() if rules} == {
        "equipment": ["FACT", "G-AM-3"],
        "fmeca": ["CROSS"],
        "pm_plans": ["CROSS", "FACT"],
        "spares": ["G-AM-2", "G-AM-5"],
        "staffing": ["FACT", "G-OPS-1"],
        "training": ["G-OPS-3"],
        "sops": ["CROSS"],
        "permits": ["FACT", "G-HSE-1"],
        "contracts": ["FACT"],
        "filings": ["FACT"],
        "evm": ["FACT"],
        "opex": ["G-EXE-2"],
        "punch": ["CROSS"],
    }


@pytest.mark.parametrize("key", SAMPLED)
def test_a_register_is_stored_the_same_from_either_format_and_reads_back(key):
    table = sample(key).table
    loaded = register_type(key).load(table.to_bytes())

    assert table.content_hash == workbook(key).table.content_hash == loaded.content_hash
    assert loaded.rows == table.rows
    assert loaded.columns == table.columns


def test_a_stored_register_raises_new_alarms_as_days_pass():
    stored = register_type("drills").load(sample("drills").table.to_bytes())

    assert len(check_table(stored, Context(date(2028, 1, 1))).alarms) == 5


def test_a_real_fmea_is_read_whole_and_its_one_wrong_rpn_is_found():
    path = public_file("uwa_fmea_combined.csv")
    outcome = check(read_register(register_type("fmeca"), path.read_bytes(), path.name), Context(TODAY))

    assert len(outcome.table) == 330
    assert [
        (each.rule, each.row, each.field, each.found, each.expected)
        for each in outcome.defects
        if each.rule != "G-AM-1"
    ] == [("G-AM-4", 289, "rpn", "0", "12")]
