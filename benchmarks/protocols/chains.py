"""Playing a chain: the worker's steps without their records, and a person who approves whatever passes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from agents.drafting import prompts
from agents.drafting.brief import ApprovedPlan, Text
from agents.drafting.catalogue import form_for
from agents.drafting.forms import Form
from agents.drafting.prose_form import ProseForm
from agents.drafting.protocol import Progress
from agents.drafting.row_form import RowForm
from agents.registers.checking import check_table
from agents.registers.findings import Finding
from benchmarks.protocols.author import Author, Output
from benchmarks.protocols.plant import STEPS, Plant
from orprogram.formats.texts import report_text

ENHANCED_SHARE = 0.1
# The author reads no prompt, so building them for every chain would only cost time.
PROMPTED_EVERY = 20


@dataclass(frozen=True)
class Attempt:
    piece: str
    stage: int
    output: Output
    outcome: str
    findings: Sequence[Finding] = ()
    # Whether a part that has already passed holds a defect. Some drops show only when the last part is in.
    follows_a_defect: bool = False


@dataclass
class Task:
    type: str
    enhanced: bool
    plausible: str
    attempts: list[Attempt] = field(default_factory=list)
    escalated: bool = False
    # What the gateway found in the whole, once every piece had passed.
    findings: Sequence[Finding] = ()

    @property
    def passed(self) -> list[Output]:
        return list({each.piece: each.output for each in self.attempts if each.outcome == "passed"}.values())

    @property
    def accepted(self) -> list[Output]:
        return [] if self.escalated else self.passed


def _draft(task: Task, form: Form[Any], author: Author, *, prompted: bool) -> list[Any]:
    progress = Progress.plan(form)
    while progress.current or not progress.recheck(form):
        piece = progress.current
        assert piece is not None
        if prompted:
            prompts.request_for(form, progress)
        label, stage, output = piece.label, piece.stage, author.write(piece)
        step = progress.take(form, output.reply)
        follows_a_defect = any(each.defect for each in task.passed)
        task.attempts.append(Attempt(label, stage, output, step.outcome, step.findings, follows_a_defect))
        if step.impasse:
            task.escalated = True
            break
        if step.outcome != "passed" and output.plausible and not output.defect:
            author.withdraw_plausible_error()
        # The worker stores it between two attempts.
        progress = Progress.model_validate(progress.model_dump(mode="json"))
    return progress.answers(form)


def _hand_in(plant: Plant, form: Form[Any], answers: Sequence[Any]) -> list[Finding]:
    """The gateway's findings. The work becomes what the next step is given."""
    kind = form.brief.kind
    if isinstance(form, RowForm):
        plant.registers[kind.key] = table = form.assemble(answers, "simulated")
        return check_table(table, form.brief.context).findings
    assert isinstance(form, ProseForm)
    drafted = form.assemble(answers)
    plant.upstream = [Text(f"ACCEPTED-{kind.key}", kind.title, report_text(drafted.report).text)]
    return drafted.findings


def _under_a_plan(form: Form[Any]) -> Form[Any]:
    """For the whole task. It has no criteria, since the author plants no defect in its evidence."""
    return form_for(replace(form.brief, plan=ApprovedPlan(form.brief.task.title, form.task_units)))


def play(seed: int, number: int, rate: float, *, protocols: bool = True) -> Iterator[Task]:
    random = Random(f"{seed}:{number}")
    plant = Plant(enhanced=random.random() < ENHANCED_SHARE and protocols)
    for type in map(random.choice, STEPS):
        form = _under_a_plan(form_for(plant.brief(type)))
        author = Author(form, f"{seed}:{number}:{type}", rate)
        task = Task(type, plant.enhanced, author.plausible)
        if protocols:
            answers = _draft(task, form, author, prompted=number % PROMPTED_EVERY == 0)
            if not task.escalated:
                task.findings = _hand_in(plant, form, answers)
                task.escalated = any(each.kind == "defect" for each in task.findings)
        else:
            pieces = Progress.plan(form).pieces
            task.attempts = [Attempt(each.label, each.stage, author.write(each), "passed") for each in pieces]
        # A person takes an escalated task over. Unchecked work may not even be readable, so the next step is
        # given its sound twin, and a defect counts only where it was planted.
        if (task.escalated or not protocols) and type not in STEPS[-1]:
            _hand_in(plant, form, [author.sound_answer()])
        yield task
