import io
from datetime import date

import docx
from openpyxl import load_workbook

from documents.rendering import stored_report
from governance.actions.cycle import run_step
from governance.queries.cut_offs import sheet_of
from governance.queries.gates import evaluate
from orprogram.facts.actions import propose_change
from orprogram.programs.actions.programs import change_settings
from tests.cast import run_jobs, sierra_with
from tests.governance.cycle.support import decide, finish_g0, rows_of, with_stakeholders, words_of
from tests.governance.pages import links_of, text_of
from tests.shell import data, orprogram

PAGE, API = "/programs/SP/gates/G0/", "/api/v1/programs/SP/gates/G0/"
PAYROLL = "workforce.payroll_annual_estimate"
BOARD = ["Decisions needed", "Where the work stands", "Scorecard", "Forecast"]


def cut_off(team, **more):
    step = run_step(team.gate("G0"), actor=team.manager, step="cut_off", **more)
    run_jobs()
    return step


def letters(team):
    sent = team.program.deliveries.filter(kind__in=("report", "update"))
    return {each.name: each.letter for each in sent}


def test_what_changes_after_the_cut_off_is_shown_to_the_decider_and_sealed_with_the_decision(team, tmp_path):
    assert "has not been cut off" in text_of(team.client("viewer").get(f"{PAGE}changes/"))
    assert team.api("viewer").get(f"{API}changes/").status_code == 400
    kept = cut_off(team)
    assert kept.review["scorecard"]["readings"]
    assert sheet_of(team.gate("G0"), reader=team.viewer).summary.endswith("Nothing has changed since.")

    finish_g0(team)
    change_settings(team.program, actor=team.director, values={"pass_readiness": 90})
    sheet = team.api("viewer").get(f"{API}changes/").json()
    assert [(each["kind"], each["change"]) for each in sheet["changes"]] == [
        *[("deliverable", "accepted")] * 2,
        ("criterion", "changed"),
        ("setting", "changed"),
    ]
    assert (sheet["cut_off"]["recommendation"], sheet["now"]["recommendation"]) == ("hold", "pass")
    assert data(f"gate-cycle changes --gate G0 --out {tmp_path}/sheet.pdf")["changes"] == sheet["changes"]

    said, director = "The recommendation went from hold to pass.", team.client("director")
    approval = team.program.approvals.get(kind="gate", state="pending")
    for page in (PAGE, f"{PAGE}decide/", f"{PAGE}changes/", approval.get_absolute_url()):
        assert said in text_of(director.get(page))
    assert said in words_of((tmp_path / "sheet.pdf").read_bytes())

    today = evaluate(team.gate("G0")).evidence_hash
    decision = decide(team, "pass")
    assert (decision.package.number, decision.evidence_hash) == ("SP-GOV-GATE-001-R1", today)
    report = stored_report(decision.package.file_id)
    assert [each.heading for each in report.sections][1:5] == ["Changed since the cut-off", *BOARD[1:]]
    assert rows_of(report, "Settings") == [
        ["Readiness for a pass (%)", "Changed", "85", "90", "Needed no approval"]
    ]

    review = data(f"gate-review --gate G0 --out {tmp_path}/g0.zip")
    assert review["forecast"]["gates"][0]["gate"] == "G0"
    assert [each["step"] for each in review["cycle"]["steps"] if each["state"] == "done"][-1] == "follow_up"
    assert orprogram(f"verify {tmp_path}/g0.zip").status == 0
    assert data("verify")["intact"]


def test_a_confidential_figure_that_changed_is_withheld_from_a_viewer_and_from_the_package(team):
    team.write("survey", by="manager")
    team.write("charter", by="manager", facts={PAYROLL: None})
    team.approve_deliverables()
    cut_off(team)
    change = propose_change(team.program, actor=team.operations, values={PAYROLL: 31000000}, reason="Raise")
    team.approve(change.approval, "manager")

    assert "31,000,000" in text_of(team.client("director").get(f"{PAGE}changes/"))
    for page in (PAGE, f"{PAGE}changes/"):
        text = text_of(team.client("viewer").get(page))
        assert ("Withheld" in text, "31,000,000" in text) == (True, False)
    package = stored_report(decide(team, "hold").package.file_id)
    assert rows_of(package, "Facts")[0][2:4] == ["Withheld", "Withheld"]
    assert b"31,000,000" not in package.to_bytes()


def test_the_cycles_own_documents_are_no_change_and_lapse_no_signature(db, days):
    team = sierra_with("permits")
    gate = team.gate("G3")
    before = evaluate(gate).evidence_hash
    for step in ("readiness", "cut_off"):
        run_step(gate, actor=team.manager, step=step)
    sheet = sheet_of(gate, reader=team.manager)
    assert (sheet.changes, sheet.now.evidence_hash) == ([], before)


