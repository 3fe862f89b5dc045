from dataclasses import replace
from functools import cache

import pytest

from agents.registers.catalogue import register_type
from agents.registers.checking import check, read_register
from orprogram.formats.tables import ReadOptions
from tests.agents.registers.saving import WAYS, saved
from tests.agents.registers.support import SAMPLED, sample, sample_context


@cache
def clean(type):
    return check(sample(type), sample_context())


@pytest.mark.parametrize("way", WAYS, ids=str)
@pytest.mark.parametrize("type", SAMPLED)
def test_a_register_saved_in_any_way_gives_the_clean_files_rows_findings_and_claims(type, way):
    data, numbers = saved(type, way)
    # The PSSR's only date reads both ways, so there the program's setting decides.
    options = ReadOptions(date_order=way.dates if type == "pssr" and way.dates in ("dmy", "mdy") else None)

    outcome = check(read_register(register_type(type), data, f"sent.{way.suffix}", options), sample_context())

    moved = {None: None} | dict(enumerate(numbers, 2))
    assert set(outcome.table.columns) == set(clean(type).table.columns)
    assert list(outcome.table) == [replace(row, row=moved[row.row]) for row in clean(type).table]
    assert outcome.findings == [replace(each, row=moved[each.row]) for each in clean(type).findings]
    assert (outcome.claims, outcome.unchecked) == (clean(type).claims, clean(type).unchecked)
