"""One result, with what it rests on and what rests on it, as a member may see that."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from orprogram.facts.lineage import confirming
from orprogram.facts.lineage.graph import Ref
from orprogram.facts.lineage.reading import Lineage, Link, Rework
from orprogram.facts.lineage.suppliers import Product
from orprogram.facts.models import Confirmation, Reliance
from orprogram.programs.access import Permission, allows
from orprogram.programs.models import Membership


@dataclass(frozen=True)
class Above:
    link: Link
    stale: bool
    hides_values: bool

    @property
    def kind(self) -> str:
        return str(Reliance.Kind(self.link.source.kind).label)

    @property
    def used(self) -> str:
        return "" if self.hides_values else self.link.used

    @property
    def present(self) -> str:
        return "" if self.hides_values else self.link.source.present.label


@dataclass(frozen=True)
class Below:
    product: Product
    stale: bool
    direct: bool


@dataclass(frozen=True)
class Neighbourhood:
    product: Product
    above: list[Above]
    below: list[Below]
    rework: Rework | None
    may_confirm: bool
    confirmations: list[Confirmation]

    @property
    def next_below(self) -> list[Below]:
        return [each for each in self.below if each.direct]

    @property
    def further_below(self) -> list[Below]:
        return [each for each in self.below if not each.direct]

    @property
    def waiting(self) -> Confirmation | None:
        return next((each for each in self.confirmations if each.state == "pending"), None)

    def as_json(self) -> dict[str, Any]:
        return {
            "result": self.product.result,
            "document": self.product.document,
            "stale": self.rework is not None,
            "rests_on": [
                {
                    "kind": each.link.source.kind,
                    "key": each.link.source.key,
                    "title": each.link.source.title,
                    "version": each.link.version,
                    "used": each.used,
                    "present": each.present,
                    "changed": each.link.has_moved,
                    "stale": each.stale,
                }
                for each in self.above
            ],
            "resting_on_it": [
                {
                    "task": each.product.task and each.product.task.number,
                    "title": each.product.title,
                    "document": each.product.document,
                    "direct": each.direct,
                    "stale": each.stale,
                }
                for each in self.below
            ],
        }


def visible_confirmations(membership: Membership) -> QuerySet[Confirmation]:
    found = membership.program.confirmations.select_related("approval", "confirmed_by__user", "task")
    return found if allows(membership, Permission.SEE_CONFIDENTIAL) else found.filter(confidential=False)


def neighbourhood(lineage: Lineage, product: Product, membership: Membership | None) -> Neighbourhood:
    """With no membership, for the operator, who sees everything and confirms nothing."""
    graph, rework = lineage.graph, lineage.rework.get(product.result)
    sees_all = membership is None or allows(membership, Permission.SEE_CONFIDENTIAL)
    above: dict[Ref | str, Above] = {}
    for ref, link in lineage.links(product.result).items():
        made = graph.made_by.get(ref)
        if made != product.result:
            hidden = link.source.confidential and not sees_all
            above.setdefault(made or ref, Above(link, made in lineage.rework, hidden))
    direct = graph.downstream(product.result)
    reached = graph.reach(direct) - {product.result}
    below = [
        Below(lineage.products[each], each in lineage.rework, each in direct)
        for each in graph.in_order(each for each in lineage.products if each in reached)
    ]
    confirmations = (
        list(visible_confirmations(membership).filter(result=product.result)) if membership else []
    )
    may_confirm = bool(membership and rework and confirming.can_confirm_now(membership, rework))
    return Neighbourhood(product, list(above.values()), below, rework, may_confirm, confirmations)
