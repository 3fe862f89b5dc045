"""Lineage in the terms of document control."""

from collections.abc import Collection, Iterator

from django.utils.translation import gettext as _

from agents.queries.production import form_of
from agents.queries.submissions import results_of
from documents.models import Document
from documents.queries.affected import Proposal
from orprogram.facts.models import Reliance
from orprogram.programs.models import Program


def resting_on_documents(program: Program, sources: Collection[Document]) -> Iterator[Proposal]:
    """The deliverables that were made from these. A register is affected only if it names the tag."""
    quoted = Reliance.objects.filter(program=program, kind=Reliance.Kind.DOCUMENT)
    if not (any(each.managed for each in sources) or quoted.exists()):
        return
    tasks = list(program.tasks.exclude(result=""))
    results, registers = results_of(program, tasks), list(program.registers.exclude(accepted=None))
    document_of = {task.number: results[task.number].acceptance.revision.document for task in tasks}
    named = {(Reliance.Kind.DELIVERABLE.value, number): each for number, each in document_of.items()}
    named |= {(Reliance.Kind.REGISTER.value, each.type): each.document for each in registers if each.document}
    named |= {(Reliance.Kind.DOCUMENT.value, each.number): each for each in sources}
    made = {
        task.result: (document_of[task.number], form_of(task) in ("compiled", "synthesis"))
        for task in tasks
        if form_of(task) != "register"
    }
    links = Reliance.objects.filter(program=program, result__in=made).exclude(kind=Reliance.Kind.FACT)
    for link in links:
        if (source := named.get((link.kind, link.key))) and source in sources:
            document, rebuilds_itself = made[link.result]
            yield Proposal(
                document, _("It rests on %(number)s.") % {"number": source.number}, rebuilds_itself
            )
