"""Deliverables that code builds: a specialist's compilers, and the orchestrator's synthesis."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from agents.actions import gateway
from agents.actions.acceptance import accept
from agents.actions.deliverables import require_producer, route, stored_report, upstream_findings
from agents.deliverables.compiling import compilers
from agents.deliverables.prose import FM_RULE
from agents.deliverables.synthesis import Cancelled, Contribution, synthesise
from agents.models import Submission
from agents.queries import production
from agents.queries.snapshot import Snapshot
from agents.queries.submissions import open_alarms, result_of, results_of
from documents import rendering
from orprogram.errors import Outdated, Refused
from orprogram.facts.queries import basis_of
from orprogram.facts.values import to_text
from orprogram.formats.reports.model import Report
from orprogram.programs.models import Actor, User
from orprogram.programs.workstreams import Workstream
from orprogram.programs.writing import lock
from orprogram.work.models import Task


@dataclass(frozen=True)
class Built:
    report: Report
    # The submissions whose content it repeats. Their checks are its checks, and their authors its authors.
    sources: Sequence[Submission]
    answers: Mapping[str, object] = field(default_factory=dict)

    @property
    def drafted_by(self) -> str:
        models = {name for each in self.sources for name in each.drafted_by.split(", ") if name}
        return ", ".join(sorted(models))

    @property
    def authors(self) -> list[User | None]:
        return [each.author.person for each in self.sources if each.producer != Submission.Producer.ADOPTED]


def _compile(task: Task, snapshot: Snapshot, answers: Mapping[str, object]) -> Built:
    compiler = compilers()[task.type]
    report = compiler.compile(snapshot.context, answers)
    subject = snapshot.registers[compiler.registers[0]].current
    return Built(report, [subject.submission] if subject else [], compiler.clean(snapshot.context, answers))


def _contribution(
    task: Task, result: Submission, alarms: Mapping[str, list[str]], snapshot: Snapshot
) -> Contribution:
    values = {
        key: value.text
        for key, version in basis_of(task.program, [result.number])[result.number][production.FACT].items()
        if key in snapshot.facts
        and (value := snapshot.facts[key].versions.filter(version=int(version)).first())
    }
    registers = [result.type] if result.register_id else result.basis[production.REGISTER]
    return Contribution(
        workstream=Workstream(task.workstream),
        task_number=task.number,
        title=task.title,
        document_number=result.acceptance.revision.number,
        report=rendering.stored_report(result.content_id) if result.is_report else None,
        fm_table_verified=result.header["fm_table_verified"],
        machine_checked=result.machine_checked,
        facts=values,
        open_alarms=[message for key in registers for message in alarms.get(key, [])],
        warnings=[
            f"{each['field']}: {each['message']}"
            for each in result.findings
            if each["kind"] == "warning" and not each["confidential"]
        ],
        confidential=result.kind.confidential,
        drafted_by=result.drafted_by,
    )


def _cancelled(task: Task) -> list[Cancelled]:
    planned = list(task.upstream.all())
    return [
        Cancelled(Workstream(each.workstream), each.number, each.title)
        for each in [each for each in planned if each.type == Task.CONTRIBUTION] or planned
        if each.status == Task.Status.CANCELLED and each.type
    ]


def _synthesise(task: Task, snapshot: Snapshot, upstream: Sequence[Task]) -> Built:
    program = snapshot.program
    if waiting := [each.number for each in upstream if not each.is_done]:
        raise Refused(
            _("These contributions are not accepted, or are stale: %(tasks)s.")
            % {"tasks": ", ".join(waiting)}
        )
    # Where a contributor is out of scope, it waits for that one's inputs too, and those are not part of it.
    parts = [each for each in upstream if each.type == Task.CONTRIBUTION] or upstream
    results = results_of(program, parts)
    if not results:
        raise Refused(_("%(task)s has no accepted contribution to join.") % {"task": task.number})
    alarms: dict[str, list[str]] = {}
    for alarm in open_alarms(program):
        alarms.setdefault(alarm.register.type, []).append(str(alarm))
    report = synthesise(
        task.title,
        program.name,
        task.gate.code if task.gate else None,
        task.gate.name if task.gate else "",
        [_contribution(each, results[each.number], alarms, snapshot) for each in parts if each.result],
        {key: to_text(value) for key, value in (snapshot.context.facts or {}).items()},
        scope=program.workstreams,
        cancelled=_cancelled(task),
    )
    return Built(report, list(results.values()))


def _checks_of(sources: Sequence[Submission]) -> dict[str, Any]:
    checked = {rule for each in sources for rule in each.header["guardrails_checked"]}
    unchecked = {rule for each in sources for rule in each.unchecked}
    return {"checked": sorted(checked - (unchecked & {FM_RULE})), "unchecked": sorted(unchecked)}


def build_deliverable(task: Task, *, actor: Actor, answers: Mapping[str, object] | None = None) -> Submission:
    """Compile or synthesise the task's deliverable. `answers` are for what no register holds."""
    require_producer(actor, task)
    form = production.form_of(task)
    if form not in ("compiled", "synthesis"):
        raise Refused(_("%(task)s is written by a person, not built by code.") % {"task": task.number})
    before, upstream = Snapshot(task.program), production.live_upstream(task)
    built = (
        _compile(task, before, answers or {}) if form == "compiled" else _synthesise(task, before, upstream)
    )
    basis, stored = production.basis_for(task, before, upstream), stored_report(built.report)

    with transaction.atomic():
        require_producer(actor, lock(task))
        snapshot, upstream = Snapshot(task.program), production.live_upstream(task)
        if not production.same_inputs(task, basis, production.basis_for(task, snapshot, upstream)):
            raise Outdated(_("Its sources changed while it was being built. Try again."))
        last = task.submissions.select_related("standing").first()
        # A task that a reviewer sent back is stale on the same inputs, and only a new attempt clears that.
        standing = ("awaiting_approval",) if task.stale else ("accepted", "awaiting_approval")
        stands = last and last.standing.state in standing
        if (
            last
            and stands
            and last.content == stored["content"]
            and production.same_inputs(task, last.basis, basis)
        ):
            return last
        work = gateway.Work(
            type=task.type,
            task=task,
            producer=Submission.Producer.COMPILER,
            basis=basis,
            drafted_by=built.drafted_by,
            entries={"answers": built.answers},
            findings=list(upstream_findings(upstream)),
            **_checks_of(built.sources),
            **stored,
        )
        builder = Workstream.GOVERNANCE if form == "synthesis" else Workstream(task.workstream)
        author = Actor.specialist(builder, on_behalf_of=actor.person)
        previous, submission = result_of(task), gateway.receive(work, snapshot, actor=author)
        if previous and previous.content_id == submission.content_id:
            # The approval that it has covers this very content.
            accept(submission, actor=Actor.orchestrator())
            return submission
        authors = [*built.authors, actor.person if built.answers else None]
        return route(submission, task, actor=author, authors=authors)
