"""Protocol 2: a second attempt, then a split, then a person. It keeps no state but `Progress`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import groupby, pairwise
from typing import Any, Literal

from django.utils.translation import gettext as _
from pydantic import BaseModel, ValidationError

from agents.drafting import evidence
from agents.drafting.filler import loop_finding
from agents.drafting.forms import Debt, Form
from agents.drafting.stops import Stop, stop_in
from agents.registers.findings import Finding
from agents.registers.rules import SCHEMA
from agents.registers.table import identity
from orprogram.llm.loops import is_looping
from orprogram.llm.types import Reply
from orprogram.programs.policy import Policy

TIME = "TIME"
MOST_FINDINGS = 40

Outcome = Literal[
    "passed", "rejected", "overtime", "truncated", "refused", "asked", "stuck", "disagreed", "partial"
]
Impasse = Literal["", "defects", "too_large", "refused"]


class Stage(IntEnum):
    FIRST = 1
    SECOND = 2
    SPLIT = 3


class Piece(BaseModel):
    """A batch, such as 2, or a part of one, such as 2.1."""

    label: str
    scope: list[str]
    focus: str = ""
    stage: Stage = Stage.FIRST
    # The time limit that it draws on. The parts of a split share one.
    allowance: str
    done: bool = False
    # The last answer that could be read, and what was found in the last attempt.
    answer: dict[str, Any] | None = None
    findings: list[Finding] = []
    debts: list[Debt] = []


@dataclass(frozen=True)
class Step:
    outcome: Outcome
    findings: list[Finding] = field(default_factory=list)
    questions: list[str] = field(default_factory=list)
    # Why a person must now take it up.
    impasse: Impasse = ""
    stop: Stop | None = None


def _parts(scope: Sequence[str], count: int) -> list[list[str]]:
    edges = [len(scope) * number // count for number in range(count + 1)]
    return [list(scope[start:end]) for start, end in pairwise(edges) if end > start]


def _share(debts: Sequence[Debt], parts: Sequence[Piece]) -> None:
    """The last part that could hold a debt answers for it, with the others' work counted in."""
    for debt in debts if parts else ():
        holders = [part for part in parts if identity(debt.item.unit) in map(identity, part.scope)]
        (holders or parts)[-1].debts.append(debt)


def unreadable(error: ValidationError) -> list[Finding]:
    message = _("The answer does not fit the schema: %(why)s")
    return [
        Finding(
            SCHEMA,
            "defect",
            field=".".join(map(str, each["loc"]))[:80] or None,
            message=message % {"why": each["msg"]},
        )
        for each in error.errors()[:5]
    ]


