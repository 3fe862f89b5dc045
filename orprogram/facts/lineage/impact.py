"""What a change would outdate. Nothing here writes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

from orprogram.facts.lineage.facts import FACT
from orprogram.facts.lineage.graph import Ref
from orprogram.facts.lineage.reading import Lineage
from orprogram.facts.lineage.suppliers import Product, suppliers
from orprogram.facts.models import Fact, FactChangeLine
from orprogram.programs.models import Gate, Program
from orprogram.work.models import Approval, Task
from orprogram.work.readiness import readiness_of


@dataclass(frozen=True)
class Outdated:
    product: Product
    direct: bool
    # The other outdated results that it rests on.
    through: tuple[Product, ...]


@dataclass(frozen=True)
class GateImpact:
    gate: Gate
    tasks: int
    # Its readiness.
    before: Decimal
    after: Decimal


@dataclass(frozen=True)
class Impact:
    # In the order of rework.
    outdated: Sequence[Outdated]
    under_way: Sequence[Task]

    @property
    def tasks(self) -> list[Task]:
        return [task for each in self.outdated for task in each.product.tasks]

    @cached_property
    def gates(self) -> list[GateImpact]:
        found = []
        for gate in sorted({task.gate for task in self.tasks if task.gate}, key=lambda gate: gate.code):
            own, policy = list(gate.tasks.defer("input_package")), gate.program.policy
            hit = {task for task in self.tasks if task.gate == gate}
            found.append(
                GateImpact(gate, len(hit), readiness_of(own, policy), readiness_of(own, policy, stale=hit))
            )
        return found

    def as_json(self) -> dict[str, Any]:
        return {
            "stale": [
                {
                    "task": task and task.number,
                    "title": task.title if task else each.product.title,
                    "type": each.product.type,
                    "gate": task.gate.code if task and task.gate else None,
                    "document": each.product.document,
                    "direct": each.direct,
                }
                for each in self.outdated
                for task in each.product.tasks or [None]
            ],
            "documents": [each.product.document for each in self.outdated],
            "gates": [each.gate.code for each in self.gates],
            "under_way": [task.number for task in self.under_way],
        }


def work_under_way(program: Program, facts: Iterable[Fact]) -> list[Task]:
    keys = {fact.key for fact in facts if not fact.progress}
    return [task for supplier in suppliers() for task in supplier.under_way(program, keys)] if keys else []


def impact_of(
    program: Program, lines: Iterable[tuple[Fact, str]] = (), renewed: Mapping[Ref, str] | None = None
) -> Impact:
    """`lines` are facts with their new text; `renewed`, other sources with their new checksum."""
    lineage, lines = Lineage(program), list(lines)
    contents = {(FACT, fact.key): text for fact, text in lines if not fact.progress}
    for ref, content in (renewed or {}).items():
        product = lineage.products.get(lineage.graph.made_by.get(ref, ""))
        contents |= dict.fromkeys(product.refs if product else [ref], content)
    hit = lineage.graph.outdated_by(contents)
    outdated = [
        Outdated(
            lineage.products[result],
            direct,
            tuple(lineage.products[each] for each in lineage.graph.upstream(result) if each in hit),
        )
        for result, direct in hit.items()
    ]
    return Impact(outdated, work_under_way(program, (fact for fact, _text in lines)))


def renewed_by(approval: Approval) -> dict[Ref, str]:
    return {ref: content for each in suppliers() for ref, content in each.renewed_by(approval).items()}


def impact_of_approval(approval: Approval) -> Impact:
    """Of all that it would bring: new values of facts, and a new version of what is signed."""
    lines = FactChangeLine.objects.filter(change__approval=approval).select_related("fact")
    return impact_of(approval.program, [(line.fact, line.text) for line in lines], renewed_by(approval))
