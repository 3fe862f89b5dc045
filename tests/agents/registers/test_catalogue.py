import io
import re
from dataclasses import fields

import pytest
from openpyxl import load_workbook

from agents.registers.catalogue import register_type, register_types
from agents.registers.checking import check, read_register
from agents.registers.context import Context
from agents.registers.table import Row
from orprogram.errors import NotFound
from orprogram.facts.values import KNOWN_FACTS
from tests.agents.registers.support import TODAY, read, sample, sound_row
from tests.paths import ROOT

TYPES = register_types()


def test_each_type_comes_after_those_that_it_refers_to():
    order = list(TYPES)

    assert all(order.index(other) < order.index(key) for key in order for other in TYPES[key].refers_to)
    assert TYPES["sops"].refers_to == ("equipment", "training")


def test_an_unknown_type_is_told_the_known_ones():
    with pytest.raises(NotFound, match="hazop_actions"):
        register_type("hazops")


@pytest.mark.parametrize("type", TYPES.values(), ids=TYPES)
def test_columns_are_the_rows_attributes_and_the_samples_headers(type):
    own = {column.name for column in type.own_columns}

    assert own == {each.name for each in fields(type.row_class)} - {each.name for each in fields(Row)}
    assert set(sample(type.key).table.columns) <= own | {"area", "needed_by"}


def test_progress_facts_are_those_that_the_shared_state_calls_so():
    for type in TYPES.values():
        assert {key for key in type.reads_facts if KNOWN_FACTS[key].progress} == set(type.progress_facts)


def test_an_opex_register_also_reads_the_facts_that_its_rows_name():
    assert TYPES["opex"].facts_read_by(sample("opex").table) == (
        "financials.year1_opex_estimate",
        "workforce.payroll_annual_estimate",
        "contracts.total_contract_value",
    )


@pytest.mark.parametrize("type", TYPES.values(), ids=TYPES)
def test_a_template_is_refused_while_blank_and_reads_back_once_filled_in(type):
    blank = type.template()
    book, filled = load_workbook(io.BytesIO(blank)), io.BytesIO()
    sheet, cells = book.worksheets[0], sound_row(type.key)
    for header in sheet[1]:
        sheet.cell(2, header.column, cells.get(header.value))
    book.save(filled)

    untouched = check(read_register(type, blank, "blank.xlsx"), Context(TODAY))
    table = read_register(type, filled.getvalue(), "filled.xlsx").table

    assert [(each.rule, each.field) for each in untouched.findings] == [("SCHEMA", None)]
    assert table.rows == read(type.key, {}).table.rows


@pytest.mark.parametrize("type", TYPES.values(), ids=TYPES)
def test_the_reference_lists_the_columns_choices_rules_and_facts_of_the_code(type):
    reference = (ROOT / "docs" / "registers.md").read_text("utf-8")
    section = reference.split(f"\n### `{type.key}`\n")[1].split("\n#")[0]
    columns = re.findall(r"^\| `(\w+)` \| (yes|no) \| ([^|]*) \|", section, re.MULTILINE)

    assert [(name, needed == "yes", re.findall(r"`([^`]+)`", holds)) for name, needed, holds in columns] == [
        (column.name, column.required, list(column.choices)) for column in type.own_columns
    ]
    assert set(re.findall(r"^\| ([A-Z][A-Z0-9-]+) \|", section, re.MULTILINE)) == set(type.rules) - {"SCHEMA"}
    assert set(re.findall(r"`([a-z]+\.\w+)`", section)) == set(type.reads_facts)
    assert "Key: " + ", ".join(f"`{column}`" for column in type.key_columns) + "." in section
