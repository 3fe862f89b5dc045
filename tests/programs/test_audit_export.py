import csv
import hashlib
import io
import json

import pytest
from openpyxl import load_workbook

from orprogram.facts.actions import propose_change
from tests.rest import Rest
from tests.shell import data, orprogram

PAGE = "/programs/SP/audit/"


@pytest.fixture
def logged(team, days):
    """On the 21st at 23:30 in Santiago, which is the 22nd in UTC, a new payroll was proposed."""
    days.pass_by(hours=11, minutes=30)
    values = {"workforce.payroll_annual_estimate": 31415926}
    propose_change(team.program, actor=team.operations, values=values, reason="Pay review")
    days.pass_by(1)
    team.write("survey", by="hse")
    return team


def test_the_filters_narrow_the_log_by_person_subject_and_local_day(logged):
    def actors(flags):
        return {each["actor"] for each in data(f"audit --last 500 {flags}")["events"]}

    assert {"@operations", "@hse"} <= actors("")
    assert actors("--until 2026-12-21") & {"@operations", "@hse"} == {"@operations"}
    assert actors("--since 2026-12-22") & {"@operations", "@hse"} == {"@hse"}
    found = data("audit --kind submission --action submission.accepted --subject sub-001")
    assert [(each["action"], each["subject"]) for each in found["events"]] == [
        ("submission.accepted", "SUB-001")
    ]
    length = logged.program.chain.events.count()
    last = data("audit --last 2")
    assert (last["count"], [each["sequence"] for each in last["events"]]) == (length, [length - 1, length])


def test_the_page_the_api_and_the_command_export_the_same_file(logged, tmp_path):
    client, api = logged.client("manager"), Rest.of(logged, "manager")
    files = {}
    for form in ("csv", "jsonl"):
        data(f"audit --actor @operations --out {tmp_path}/log.{form}")
        files[form] = (tmp_path / f"log.{form}").read_bytes()
        assert api.get(f"audit/export/?actor=@operations&format={form}") == files[form]
        assert (
            client.get(PAGE, {"actor": "@operations", "export": form, "sort": "event"}).content == files[form]
        )
    rows = list(csv.DictReader(io.StringIO(files["csv"].decode("utf-8-sig"))))
    assert {(each["Who"], each["When"]) for each in rows} == {("Operations", "2026-12-21 23:30:00-03:00")}
    sheet = load_workbook(io.BytesIO(api.get("audit/export/?actor=@operations&format=xlsx"))).active
    assert [row[-1] for row in sheet.values][1:] == [each["Hash"] for each in rows]

    for line in map(json.loads, files["jsonl"].splitlines()):
        assert hashlib.sha256(f"{line['previous']}\n{line['text']}".encode()).hexdigest() == line["hash"]


def test_a_viewers_export_links_up_but_leaves_out_confidential_records(logged):
    whole = {who: Rest.of(logged, who).get("audit/export/?format=jsonl") for who in ("manager", "viewer")}
    assert [b"31415926" in each for each in whole.values()] == [True, False]
    lines = [json.loads(each) for each in whole["viewer"].splitlines()]
    assert [each["previous"] for each in lines] == ["0" * 64, *(each["hash"] for each in lines[:-1])]
    shown = [orprogram(f"audit --as {who} --last 500 --format json").out for who in whole]
    assert ["31415926" in each for each in shown] == [True, False]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--actor @nobody --out {}/log.csv", "No event has “@nobody”. There are:"),
        ("--since 2026-12-22 --until 2026-12-21 --out {}/log.csv", "before the first"),
        ("--out {}/log.pdf", "csv, xlsx, jsonl"),
        ("--out {}/missing/log.csv", "Cannot write"),
        ("--last 0", "above 0"),
    ],
)
def test_a_wrong_call_names_its_cause_and_writes_no_file(team, tmp_path, flags, cause):
    result = orprogram(f"audit {flags.format(tmp_path)}")
    assert (result.status, cause in result.err, list(tmp_path.glob("log.*"))) == (2, True, []), result


def test_the_page_gives_no_empty_file_for_a_filter_that_it_cannot_read(team):
    assert team.client("viewer").get(PAGE, {"since": "soon", "export": "csv"}).status_code == 400
