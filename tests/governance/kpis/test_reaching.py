"""Pages, REST and commands."""

import csv
import io

from openpyxl import load_workbook

from tests.communications.rfis.support import pdf_text
from tests.governance.kpis.support import corrective, enter, figure, reading
from tests.governance.pages import links_of, text_of
from tests.rest import Rest, problems
from tests.shell import data, orprogram

ROOT = "/programs/SP/kpis/"


def test_from_a_new_kpi_to_its_closed_action_on_the_pages(team, days):
    manager, hse = team.client("manager"), team.client("hse")
    own = {
        "title": "Spills <b>",
        "perspective": "quality",
        "better": "lower",
        "target": 0,
        "workstream": "hse",
    }
    assert "cannot be below the target" in text_of(manager.post(ROOT + "add-kpi/", own | {"limit": -1}))
    page = manager.post(ROOT + "add-kpi/", own | {"limit": 2, "key": "7"}).url
    hse.post(page + "reading/", {"value": 3, "day": "2026-12-21", "note": "Acid"})
    days.pass_by(0)
    number = corrective(team)[0].number
    assert "Spills <b> Manual Read on 2026-12-21. Acid Red 3 Red ≤ 0" in text_of(
        hse.get(ROOT + "?workstream=hse")
    )
    dashboard = text_of(hse.get("/programs/SP/"))
    assert "1 red 0 amber 0 green 18 with no data Spills <b>" in dashboard
    assert "G0 is forecast for" in dashboard

    closing = f"{ROOT}corrective-actions/{number}/close/"
    assert closing in links_of(hse.get(page))
    assert closing not in links_of(team.client("viewer").get(page))
    assert "New bunds." in text_of(hse.post(closing, {"note": "New bunds."}, follow=True))
    manager.post(page + "target/", {"target": 1, "limit": 4})
    assert figure(team, "7") == ("3", "amber")
    manager.post(page + "reset/")
    days.pass_by(1)
    assert "22 Dec 2026 3 Red 21 Dec 2026 3 Red" in text_of(hse.get(page))
    assert "Switched off: Spills <b>" in (manager.post(page + "switch/") and text_of(hse.get(ROOT)))


def test_a_past_day_with_no_snapshot_shows_none_of_todays_figures(team, days):
    enter(team, "trir", "0.321")
    days.pass_by(2)
    client = team.client("viewer")
    for url in (ROOT, ROOT + "quality-criteria/", "/programs/SP/"):
        page = text_of(client.get(url, {"as_of": "2026-12-22"}))
        assert "No snapshot was taken" in page
        assert "0.321" not in page
    assert "There is no scorecard of 2026-12-22" in orprogram("kpi-dashboard --as-of 2026-12-22").out


def test_exports(team):
    enter(team, "trir", "0.7", note="=1+1")
    text = team.client("viewer").get(ROOT, {"workstream": "hse", "export": "csv"}).content.decode("utf-8-sig")
    rows = {row["Key"]: (row["Value"], row["Status"]) for row in csv.DictReader(io.StringIO(text))}
    assert (rows["trir"], rows["work_done"]) == (("0.7", "Amber"), ("", "No data"))


def test_rest(team, days):
    manager = Rest.of(team, "manager")
    manager.post("kpis/", 201, title="Spills", perspective="quality", better="lower", target=0, limit=2)
    assert list(problems(manager.post("kpis/spills/target/", 400, target=5))) == ["limit"]
    manager.post("kpis/spills/target/", workstream="hse", target=1)
    Rest.of(team, "hse").post("kpis/spills/readings/", 201, workstream="hse", value=2.5)
    days.pass_by(1)
    found = next(
        each for each in manager.get("scorecard/")["readings"] if each["key"] == "spills" and each["health"]
    )
    assert [found[name] for name in ("workstream", "value", "target", "health")] == ["hse", 2.5, 1, "red"]
    assert manager.rows("kpis/spills/readings/", "value") == [2.5]
    history = manager.get("kpis/spills/history/?workstream=hse")["points"]
    assert history[:1] == [{"day": "2026-12-22", "value": 2.5, "health": "red"}]
    (task,) = manager.rows("corrective-actions/?status=in_progress", "task")
    assert manager.post(f"corrective-actions/{task}/close/", note="Bunds")["status"] == "completed"
    assert manager.post("kpis/spills/switch/", enabled=False)["kpi"]["enabled"] is False
    assert manager.get("s-curve/")["points"][0] == {"day": "2026-12-21", "planned": 0, "actual": 0}
    assert manager.rows("scorecard-snapshots/", "day") == ["2026-12-21", "2026-12-22"]


def test_commands(team, tmp_path):
    data("kpi add Spills --perspective quality --better lower --target 0 --limit 2 --workstream HSE")
    data("kpi record spills 3 --as hse --note Acid")
    data("kpi set-target satisfaction --target 4.5 --workstream operations")
    assert reading(team, "satisfaction", "operations").target == 4.5
    assert orprogram("kpi record spills 1 --as viewer").status == 1

    levels = [data(f"kpi-dashboard --level {each}") for each in ("executive", "managerial", "operational")]
    assert [each["key"] for each in levels[0]["readings"]] == ["spills"]
    assert len(levels[1]["readings"]) == 19 < len(levels[2]["readings"])
    assert [bool(each["criteria"]) for each in levels] == [False, False, True]
    assert levels[0]["summary"] == data("status")["governance"]["kpi_summary"]
    assert data(f"kpi close {data('kpi actions')[0]['task']} --note Bunds --as hse")["outcome"] == "Bunds"

    for name in ("k.pdf", "k.xlsx"):
        data(f"kpi-dashboard --out {tmp_path / name}")
    assert "Spills 3" in pdf_text((tmp_path / "k.pdf").read_bytes())
    cells = [row for sheet in load_workbook(tmp_path / "k.xlsx") for row in sheet.iter_rows(values_only=True)]
    assert any(row[1:3] == ("Spills", 3) for row in cells)
    assert orprogram(f"kpi-dashboard --out {tmp_path / 'k.txt'}").status == 2
