"""Deliverables and registers in the terms of lineage, and lineage in those of document control."""

from collections.abc import Collection, Iterator, Mapping

from django.db.models import Q
from django.utils.translation import gettext as _

from agents.deliverables.types import deliverable_type
from agents.models import RegisterVersion, Standing, Submission
from agents.queries.production import DELIVERABLE, DOCUMENT, FACT, REGISTER
from documents.models import Document
from documents.queries.affected import Proposal
from orprogram.facts.lineage.graph import Ref
from orprogram.facts.lineage.reading import Lineage
from orprogram.facts.lineage.suppliers import Mending, Product, Source, Supplier, Version
from orprogram.programs.models import Program
from orprogram.work.models import Approval, Task


def _finished(program: Program) -> list[Task]:
    return list(program.tasks.exclude(result="").select_related("gate", "assignee").defer("input_package"))


class Deliverables(Supplier):
    def products(self, program: Program) -> Iterator[Product]:
        tasks: dict[str, list[Task]] = {}
        for task in _finished(program):
            tasks.setdefault(task.result, []).append(task)
        registers = {each.accepted_id: each for each in program.registers.exclude(accepted=None)}
        results = program.submissions.filter(Q(number__in=list(tasks)) | Q(pk__in=list(registers)))
        fields = ("pk", "number", "type", "producer", "author__user")
        issued = ("acceptance__revision__number", "acceptance__revision__document__number")
        rows = {row[1]: row for row in results.values_list(*fields, *issued)}
        # In the order of the plan, which is that of rework where nothing else decides.
        for number in dict.fromkeys([*tasks, *rows]):
            pk, _number, type, producer, author, revision, document = rows[number]
            own, register, kind = tasks.get(number, []), registers.get(pk), deliverable_type(type)
            refs = [(DOCUMENT, document), *((DELIVERABLE, task.number) for task in own)]
            built = producer == Submission.Producer.COMPILER
            keepers = [each.agent for each in register.kind.keepers] if register else []
            yield Product(
                result=number,
                title=own[-1].title if own else str(register),
                type=type,
                url=(own[-1] if own else registers[pk]).get_absolute_url(),
                document=revision,
                refs=(*refs, (REGISTER, type)) if register else tuple(refs),
                tasks=tuple(own),
                addresses=tuple(own[-1].addresses if own else keepers),
                mending=Mending.REGISTER if register else Mending.REBUILD if built else Mending.PERSON,
                author_id=author,
                safety_critical=kind.safety_critical,
                confidential=kind.confidential,
            )

    def sources(self, program: Program, keys: Mapping[str, Collection[str]]) -> Iterator[Source]:
        if keys.get(REGISTER):
            yield from self._registers(program)
        if keys.get(DELIVERABLE):
            yield from self._deliverables(program)

    def _registers(self, program: Program) -> Iterator[Source]:
        versions: dict[int, dict[str, Version]] = {}
        rows = RegisterVersion.objects.filter(register__program=program).order_by("number")
        for register_id, number, content, revision in rows.values_list(
            "register", "number", "rows", "submission__acceptance__revision__number"
        ):
            versions.setdefault(register_id, {})[str(number)] = Version(revision, content)
        for register in program.registers.exclude(current=None):
            yield Source(
                kind=REGISTER,
                key=register.type,
                title=str(deliverable_type(register.type).title),
                url=register.get_absolute_url(),
                version=[*versions[register.pk]][-1],
                versions=versions[register.pk],
            )

    def _deliverables(self, program: Program) -> Iterator[Source]:
        rows = program.submissions.filter(acceptance__isnull=False)
        versions = {
            number: Version(revision, content)
            for number, revision, content in rows.values_list(
                "number", "acceptance__revision__number", "content"
            )
        }
        for task in program.tasks.exclude(result="").only("program", "number", "title", "type", "result"):
            kind = deliverable_type(task.type)
            yield Source(
                kind=DELIVERABLE,
                key=task.number,
                title=str(kind.title) if kind.form == "register" else task.title,
                url=task.get_absolute_url(),
                version=task.result,
                versions=versions,
            )

    def under_way(self, program: Program, facts: Collection[str]) -> Iterator[Task]:
        waiting = program.submissions.filter(standing__state__in=Standing.WAITING, register=None)
        handed_in = {
            pk for pk, basis in waiting.values_list("task", "basis") if set(facts) & set(basis[FACT])
        }
        begun = Q(released_at__isnull=False) & ~Q(status__in=Task.CLOSED)
        for task in program.tasks.filter(begun | Q(pk__in=handed_in)).select_related("gate", "assignee"):
            given = {each["field"] for each in task.input_package.get("facts", [])}
            is_written = task.type and deliverable_type(task.type).form == "prose"
            if task.pk in handed_in or (is_written and not given.isdisjoint(facts)):
                yield task

    def renewed_by(self, approval: Approval) -> Mapping[Ref, str]:
        waiting = approval.program.submissions.filter(standing__approval=approval)
        return {
            (REGISTER, type) if register else (DELIVERABLE, task): content
            for register, type, task, content in waiting.values_list(
                "register", "type", "task__number", "content"
            )
        }


def resting_on_documents(program: Program, sources: Collection[Document]) -> Iterator[Proposal]:
    """The deliverables that were made from these. A register is affected only if it names the tag."""
    lineage = Lineage(program)
    for source in sources:
        made = lineage.products.get(lineage.graph.made_by.get((DOCUMENT, source.number), ""))
        for ref in made.refs if made else [(DOCUMENT, source.number)]:
            for product, _link in lineage.resting_on(ref):
                if product.mending != Mending.REGISTER:
                    yield Proposal(
                        program.documents.get(number=dict(product.refs)[DOCUMENT]),
                        _("It rests on %(number)s.") % {"number": source.number},
                        deliverable_type(product.type).form in ("compiled", "synthesis"),
                    )
