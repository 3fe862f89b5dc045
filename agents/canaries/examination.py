"""Chooses a specialist's canary questions, and marks its answers against the rows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Any, ClassVar

from agents.canaries.answers import Answers, narrowed, read_answers
from agents.canaries.figures import Figure, questions_on
from agents.canaries.parts import Standard, Verdict
from agents.canaries.prompt import wording, write_prompt
from agents.canaries.questions import Evidence, Question
from agents.canaries.scores import Score
from agents.registers.catalogue import register_type
from agents.registers.context import Context
from agents.registers.table import as_text, identity
from agents.specialists.asset_management import canaries as asset_management
from agents.specialists.contracts_compliance import canaries as contracts_compliance
from agents.specialists.execution import canaries as execution
from agents.specialists.hse import canaries as hse
from agents.specialists.operations import canaries as operations
from orprogram.programs.workstreams import Workstream

__all__ = ["Examination", "Figure", "Marked", "Marking", "examine"]

MOST_QUESTIONS = 3
_LONGEST_RECORD = 2000
_SPECIALISTS = (operations, asset_management, hse, contracts_compliance, execution)


@dataclass(frozen=True)
class Marked:
    """One question as it was put. `given` and `expected` have a line of "field: values" for each field."""

    question: str
    given: str
    expected: str
    right: bool
    fundamental: bool


@dataclass(frozen=True)
class Marking:
    score: Score
    answers: list[Marked]


@dataclass(frozen=True)
class Examination:
    schema: ClassVar[type[Answers]] = Answers

    questions: tuple[Question, ...]
    today: date
    tolerance: Decimal

    @cached_property
    def prompt(self) -> str:
        return write_prompt(self.questions, self.today)

    @property
    def narrowed(self) -> dict[str, Any]:
        return narrowed([part for question in self.questions for part in question.parts])

    @property
    def confidential(self) -> bool:
        """Whether it shows a register's confidential column, so that its marking may reveal one."""
        return any(each.confidential for question in self.questions for each in question.exhibits)

    def mark(self, text: str) -> Marking:
        given = read_answers(text)
        cells = {
            identity(as_text(cell))
            for question in self.questions
            for exhibit in question.exhibits
            for column in exhibit.columns.values()
            for cell in column
        }
        answers = [_mark(question, given, Standard(self.tolerance, cells)) for question in self.questions]
        return Marking(_score(answers), answers)


def examine(
    workstream: Workstream,
    context: Context,
    *,
    subject: str = "",
    figures: Sequence[Figure] = (),
    turn: int = 0,
    confidential: bool = False,
) -> Examination | None:
    """Questions on the deliverable (the register `subject`, or prose with these `figures`) come first."""
    evidence = Evidence(context, confidential)
    first, others = questions_on(figures, turn), list[Question]()
    for register, setter in (each for specialist in _SPECIALISTS for each in specialist.QUESTIONS):
        if register != subject and workstream not in register_type(register).keepers:
            continue
        if (rows := evidence.rows(register)) and (question := setter(rows, evidence)):
            (first if register == subject else others).append(question)
    chosen = _rotated(first, turn, MOST_QUESTIONS)
    chosen += _rotated(others, turn, MOST_QUESTIONS - len(chosen))
    return Examination(tuple(chosen), context.today, context.policy.canary_tolerance) if chosen else None


def _rotated(questions: list[Question], turn: int, room: int) -> list[Question]:
    if len(questions) <= room:
        return questions
    return [questions[(turn * room + step) % len(questions)] for step in range(room)]


def _mark(question: Question, answers: dict[str, list[str]], standard: Standard) -> Marked:
    given = [(part, answers.get(identity(part.field))) for part in question.parts]
    verdict = max(Verdict.WRONG if values is None else part.judge(values, standard) for part, values in given)
    return Marked(
        question=wording(question),
        given=_record((part.field, values) for part, values in given if values is not None),
        expected=_record((part.field, part.expected) for part in question.parts),
        right=verdict is Verdict.RIGHT,
        fundamental=verdict is Verdict.FUNDAMENTAL,
    )


def _record(fields: Iterable[tuple[str, list[str]]]) -> str:
    lines = (f"{field}: {'; '.join(values) or '–'}"[:_LONGEST_RECORD] for field, values in fields)
    # A model can write characters, such as NUL, that a database refuses.
    return "\n".join("".join(each if each.isprintable() else " " for each in line) for line in lines)


def _score(answers: Sequence[Marked]) -> Score:
    if any(each.fundamental for each in answers):
        return Score.FABRICATION_DETECTED
    wrong = sum(not each.right for each in answers)
    if wrong > 1:
        return Score.SIGNIFICANT_DISCREPANCY
    return Score.PARTIAL_MATCH if wrong else Score.FULL_MATCH
