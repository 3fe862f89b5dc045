"""Handing in drafted work. It meets the same gateway as a person's, and then a peer's review."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext as _

from agents.actions import gateway
from agents.actions.deliverables import route, stored_report, upstream_findings
from agents.actions.registers import RegisterFile, hand_in
from agents.deliverables.prose import FM_RULE
from agents.drafting.forms import Form
from agents.drafting.prose_form import DraftedProse, ProseForm
from agents.drafting.row_form import RowForm
from agents.drafting.sourcing import RECORD
from agents.models import Run, Submission
from agents.queries import production
from agents.queries.drafting import drafting_models
from agents.queries.snapshot import Snapshot
from agents.registers import editing
from agents.registers.findings import Finding
from agents.registers.reading import Reading
from agents.registers.rules import FACT
from documents.uploads import Upload
from orprogram.programs.models import Actor, User
from orprogram.work.models import Task


@dataclass(frozen=True)
class Prepared:
    """Assembled and stored, before any transaction."""

    form: Form[Any]
    answers: Sequence[Any]
    prose: DraftedProse | None = None
    report: dict[str, Any] | None = None
    rows: RegisterFile | None = None
    warnings: Sequence[Finding] = ()


def drafted_workbook(run: Run, form: RowForm, answers: Sequence[Any]) -> tuple[Reading, Upload]:
    table = form.assemble(answers, drafting_models(run))
    notes = [
        _("%(count)s rows were drafted in %(run)s. The others are as they were.")
        % {"count": len(table) - len(form.base), "run": run.number}
    ]
    if form.brief.self_audit and (audited := [each for each in answers if each.self_audit]):
        line = _("Self-audit, %(name)s: stated as %(stated)s, counted as %(counted)s.")
        audits = form.audits(audited).items()
        notes += [
            line % {"name": name, "stated": stated, "counted": counted} for name, (stated, counted) in audits
        ]
    notes += [
        _("The specialist lacked: %(record)s") % {"record": each} for one in answers for each in one.questions
    ]
    return Reading(table, notes), Upload(f"{table.type}.xlsx", editing.as_workbook(form.register, table))


def _let_through(form: RowForm, answers: Sequence[Any]) -> list[Finding]:
    """The gateway does not run the contract's rules. A batch's row numbers mean nothing in the register."""
    checked = (each for one in answers for each in form.check(one, list(form.units)))
    return list(dict.fromkeys(replace(each, row=None) for each in form.brief.contract.let_through(checked)))


def prepare(run: Run, form: Form[Any], answers: Sequence[Any]) -> Prepared:
    if isinstance(form, RowForm):
        rows = RegisterFile.store(*drafted_workbook(run, form, answers))
        return Prepared(form, answers, rows=rows, warnings=_let_through(form, answers))
    assert isinstance(form, ProseForm)
    drafted = form.assemble(answers)
    return Prepared(form, answers, prose=drafted, report=stored_report(drafted.report))


def _changes_meanwhile(task: Task, snapshot: Snapshot, used: Container[str]) -> Iterator[Finding]:
    message = _(
        "%(fact)s changed from %(old)s to %(new)s after this task was assigned. "
        "The draft prints the new value. Check that its reasoning follows."
    )
    for key, then in production.changed_since_release(task, snapshot).items():
        if key in used:
            fact = snapshot.facts[key]
            text = message % {"fact": fact.label, "old": then, "new": fact.shown}
            yield Finding(FACT, "warning", field=key, message=text, confidential=fact.confidential)


def _hand_in_prose(
    run: Run, prepared: Prepared, snapshot: Snapshot, author: Actor, editors: Sequence[User]
) -> Submission:
    task, drafted, brief = run.task, prepared.prose, prepared.form.brief
    assert drafted is not None
    assert prepared.report is not None
    upstream = production.live_upstream(task)
    quoted = filter(None, map(brief.text, drafted.keys("quotation")))
    basis = snapshot.basis(
        facts=[*production.facts_of(task), *drafted.keys("fact")],
        registers=drafted.keys("register"),
        deliverables=upstream,
    )
    basis[production.DOCUMENT] = {each.reference: each.version for each in quoted if each.version}
    lacked = _("The specialist lacked this record, and could ask no more questions.")
    work = gateway.Work(
        type=task.type,
        task=task,
        producer=Submission.Producer.MODEL,
        drafted_by=drafting_models(run),
        skills=[each.stamp for each in brief.guidance],
        basis=basis,
        entries={"run": run.number, "edited_by": [str(each) for each in editors]},
        findings=[
            *drafted.findings,
            *(
                Finding(RECORD, "warning", found=each, message=lacked)
                for one in prepared.answers
                for each in one.questions
            ),
            *upstream_findings(upstream),
            *_changes_meanwhile(task, snapshot, basis[production.FACT]),
        ],
        checked=[FM_RULE] if drafted.failure_modes else [],
        notes=[_("Every figure has a source or is a listed assumption. Its reasoning was not checked.")],
        **prepared.report,
    )
    return route(gateway.receive(work, snapshot, actor=author), task, actor=author, authors=editors)


def hand_in_draft(
    run: Run, prepared: Prepared, snapshot: Snapshot, *, author: Actor, editors: Sequence[User] = ()
) -> Submission:
    """Within an action."""
    if prepared.rows is None:
        return _hand_in_prose(run, prepared, snapshot, author, editors)
    register = snapshot.registers[run.task.type]
    skills = [each.stamp for each in prepared.form.brief.guidance]
    return hand_in(
        register,
        prepared.rows,
        author,
        producer=Submission.Producer.MODEL,
        skills=skills,
        warnings=prepared.warnings,
    )
