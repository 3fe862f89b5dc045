"""The specification's Lithium program, from `start` to the G2 package, drafted through the real SDK."""

from collections import Counter
from datetime import UTC, datetime

import pytest
import time_machine
import yaml
from pypdf import PdfReader

from agents.actions.compiling import build_deliverable
from agents.actions.pauses import resume_drafting
from agents.actions.runs import answer_question, retry_run
from governance.actions.decisions import decide_gate
from governance.queries.gates import evaluate
from orprogram.facts.actions import propose_change
from orprogram.programs.actions.members import add_member
from orprogram.programs.models import Actor, Program
from tests.agents.drafting.support import pump
from tests.cast import ROLES, Days, Team, as_upload, run_jobs, user_named
from tests.documents.support import added, text_file
from tests.paths import SAMPLES
from tests.shell import data
from tests.standin import actions, author

JUNE_2025 = datetime(2025, 6, 2, 13, tzinfo=UTC)
FACTS = {
    "workforce.total_fte": 120,
    "workforce.crews": 4,
    "workforce.shift_pattern": "7x7",
    "financials.or_budget": 9_000_000,
    "design.capacity": "20,000 t a year",
    "design.product": "Lithium carbonate",
}
LAW = "The operator shall hold a permit for every store of corrosive reagents before first use."
PERMIT = {"authority": "Mine authority", "expected_approval": "2026-03-02", "status": "not_applied"}
PERMIT |= {"application_date": "", "conditions": "", "expiry": ""}
REGISTERS = {
    "locations": ("assets", [{"code": "LI", "parent": ""}, {"code": "LI-300", "parent": "LI"}]),
    "equipment": (
        "assets",
        [{"tag": pump(n), "location": "LI-300", "criticality": "A"} for n in range(1, 8)],
    ),
    "permits": ("hse", [PERMIT | {"permit_name": "Acid store", "category": "safety", "owner_agent": "HSE"}]),
}


class Lithium(Team):
    """The program that `start` made, and the person who gives what no model may."""

    def __init__(self):
        self.program = Program.objects.get()
        for name, (role, workstreams) in ROLES.items():
            add_member(
                self.program, user_named(name), actor=Actor.operator(), role=role, workstreams=workstreams
            )
        self.unsent = dict(REGISTERS)

    def attend(self):
        program = self.program
        if program.pauses.filter(ended_at=None).exists():
            resume_drafting(program, actor=self.manager)
        for run in program.runs.filter(state="escalated"):
            retry_run(run, actor=self.manager, guidance="This is ordinary planning for a lawful plant.")
        for run in program.runs.filter(state="waiting", awaits_regulations=False):
            answer_question(run, actor=self.manager, text="Nobody has been hired yet.")
        if program.runs.filter(awaits_regulations=True).exists():
            added(self, "Reagent rules", "hse", workstream="hse", type_code="LAW", upload=text_file(LAW))
        for task in program.tasks.filter(status="in_progress", type__in=self.unsent):
            lead, rows = self.unsent.pop(task.type)
            assert self.submit(task.type, as_upload(rows), lead).verdict == "passed"
        for task in program.tasks.filter(status="in_progress", type="fmeca_summary"):
            build_deliverable(task, actor=self.assets, answers={"sap_catalog_profiles_created": 0})
        run_jobs()
        self.approve_deliverables()

    def work_until_passed(self, code, days):
        for _day in range(25):
            review = evaluate(self.gate(code))
            if review.recommendation == "pass" and review.readiness == 100:
                decide_gate(
                    self.gate(code), actor=self.director, outcome="pass", evidence_hash=review.evidence_hash
                )
                return
            self.attend()
            days.pass_by(1)
        pytest.fail(f"{code} was not reached: {list(self.program.runs.values_list('task__key', 'state'))}")


@pytest.mark.slow
def test_the_lithium_program_runs_from_start_to_its_g2_package(db, standin, settings, tmp_path):
    config = yaml.safe_load((SAMPLES / "lithium-plant.yaml").read_text())
    config["project"]["settings"] = {"model_provider": "anthropic", "model_name": standin.model}
    (tmp_path / "lithium.yaml").write_text(yaml.safe_dump(config))
    asks = author.changed(lambda answer: answer.update(missing_records=["Who has been hired?"]))
    standin.author, settings.MODEL_SILENCE_SECONDS = author.sound, 3
    standin.script(
        *(actions.WrongKey(), actions.WrongModel(), actions.RateLimit(retry_after=30), actions.Overload()),
        *(actions.CutStream(), actions.MidStreamError(), actions.Silence(), actions.Refuse()),
        *(actions.Truncate(), actions.UseTool("list_deliverables"), asks, "Not JSON."),
    )

    with time_machine.travel(JUNE_2025, tick=False) as traveller:
        data(f"start --config {tmp_path / 'lithium.yaml'}")
        team, days = Lithium(), Days(traveller)
        change = propose_change(team.program, actor=team.operations, values=FACTS, reason="From the study.")
        team.approve(change.approval, "manager")
        for gate in team.program.gates.filter(code__lte="G2"):
            team.work_until_passed(gate.code, days)
        review = data(f"gate-review --gate G2 --out {tmp_path / 'g2.pdf'}")

    assert (review["recommendation"], review["readiness"]) == ("pass", 100)
    package = " ".join(" ".join(page.extract_text() for page in PdfReader(tmp_path / "g2.pdf").pages).split())
    assert f"Drafted by {standin.model}" in package
    assert f"Includes work drafted by {standin.model}" in package

    attempts = team.program.attempts
    seen = Counter(attempts.filter(purpose="draft").values_list("outcome", flat=True))
    assert seen.keys() == {"passed", "fault", "refused", "truncated", "asked", "rejected"}
    assert (seen["fault"], team.program.pauses.count()) == (7, 2)
    assert set(attempts.values_list("workstream", flat=True)) == set(team.program.workstreams)
    assert set(team.program.canaries.values_list("score", flat=True)) == {"full_match"}

    by_people = team.program.submissions.filter(producer="person").values_list("type", flat=True)
    assert sorted(by_people) == sorted(REGISTERS)
    drafted = team.program.submissions.filter(producer="model", standing__state="accepted")
    assert {"risks", "fmeca", "hse_plan", "contribution"} <= {each.type for each in drafted}
    assert {each.standing.approval.state for each in drafted if each.standing.approval} == {"approved"}
    on_trust = [each for each in drafted if each.standing.approval is None]
    assert on_trust
    assert not any(each.kind.safety_critical or each.task.gate_deliverable for each in on_trust)
    assert data("verify")["intact"]
