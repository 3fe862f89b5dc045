import re
from io import BytesIO

import pptx

from documents.uploads import Upload
from tests.cast import run_jobs
from tests.formats.reports import slide_texts
from tests.governance.pages import text_of
from tests.governance.reports.support import LOGO, pages_of, pdf_text
from tests.rest import Rest, as_file, problems
from tests.shell import data, orprogram, saved

ROOT = "/programs/SP/reports/"


def test_a_manager_schedules_comments_brands_and_issues_from_the_pages(team):
    manager, viewer = team.client("manager"), team.client("viewer")
    manager.post(f"{ROOT}schedule/")
    run_jobs()
    assert "Fortnightly, next on 4 Jan 2027" in text_of(viewer.get(ROOT))
    assert "has room for 400" in text_of(manager.post(f"{ROOT}executive/commentary/", {"text": "a " * 300}))
    manager.post(f"{ROOT}executive/commentary/", {"text": "All is well."})
    refused = manager.post(f"{ROOT}branding/logo/", {"file": as_file(Upload("logo.png", b"words"))})
    assert "not a whole PNG" in text_of(refused)
    manager.post(f"{ROOT}branding/logo/", {"file": as_file(LOGO)})
    assert "Issue it now" not in text_of(viewer.get(f"{ROOT}executive/"))
    seen = re.search(r'name="seen" value="(\d+)"', manager.get(f"{ROOT}executive/").text)[1]
    pressed = {manager.post(f"{ROOT}executive/issue/", {"seen": seen}).url for _twice in range(2)}
    assert pressed == {f"{ROOT}issues/RPT-001/"}
    assert "All is well." in text_of(viewer.get(f"{ROOT}issues/RPT-001/"))
    (page,) = pages_of(viewer.get(f"{ROOT}issues/RPT-001/download/").content)
    assert page.images
    for path in ("yearly/", "briefing/?gate=G9", "issues/RPT-002/", "branding/template/file/"):
        assert viewer.get(ROOT + path).status_code == 404
    assert viewer.get(f"{ROOT}executive/download/?format=pptx").status_code == 400


def test_rest_does_the_same(team):
    manager, viewer = Rest.of(team, "manager"), Rest.of(team, "viewer")
    manager.patch("settings/", values={"operational_report": "weekly"})
    assert viewer.rows("report-periods/?level=operational", "due_on") == ["2026-12-28"]
    assert manager.post("reports/briefing/commentary/", text="Calm.")["commentary"]["author"] == "Manager"
    issued = manager.post("report-issues/", 201, level="briefing", gate="G0", key="monday")
    assert manager.post("report-issues/", 201, level="briefing", gate="G0", key="monday") == issued
    assert (issued["gate"], issued["revision"]) == ("G0", "SP-GOV-REP-001-R0")
    assert [each["last_issue"] for each in viewer.get("reports/")] == [None, None, None, "RPT-001"]
    assert viewer.get("report-issues/RPT-001/")["report"]["fields"].items() >= issued["figures"].items()
    assert "Calm." in " ".join(
        slide_texts(pptx.Presentation(BytesIO(viewer.get("report-issues/RPT-001/download/"))))
    )
    assert viewer.get("reports/executive/")["fields"]["gate"] == "G0"
    assert viewer.get("reports/managerial/download/?format=xlsx").startswith(b"PK")
    assert list(problems(viewer.get("reports/executive/download/?format=odt", 400))) == ["format"]
    assert manager.upload("branding/", part="logo", file=as_file(LOGO))[0] == {
        "part": "logo",
        "name": "logo.png",
    }
    assert viewer.get("branding/logo/").startswith(b"\x89PNG")
    manager.delete("branding/logo/")
    assert [each["name"] for each in viewer.get("branding/")] == [None, None]


def test_briefing_prints_or_writes_and_issues_nothing(team, tmp_path):
    assert "## What changed since 1 Dec 2026" in orprogram("briefing --executive --project SP").out
    assert data("briefing --executive --gate G1")["fields"]["gate"] == "G1"
    assert orprogram(f"briefing --executive --out {tmp_path}/b.pptx").status == 0
    assert "Executive briefing" in slide_texts(pptx.Presentation(tmp_path / "b.pptx"))
    refused = orprogram(f"briefing --executive --out {tmp_path}/b.key")
    assert (refused.status, "comes as pptx, pdf, xlsx, docx" in refused.err) == (2, True)
    assert not team.program.report_issues.exists()


def test_report_has_a_verb_for_each_step(team, tmp_path):
    assert orprogram(f"report logo {saved(LOGO, tmp_path)}").out == "Logo: logo.png\n"
    assert orprogram("report comment executive Steady. --as hse").status == 1
    assert data("report comment executive Steady. --as manager")["commentary"]["text"] == "Steady."
    assert orprogram(f"report issue executive --out {tmp_path}/e.pptx").status == 2
    assert data("report issue executive")["number"] == "RPT-001"
    orprogram(f"report show rpt-001 --out {tmp_path}/e.pdf")
    assert "Steady." in pdf_text((tmp_path / "e.pdf").read_bytes())
    assert "Steady." not in orprogram("report show executive").out
    assert [each["revision"] for each in data("report list")["issues"]] == ["SP-GOV-REP-001-R0"]
    assert orprogram("report logo --remove").out == "Logo: none\n"
    assert "no slide template to remove" in orprogram("report template --remove").err
