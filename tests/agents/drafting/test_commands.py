import pytest

from tests.agents.drafting.cases import ASKING, BARE, QUESTION
from tests.agents.drafting.support import configure, one_task, plant, run_of, text_of
from tests.cast import run_jobs
from tests.shell import data, orprogram
from tests.standin import author
from tests.standin.actions import WrongKey

pytestmark = pytest.mark.usefixtures("db", "days")


def test_a_config_names_the_model(standin):
    standin.author = author.sound
    team = one_task(settings={"model_provider": "local", "model_name": standin.model, "output_price": "1.5"})

    assert run_of(team).state == "submitted"
    assert (data("specialist list")["provider"], data("settings list")["output_price"]) == ("local", 1.5)


def test_the_model_is_named_paused_resumed_and_unset(standin):
    team, line = one_task(), f"settings set model_provider=anthropic model_name={standin.model}"
    standin.author = author.sound
    standin.script(WrongKey())
    assert "No model is configured" in orprogram("specialist list").out
    assert orprogram("draft start work").status == 1
    assert orprogram(f"{line} --as manager").status == 1
    assert [orprogram(f"settings set {each}").status for each in ("batch_size=0", "model", "size=1")] == [
        1,
        2,
        2,
    ]

    assert data(f"{line} --as director") == {"model_provider": "anthropic", "model_name": standin.model}

    assert "Drafting is paused." in orprogram("specialist list").out
    assert orprogram("control resume --as operations").status == 1
    assert orprogram("control resume").status == 0
    assert team.task("work").runs.get().state == "submitted"
    assert data("settings set model_provider=") == {"model_provider": None}


def test_an_escalated_draft_is_written_to_a_file_mended_and_handed_in(drafting, standin, tmp_path):
    standin.script(*[author.saying("Staff: the total FTE will be 285.\n\n- “Día” shift first")] * 3)
    run_jobs()
    file = tmp_path / "draft.yaml"

    shown = orprogram("draft show run-001").out
    for part in ("Escalated", "“285”", "workforce.total_fte = 300", "ATT-0003", "draft edit RUN-001 FILE"):
        assert part in shown
    assert "“285”" in orprogram(f"draft show RUN-001 --out {file}").out
    assert orprogram(f"draft edit RUN-001 {file} --as operations").status == 1
    file.write_text(file.read_text("utf-8").replace("285", "[[fact:workforce.total_fte]]"), "utf-8")
    handed = data(f"draft edit RUN-001 {file} --as operations")

    assert "Staff: the total FTE will be 300" in text_of(run_of(drafting).submission)
    approval = drafting.program.approvals.get(subject=handed["submission"])
    assert f"Drafted by {standin.model}" in orprogram(f"approval show {approval.number}").out
    assert "has changed since" in orprogram(f"draft edit RUN-001 {file}").err


@pytest.mark.parametrize(
    "text",
    ["", "- a", "sections: a", "sections: {A: [b]}", "sections: {}\nrun: RUN-009", "sections: {}\nmodes: []"],
)
def test_a_file_that_is_not_this_runs_draft_is_unreadable(drafting, tmp_path, text):
    run_jobs()
    (tmp_path / "draft.yaml").write_text(text)

    assert orprogram(f"draft edit RUN-001 {tmp_path / 'draft.yaml'}").status == 2


def test_a_run_is_taken_over_started_again_answered_and_retried(drafting, standin):
    standin.script(ASKING, ASKING, BARE, BARE, BARE)
    run_jobs()

    assert data("draft take-over RUN-001 --as operations")["state"] == "ended"
    assert QUESTION in orprogram("draft start work --guidance 'Be brief.'").out
    assert orprogram("draft answer RUN-002 Four. --as viewer").status == 1
    assert data("draft answer RUN-002 Four. --as operations")["state"] == "escalated"
    assert "RUN-002" in orprogram("draft list --state open --workstream operations --task work").out
    assert data("draft retry RUN-002 --guidance 'Use the fact.'")["submission"] == "SUB-001"
    assert [each["state"] for each in data("draft list")["runs"]] == ["ended", "submitted"]
    assert orprogram("draft show RUN-009").status == 2


def test_drafted_rows_are_written_as_a_file_that_submit_takes(standin, tmp_path):
    team = plant(standin, "fmeca", items=2)
    run, file = run_of(team, "fmeca"), tmp_path / "rows.xlsx"

    assert orprogram(f"draft rows {run.number} {tmp_path / 'rows.csv'}").status == 2
    assert orprogram(f"draft rows {run.number} {file}").status == 0
    assert data(f"submit {file} --type fmeca --as assets")["rows"] == 4


def test_an_attempt_and_a_specialist_are_shown(standin):
    configure(one_task(), standin, canary_tasks=1)
    run_jobs()

    assert standin.calls[0].prompt in orprogram("draft attempt ATT-0002 --as viewer").out
    assert data("draft attempt ATT-0002")["inputs"]["system"] == standin.calls[0].system
    shown = orprogram("specialist show agent-operations").out
    for part in ("workforce@", "staffing_plan", "ATT-0003", "Full match"):
        assert part in shown
    assert data("specialist show operations")["canaries"][0]["answers"][0]["right"] is True
    assert data("specialist show operations --guidance workforce")["text"] in standin.calls[0].system[2]
    assert orprogram("specialist show operations --guidance none").status == 2
