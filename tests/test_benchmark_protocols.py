"""The protocols benchmark on a few chains, and the same outputs through the worker."""

import json
from collections import Counter, deque
from contextlib import suppress
from itertools import count

import pytest

from agents.deliverables.types import deliverable_type
from agents.drafting import wording
from agents.drafting.forms import Form
from agents.drafting.row_form import RowForm
from agents.queries.snapshot import Snapshot
from benchmarks import protocols
from benchmarks.protocols import plant
from benchmarks.protocols.chains import play
from benchmarks.protocols.figures import figures_of, tally
from documents.types import DocumentType
from orprogram import clock
from tests.agents.conflicts.support import stated
from tests.agents.drafting.support import configure, outcomes
from tests.cast import Team, as_upload, run_jobs, small_project
from tests.documents.support import added, text_file
from tests.standin import author, examinee

SEED = protocols.SEED
# With every check in place these chains accept no defect, which makes them the controls' baseline.
CHAINS = 48
MET = dict.fromkeys(("defects_accepted", "clean_rejected", "alarms_lost", "kinds_never_planted"), 0) | {
    "chain_success": 0.995,
    "escalation_rate": 0.0199,
    "context_saving": 0.5,
}


def test_the_protocols_stop_the_defects_but_not_the_plausible_errors():
    figures = figures_of(CHAINS, SEED)

    assert protocols.missed(figures) == ["kinds_never_planted must be 0"]
    assert min(figures["on_30_defects_planted"], figures["off_30_defects_accepted"]) > 30
    assert min(figures["on_30_alarms_accepted"], figures["plausible_accepted"]) > 30
    assert figures["off_30_chain_success"] < 0.5 < figures["on_30_chain_success"]


@pytest.mark.parametrize(
    ("owner", "check"), [(wording, "bare_figures"), (RowForm, "_cell_findings"), (Form, "debt_findings")]
)
def test_with_a_check_disabled_defects_are_accepted(monkeypatch, owner, check):
    monkeypatch.setattr(owner, check, lambda *arguments: [])

    counts = tally(SEED, 0.3, True, range(CHAINS))

    assert "defects_accepted must be 0" in protocols.missed(MET | counts)


def test_with_a_check_too_strict_clean_work_is_rejected(monkeypatch):
    monkeypatch.setattr(wording, "_NOT_FIGURES", wording.IDENTIFIER)

    assert tally(SEED, 0, True, range(3))["clean_rejected"] > 0


def test_the_counts_do_not_depend_on_how_the_chains_are_shared_out():
    apart = [tally(SEED, 0.3, True, numbers) for numbers in ([3, 1], [2, 0])]

    assert sum(apart, Counter()) == +tally(SEED, 0.3, True, range(4))


@pytest.mark.parametrize(
    "miss",
    [{name: 1} for name, figure in MET.items() if figure == 0]
    + [{"chain_success": 0.9945}, {"escalation_rate": 0.02}, {"context_saving": 0.4999}],
    ids=str,
)
def test_each_target_is_enforced(miss):
    assert protocols.missed(MET) == []
    assert [each.split()[0] for each in protocols.missed(MET | miss)] == list(miss)


def _program_for(tasks):
    """The benchmark's plant, with one task for each step."""
    steps = [
        {"key": task.type, "type": task.type, "gate": "G1", "duration_days": 5}
        | {"depends_on": [each.type for each in tasks[:number][-1:]]}
        for number, task in enumerate(tasks)
    ]
    facts = {}
    for key, value in plant.FACTS.items():
        section, name = key.split(".")
        facts.setdefault(section, {})[name] = str(value)
    gates = [{"gate": "G1", "name": "Strategy", "target_date": "2027-03-31", "deliverables": []}]
    team = Team(small_project(tasks=steps, gates=gates, facts=facts))
    columns = ("tag", "description", "criticality", "location")
    rows = [dict(zip(columns, (*each, "PLANT"), strict=True)) for each in plant.EQUIPMENT]
    team.submit("equipment", as_upload(rows), "assets")
    team.approve_deliverables()
    for workstream in {deliverable_type(each.type).workstream for each in tasks if each.enhanced}:
        team.program.monitoring.create(
            workstream=workstream, last_canary_at=clock.now(), enhanced_since=clock.now()
        )
    return team


def _replaying(texts, numbers):
    """Only the documents' numbers are changed, as the program gives those out."""

    def reply(call):
        if examinee.is_examination(call.prompt):
            return examinee.answer(call.prompt)
        if author.data(call.prompt, "question"):
            # A drafted spare that would come late opens a conflict, which the benchmark does not play.
            return stated()
        text = texts.popleft()
        accepted = author.data(call.prompt, "accepted_work", [])
        sources = {
            f"ACCEPTED-{each}": one["source"] for one in accepted for step in plant.STEPS for each in step
        }
        for name, number in (numbers | sources).items():
            text = text.replace(f"quote:{name}|", f"quote:{number}|")
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            # The worker asks for evidence too. An answer that cannot be read stays as it is.
            answer = json.loads(text)
            text = json.dumps(answer | {"evidence": author.evidence(call.prompt, answer)})
        return text

    return reply


def _splits_and_finishes(tasks):
    return not any(each.escalated for each in tasks) and any(
        attempt.stage == 3 for each in tasks for attempt in each.attempts
    )


@pytest.mark.parametrize(
    "wanted",
    [
        pytest.param(_splits_and_finishes, id="split"),
        pytest.param(lambda tasks: tasks[0].enhanced and not any(t.escalated for t in tasks), id="enhanced"),
        pytest.param(
            lambda tasks: [each.escalated for each in tasks] == [False] * 5 + [True], id="escalated"
        ),
    ],
)
def test_the_worker_does_with_the_same_outputs_what_the_benchmark_did(db, days, standin, wanted):
    chains = (list(play(SEED, number, 0.3)) for number in count())
    # Overtime would take the worker half an hour.
    tasks = next(
        tasks
        for tasks in chains
        if wanted(tasks) and all(each.outcome != "overtime" for task in tasks for each in task.attempts)
    )
    team, numbers = _program_for(tasks), {}
    for text, type_code in ((plant.REGULATION, DocumentType.REGULATION), (plant.MANUAL, "MAN")):
        document = added(team, text.title, type_code=type_code, upload=text_file(text.body))
        numbers[text.reference] = document.number
    texts = deque(each.output.reply.text for task in tasks for each in task.attempts)
    # The author assumes freely, and each plan that this amends is signed.
    configure(team, standin, critical_assumptions=1000)
    standin.author = _replaying(texts, numbers)

    run_jobs()
    team.approve_deliverables()

    for task in tasks:
        run = team.task(task.type).runs.get()
        assert outcomes(run) == [(each.piece, each.stage, each.outcome) for each in task.attempts]
        drafts = run.attempts.filter(purpose="draft")
        found = [[each["rule"] for each in one.findings if each["rule"] != "EVIDENCE"] for one in drafts]
        assert found == [[each.rule for each in one.findings] for one in task.attempts]
        assert (run.state == "escalated", run.task.is_done) == (task.escalated, not task.escalated)
    for type in ("risks", "fmeca", "spares"):
        (task,) = (each for each in tasks if each.type == type)
        rows = [row for each in task.accepted for row in json.loads(each.reply.text)["rows"]]
        assert len(Snapshot(team.program).context.registers[type]) == len(rows)
    assert not texts