class Progress(BaseModel):
    pieces: list[Piece] = []
    seconds_spent: dict[str, float] = {}
    # It was drafted under a plan that no longer holds.
    outdated: bool = False

    @classmethod
    def plan(cls, form: Form[Any]) -> "Progress":
        batches = [scope for batch in form.batches() if (scope := list(filter(form.is_planned, batch)))]
        if form.brief.self_audit and len(batches) == 1:
            # Enhanced monitoring wants a checkpoint at halfway.
            batches = _parts(batches[0], 2)
        numbered = ((str(number), scope) for number, scope in enumerate(batches, 1))
        return cls(pieces=[Piece(label=label, scope=scope, allowance=label) for label, scope in numbered])

    def start_from(self, form: Form[Any], answers: Sequence[Any]) -> None:
        for piece in self.pieces:
            piece.answer = form.within(form.joined(answers), piece.scope).model_dump()

    @property
    def current(self) -> Piece | None:
        return next((piece for piece in self.pieces if not piece.done), None)

    @property
    def percent(self) -> int:
        units = {unit for piece in self.pieces for unit in piece.scope}
        waiting = {unit for piece in self.pieces if not piece.done for unit in piece.scope}
        return 100 * len(units - waiting) // len(units) if units else 0

    @property
    def is_halfway(self) -> bool:
        """Half or more of the pieces have passed, and some are still to come."""
        return len(self.pieces) <= 2 * sum(piece.done for piece in self.pieces) < 2 * len(self.pieces)

    def answers(self, form: Form[Any], *, unfinished_too: bool = False) -> list[Any]:
        wanted = (piece for piece in self.pieces if piece.answer and (piece.done or unfinished_too))
        return [form.schema.model_validate(piece.answer) for piece in wanted]

    def seconds_left(self, piece: Piece, policy: Policy) -> float:
        minutes = policy.split_minutes if piece.stage == Stage.SPLIT else policy.attempt_minutes
        return max(minutes * 60 - self.seconds_spent.get(f"{piece.allowance}:{piece.stage}", 0), 1)

    def _split(self, form: Form[Any], piece: Piece, stage: Stage) -> bool:
        if len(piece.scope) > 1:
            scopes = [(scope, "") for scope in _parts(piece.scope, 3 if len(piece.scope) > 4 else 2)]
        elif not piece.focus:
            scopes = [(piece.scope, facet) for facet in form.facets]
        else:
            return False
        earlier, parts = piece.answer and form.schema.model_validate(piece.answer), []
        for number, (scope, focus) in enumerate(scopes, 1):
            label = f"{piece.label}.{number}"
            allowance = piece.allowance if stage == Stage.SPLIT else label
            part = Piece(label=label, scope=scope, focus=focus, stage=stage, allowance=allowance)
            if earlier:
                own = form.within(earlier, scope)
                part.answer, part.findings = own.model_dump(), form.check(own, scope)[:MOST_FINDINGS]
            parts.append(part)
        _share(piece.debts, parts)
        place = self.pieces.index(piece)
        self.pieces[place : place + 1] = parts
        return True

    def _fail(self, form: Form[Any], piece: Piece, outcome: Outcome, findings: list[Finding]) -> Step:
        piece.findings = sorted(findings, key=lambda each: each.kind != "defect")[:MOST_FINDINGS]
        if piece.stage == Stage.FIRST:
            piece.stage = Stage.SECOND
        elif piece.stage == Stage.SPLIT or not self._split(form, piece, Stage.SPLIT):
            return Step(outcome, findings, impasse="defects")
        return Step(outcome, findings)

    def _note_debts(self, form: Form[Any], piece: Piece, answer: Any, findings: list[Finding]) -> None:
        known = {debt.item for debt in piece.debts}
        if owed := form.owed(answer, piece.scope, findings):
            held = form.held([answer])
            piece.debts += [
                Debt(item=item, count=held[item], was=was, piece=piece.label)
                for item, was in owed.items()
                if item not in known
            ]

    def _unpaid(self, form: Form[Any], piece: Piece, answer: Any) -> Iterator[Finding]:
        for origin, debts in groupby(piece.debts, lambda debt: debt.piece):
            parts = (each for each in self.pieces if not origin or each.label.startswith(f"{origin}."))
            passed = [form.schema.model_validate(each.answer) for each in parts if each.done]
            yield from form.debt_findings(list(debts), [*passed, answer])

    def evidence_due(self, form: Form[Any], piece: Piece, left_out: Sequence[str] = ()) -> list[int]:
        if not form.brief.criteria:
            return []
        ahead = [unit for each in self.pieces if not each.done and each is not piece for unit in each.scope]
        return evidence.due(form, self.answers(form), [*ahead, *left_out])

    def _divided(self, piece: Piece, left_out: Sequence[str]) -> list[Piece]:
        """What was done, and what was not. Each answers for its own debts, so none is shed that way."""
        scopes = ([unit for unit in piece.scope if unit not in left_out], list(left_out))
        parts = [
            piece.model_copy(update={"label": f"{piece.label}.{number}", "scope": scope, "debts": []})
            for number, scope in enumerate(scopes, 1)
        ]
        _share(piece.debts, parts)
        return parts

    def _judge(self, form: Form[Any], piece: Piece, text: str) -> Step:
        try:
            answer = form.schema.model_validate_json(text)
        except ValidationError as error:
            return self._fail(form, piece, "rejected", unreadable(error))
        stop = stop_in(form.brief, answer, piece.scope)
        left_out = stop.left_out if stop and not stop.defects else []
        parts = self._divided(piece, left_out) if left_out else [piece]
        findings = form.check(answer, parts[0].scope)
        if not left_out and (stop or (answer.questions and form.brief.may_ask)):
            alarms = [each for each in findings if each.kind == "alarm"]
            self._note_debts(form, piece, answer, alarms)
            if stop is None:
                return Step("asked", alarms, answer.questions)
            if stop.defects:
                return self._fail(form, piece, "rejected", [*stop.defects, *alarms])
            return Step(stop.kind, alarms, stop=stop)
        findings += self._unpaid(form, parts[0], answer)
        findings += evidence.evidence_findings(form, answer, self.evidence_due(form, piece, left_out))
        if form.brief.self_audit:
            findings += form.audit_findings(answer)
        piece.answer = answer.model_dump()
        if any(each.kind == "defect" for each in findings):
            self._note_debts(form, piece, answer, findings)
            return self._fail(form, piece, "rejected", findings)
        if left_out:
            done, rest = parts
            done.answer, done.done, done.findings, rest.answer, rest.findings = (
                piece.answer,
                True,
                [],
                None,
                [],
            )
            place = self.pieces.index(piece)
            self.pieces[place : place + 1] = parts
            return Step("partial", findings, stop=stop)
        piece.done, piece.findings = True, []
        return Step("passed", findings)

    def take(self, form: Form[Any], reply: Reply, seconds: float = 0) -> Step:
        """Judge the reply to the current piece, and move on. A fault of the service never gets here."""
        piece = self.current
        assert piece is not None
        if reply.ending == "refused":
            return Step("refused", impasse="refused")
        if reply.ending == "truncated" and not is_looping(reply.text):
            return Step("truncated", impasse="" if self._split(form, piece, piece.stage) else "too_large")
        account = f"{piece.allowance}:{piece.stage}"
        self.seconds_spent[account] = self.seconds_spent.get(account, 0) + seconds
        if reply.ending == "overtime":
            late = Finding(TIME, "defect", message=_("The attempt ran past its time limit."))
            return self._fail(form, piece, "overtime", [late, *piece.findings])
        if reply.ending == "truncated":
            earlier = (each for each in piece.findings if each != loop_finding())
            return self._fail(form, piece, "rejected", [loop_finding(), *earlier])
        return self._judge(form, piece, reply.text)

    def recheck(self, form: Form[Any]) -> bool:
        """Sources may have moved since a piece passed. Reopen any that no longer would; say if all stand."""
        for piece in self.pieces:
            answer = form.schema.model_validate(piece.answer)
            findings = form.check(answer, piece.scope)
            if any(each.kind == "defect" for each in findings):
                piece.done, piece.findings, piece.debts = False, findings[:MOST_FINDINGS], []
                piece.stage, piece.allowance = Stage.SECOND, f"{piece.allowance}+"
                self._note_debts(form, piece, answer, findings)
        return self.current is None

    def start_over(self, *, everything: bool = False) -> None:
        """With a person's guidance, what is unfinished gets all its attempts again. Alarms stay owed."""
        for piece in self.pieces:
            if everything or not piece.done:
                piece.done, piece.stage = False, Stage.FIRST
                piece.allowance = f"{piece.label}+{len(self.seconds_spent)}"
                piece.debts = [debt for debt in piece.debts if debt.item.alarm]

    def planned_again(self, form: Form[Any]) -> "Progress":
        """After a fabrication nothing is kept but the alarms, which the new draft must raise too."""
        fresh, answers = Progress.plan(form), self.answers(form)
        items = (item for each in answers for item in form.items(each).elements())
        alarms = Counter(item for item in items if item.alarm and item.name)
        _share([Debt(item=item, count=count) for item, count in alarms.items()], fresh.pieces)
        # Those of attempts that were rejected are in no finished answer.
        owed = (debt for piece in self.pieces if not piece.done for debt in piece.debts if debt.item.alarm)
        _share([debt.model_copy(update={"piece": ""}) for debt in owed], fresh.pieces)
        return fresh