def test_the_draft_and_the_cut_off_package_hold_the_boards_pages_in_each_format(team, tmp_path):
    viewer = team.client("viewer")
    assert all(each in words_of(viewer.get(f"{PAGE}package/").getvalue()) for each in BOARD)
    cut_off(team)
    assert {f"{PAGE}package/?format=docx", f"{PAGE}cut-off-package/?format=docx"} <= links_of(
        viewer.get(PAGE)
    )

    word = team.api("viewer").get(f"{API}cut-off-package/?format=docx").getvalue()
    assert set(BOARD) <= {each.text for each in docx.Document(io.BytesIO(word)).paragraphs}
    data(f"gate-review --gate G0 --cut-off --out {tmp_path}/g0.xlsx")
    cells = {cell.value for sheet in load_workbook(tmp_path / "g0.xlsx") for row in sheet for cell in row}
    assert "Deliverable status: 1 pending" in cells
    assert orprogram("gate-review --gate G0 --cut-off").status == 2


def test_the_package_goes_to_insiders_at_once_and_outside_only_when_approved(team):
    with_stakeholders(team)
    cut_off(team)
    got = letters(team)
    assert len(got) == 12
    assert got["Bea Board"].attachments[0].name == "SP-GOV-GATE-001-R0.pdf"
    assert "Recommendation" in str(got["Viewer"])
    assert (got["Cris Crew"].attachments, "Recommendation" in str(got["Cris Crew"])) == ([], False)

    waiting = {each.audience: each for each in team.program.bulletins.filter(state="in_approval")}
    assert waiting.keys() == {"managerial", "external"}
    approval = waiting["managerial"].approval
    assert "Attached: SP-GOV-GATE-001-R0.pdf" in text_of(
        team.client("manager").get(approval.get_absolute_url())
    )
    team.approve(waiting["external"].approval, "manager")
    public = letters(team)["Nel Neighbour"]
    assert (public.attachments, "Charter" in str(public), "January 2027" in str(public)) == ([], False, True)

    cut_off(team, reason="The charter was rewritten.")
    approval.refresh_from_db()
    assert (approval.state, "Len Lender" in letters(team)) == ("withdrawn", False)


def test_the_manager_runs_the_steps_from_the_page_the_api_and_the_shell(team):
    manager = team.client("manager")
    assert manager.post(f"{PAGE}steps/readiness/").status_code == 302
    assert "Say why it is to be done again" in manager.post(f"{PAGE}steps/readiness/").content.decode()
    assert manager.get(f"{PAGE}steps/follow_up/").status_code == 404
    again = data("gate-cycle readiness --gate G0 --reason Replanned")["steps"][1]
    assert (again["revision"][-3:], again["note"]) == ("-R1", "Replanned")

    answer = team.api("manager").post(f"{API}cycle/", {"step": "cut_off"}).json()
    assert [(each["step"], each["due_on"]) for each in answer["steps"][2:4]] == [
        ("cut_off", str(date(2027, 1, 22))),
        ("distribution", str(date(2027, 1, 22))),
    ]
    assert "SP-GOV-GATE-001-R0" in orprogram("gate-cycle show --gate G0").out


def test_a_gate_that_is_decided_with_no_cut_off_allows_no_days_for_its_own_package(team):
    finish_g0(team)
    team.program.tasks.filter(key="report").update(type="gate_package", gate=team.gate("G0"))
    today = team.program.today().isoformat()
    assert data("forecast --gate G0")["gates"][0]["p10"] > today
    forecast = decide(team, "hold").review["forecast"]["gates"][0]
    assert (forecast["gate"], forecast["p90"]) == ("G0", today)


def test_the_command_prints_the_review_of_the_package_that_it_writes(team, tmp_path):
    cut_off(team)
    finish_g0(team)
    assert data(f"gate-review --gate G0 --cut-off --out {tmp_path}/g0.pdf")["readiness"] == 0
    assert data("gate-review --gate G0")["readiness"] == 100


def test_a_setting_that_is_empty_by_default_is_shown_with_a_dash(team):
    values = {"own_domains": "example.com", "newsletter_frequency": "weekly"}
    change_settings(team.program, actor=team.director, values=values)
    text = text_of(team.client("viewer").get(PAGE))
    assert "example.com (default: —)" in text
    assert "weekly (default: —)" in text


def test_the_readiness_reports_colours_say_what_they_count(team):
    step = run_step(team.gate("G0"), actor=team.manager, step="readiness")
    tiles = stored_report(step.revision.file_id).sections[0].blocks[1].items
    assert [(each.label, each.value.text, each.note) for each in tiles][-1] == (
        "Pending",
        "1",
        "Deliverables",
    )
