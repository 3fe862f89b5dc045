"""The systems, punch and checklist registers come in as the others do, and nothing asks for them."""

import pytest
from django.urls import reverse

from governance.queries.first_steps import first_steps
from orprogram.programs.models import Program
from tests.agents.registers.support import sample, sample_file
from tests.cast import sierra_with
from tests.governance.pages import sent
from tests.shell import data
from tests.start_up import register_file

OPTIONAL = ("systems", "punch", "checklist")


@pytest.mark.parametrize("type", OPTIONAL)
def test_each_has_a_template_and_is_validated_with_no_database(type, tmp_path):
    blank, filled = tmp_path / "blank.xlsx", tmp_path / "filled.csv"
    filled.write_bytes(sample_file(type))

    data(f"template {type} --out {blank}")
    found = data(f"validate {filled} --type {type} --as-of 2026-12-21")

    assert blank.read_bytes().startswith(b"PK")
    assert (found["verdict"], found["rows"], found["findings"]) == ("passed", len(sample(type).table), [])


def test_the_set_up_form_takes_them(team):
    files = {f"register_{type}": sent(register_file(type)) for type in OPTIONAL}
    program = {"name": "Salar", "code": "SN", "timezone": "UTC", "or_start": "2026-01-05"}

    team.client("manager").post(
        reverse("program-new"), program | files | {"scope": ["hse"], "G3_target_date": "2028-06-01"}
    )

    kept = Program.objects.get(code="SN").registers.exclude(current=None)
    assert {each.type: each.accepted.row_count for each in kept} == {"systems": 2, "punch": 3, "checklist": 3}


def test_one_that_is_not_kept_is_not_counted_as_missing(db, days):
    team = sierra_with("drills")
    client, code = team.client("manager"), team.program.code

    assert first_steps(team.member("manager"))[-1].why.startswith("16 of 17 are empty.")
    assert client.get(reverse("program-started", args=[code])).context["registers"] == 17
    assert client.get(reverse("registers", args=[code])).text.count("Optional, and not kept") == 3
