"""Other programs' lessons for a task. The floor that keeps them registers their supplier."""

from collections.abc import Callable, Iterable

from agents.drafting.brief import Text
from orprogram.work.models import Task

Supplier = Callable[[Task], Iterable[Text]]

_suppliers: set[Supplier] = set()


def register(supplier: Supplier) -> None:
    _suppliers.add(supplier)


def lessons_for(task: Task) -> list[Text]:
    return [text for supplier in _suppliers for text in supplier(task)]
