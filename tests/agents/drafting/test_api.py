import io
import json

import pytest
from openpyxl import load_workbook

from tests.agents.drafting.cases import ASKING, BARE, QUESTION
from tests.agents.drafting.support import configure, one_task, plant, run_of
from tests.cast import run_jobs
from tests.rest import Rest, problems
from tests.standin import author
from tests.standin.actions import WrongKey

pytestmark = pytest.mark.usefixtures("db", "days")


def test_the_director_names_the_model_and_a_manager_resumes_a_pause(standin):
    team, values = (
        one_task(),
        {"model_provider": "anthropic", "model_name": standin.model, "input_price": 3.5},
    )
    manager = Rest.of(team, "manager")
    standin.author = author.sound
    standin.script(WrongKey())
    assert manager.get("drafting/") == {"provider": None, "model": None, "pause": None}

    manager.patch("settings/", 403, values=values)
    assert Rest.of(team, "director").patch("settings/", values=values)["input_price"] == 3.5

    assert "ORPROGRAM_ANTHROPIC_API_KEY" in manager.get("drafting/")["pause"]["reason"]
    assert manager.get("runs/RUN-001/")["held"] == "Drafting is paused."
    assert manager.post("control/resume/")["pauses"] == []
    assert manager.get("drafting/") == {"provider": "anthropic", "model": standin.model, "pause": None}
    assert manager.rows("runs/", "state") == ["submitted"]
    manager.post("control/resume/", 400)


def test_specialists_attempts_and_canaries_are_read(standin):
    team = configure(one_task(), standin, canary_tasks=1)
    run_jobs()
    viewer = Rest.of(team, "viewer")

    own = viewer.get("specialists/agent-operations/")
    attempt = viewer.get("attempts/ATT-0002/")

    assert viewer.rows("specialists/", "agent")[::5] == ["agent-operations", "orchestrator"]
    assert (own["attempts"], own["cost"], own["last_canary"]["score"]) == (3, None, "full_match")
    workforce = next(each for each in own["skill_groups"] if "staffing_plan" in each["types"])
    assert workforce["guidance"]["stamp"] in attempt["prompt_version"]
    assert attempt["inputs"]["prompt"] == standin.calls[0].prompt
    assert json.loads(attempt["output"]) == author.sound(standin.calls[0])
    assert viewer.rows("attempts/?purpose=canary&run=RUN-001", "number") == viewer.rows(
        "canaries/", "attempt"
    )
    (submission,) = viewer.rows("submissions/")
    assert (submission["drafted_by"], submission["run"]) == (standin.model, "RUN-001")
    viewer.get("specialists/nobody/", 404)


def test_an_escalated_draft_is_read_mended_and_handed_in(drafting, standin):
    standin.script(BARE, BARE, BARE)
    run_jobs()
    lead = Rest.of(drafting, "operations")

    escalation, draft = lead.get("runs/RUN-001/")["escalation"], lead.get("runs/RUN-001/draft/")

    assert (escalation["facts"]["workforce.total_fte"], escalation["findings"][0]["found"]) == ("300", "285")
    heading = draft["findings"][0]["field"]
    assert list(problems(lead.post("runs/RUN-001/edit/", 400, sections=draft["sections"]))) == [heading]
    mended = draft["sections"] | {heading: "We will employ [[fact:workforce.total_fte]] people."}
    lead.post("runs/RUN-001/edit/", 400, sections=mended | {"Stray": "It would be lost."})
    lead.post("runs/RUN-001/edit/", 409, sections=mended, step=draft["step"] - 1)
    outcome = lead.post("runs/RUN-001/edit/", 201, sections=mended, step=draft["step"])
    assert (outcome["state"], outcome["run"]) == ("in_review", "RUN-001")
    assert lead.get("runs/RUN-001/")["escalation"] is None
    lead.get("runs/RUN-001/rows/", 404)


def test_a_run_is_taken_over_started_again_answered_and_retried(drafting, standin):
    standin.script(ASKING, ASKING, BARE, BARE, BARE)
    run_jobs()
    lead = Rest.of(drafting, "operations")

    assert "still open" in lead.post("runs/", 400, task="T-001")["error"]["message"]
    assert lead.post("runs/RUN-001/take-over/")["state"] == "ended"
    assert list(problems(lead.post("runs/", 400, task="T-999"))) == ["task"]
    assert lead.post("runs/", 201, task="T-001", guidance="Be brief.")["number"] == "RUN-002"
    assert lead.get("runs/RUN-002/")["reason"] == QUESTION
    assert lead.post("runs/RUN-002/answer/", text="Four.")["state"] == "queued"
    retried = lead.post("runs/RUN-002/retry/", guidance="Use the fact.")

    assert [each["text"] for each in retried["notes"]] == ["Be brief.", "Four.", "Use the fact."]
    assert lead.rows("runs/?state=submitted&task=T-001", "number") == ["RUN-002"]


def test_drafted_rows_are_downloaded_and_their_submission_names_its_run(standin):
    team = plant(standin, "fmeca", items=2)
    run, lead = run_of(team, "fmeca"), Rest.of(team, "assets")

    book = load_workbook(io.BytesIO(lead.get(f"runs/{run.number}/rows/")))

    assert book.active.max_row == 1 + 4
    assert lead.rows("submissions/", "run") == [None, run.number]
    lead.get(f"runs/{run.number}/draft/", 404)
    lead.post(f"runs/{run.number}/edit/", 400, sections={})
