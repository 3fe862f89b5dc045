"""A run's plan: what a model answers, what code checks of it, and whether it is routine."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _
from pydantic import Field, ValidationError

from agents.drafting.brief import Assumption
from agents.drafting.forms import SCOPE, Form, JsonSchema, Shape, Words
from agents.drafting.protocol import TIME, Outcome, unreadable
from agents.drafting.references import MARKER
from agents.drafting.sourcing import sourced
from agents.registers.findings import Finding
from agents.registers.rules import SCHEMA
from agents.registers.table import identity
from orprogram.llm.types import Reply

EVERYTHING = "all"
SHORTEST, LONGEST, MOST_ENTRIES = 3, 1000, 12


class Assumed(Shape):
    what: Words
    value: Words


class PlanAnswer(Shape):
    intent: Words = Field(description="What you will deliver, and what it is for.")
    scope: list[Words] = Field(description=f'The units that you will cover, or ["{EVERYTHING}"].')
    risks: list[Words] = Field(description="What could make the draft wrong.")
    assumptions: list[Assumed] = Field(description="Each figure that you will have to assume. Else empty.")
    checks: list[Words] = Field(description="How the result will be checked.")


@dataclass(frozen=True)
class Judged:
    outcome: Outcome
    findings: list[Finding] = field(default_factory=list)
    # Where it passed. Its scope is spelt out, in the task's own words and order.
    plan: PlanAnswer | None = None


def narrowed(units: Sequence[str]) -> JsonSchema:
    schema = PlanAnswer.model_json_schema()
    fields = schema["properties"]
    fields["scope"] |= {"items": {"enum": [EVERYTHING, *units]}, "minItems": 1, "maxItems": len(units)}
    for name, least in (("risks", 1), ("assumptions", 0), ("checks", 1)):
        fields[name] |= {"minItems": least, "maxItems": MOST_ENTRIES}
    return schema


def _wording_findings(plan: PlanAnswer) -> Iterator[Finding]:
    message = _("Give from one to %(most)s short sentences here.") % {"most": MOST_ENTRIES}
    for name, texts in (("intent", [plan.intent]), ("risks", plan.risks), ("checks", plan.checks)):
        fit = all(len(each.split()) >= SHORTEST and len(each) <= LONGEST for each in texts)
        if not (fit and 0 < len(texts) <= MOST_ENTRIES):
            yield Finding(SCHEMA, "defect", field=name, message=message)


def _scope_findings(form: Form[Any], named: Sequence[str], scope: Sequence[str]) -> Iterator[Finding]:
    known = {EVERYTHING, *map(identity, form.task_units)}
    for each in [each for each in named if identity(each) not in known][:5]:
        yield Finding(SCOPE, "defect", None, "scope", each[:200], message=_("This is no part of the task."))
    needed = [each.title for each in form.brief.kind.outline if each.required and each.title not in scope]
    if needed or not scope:
        message = _("The plan must cover something, and every section that is required.")
        yield Finding(SCOPE, "defect", None, "scope", "", "; ".join(needed), message)


def judge(form: Form[Any], reply: Reply) -> Judged:
    if reply.ending == "refused":
        return Judged("refused")
    if reply.ending != "done":
        rule = TIME if reply.ending == "overtime" else SCHEMA
        return Judged(reply.ending, [Finding(rule, "defect", message=_("The plan was not finished."))])
    try:
        plan = PlanAnswer.model_validate_json(reply.text)
    except ValidationError as error:
        return Judged("rejected", unreadable(error))
    named = set(map(identity, plan.scope))
    scope = [unit for unit in form.task_units if named & {EVERYTHING, identity(unit)}]
    findings = [*_wording_findings(plan), *_scope_findings(form, plan.scope, scope)]
    for each in plan.assumptions:
        # What a draft may not assume, such as a fact or a cost, a plan may not either.
        findings += sourced(form.brief, f"[[assume:{each.value}|{each.what}]]", "assumptions").findings
    if any(each.kind == "defect" for each in findings):
        return Judged("rejected", findings)
    return Judged("passed", findings, plan.model_copy(update={"scope": scope}))


def why_not_routine(form: Form[Any], plan: PlanAnswer, *, was_queued: bool) -> list[str]:
    """`was_queued`: once a person has been asked, a milder plan is no way past them."""
    reasons = {
        _("The work is safety-critical."): form.brief.kind.safety_critical,
        _("It leaves out a part of the task."): plan.scope != form.task_units,
        _("It rests on assumptions."): bool(plan.assumptions),
        _("An earlier plan of this run went to a person."): was_queued,
    }
    return [reason for reason, holds in reasons.items() if holds]


def _assumed_in(text: str) -> Iterator[Assumption]:
    for marker in MARKER.findall(text):
        kind, _colon, body = marker.partition(":")
        if identity(kind) in ("assume", "share"):
            value, _bar, what = (body.partition("|")[2] if identity(kind) == "share" else body).partition("|")
            yield Assumption(" ".join(what.split()), " ".join(value.split()))


def _key(assumption: Assumption) -> tuple[str, ...]:
    return tuple(" ".join(identity(part).rstrip(".").split()) for part in assumption)


def unstated(form: Form[Any], answers: Iterable[Any]) -> list[Assumption]:
    """What the draft assumes and its plan did not say. Code reads that from the text itself."""
    stated = set(map(_key, form.brief.plan.assumptions)) if form.brief.plan else set()
    texts = (section.text for answer in answers for section in getattr(answer, "sections", ()))
    found = {_key(each): each for text in texts for each in _assumed_in(text)}
    return [each for key, each in found.items() if key not in stated]
