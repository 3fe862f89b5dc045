"""How a program stands is known on the floor above, which registers it here."""

from collections.abc import Callable
from typing import Any

from orprogram.programs.models import Program

Supplier = Callable[[Program], dict[str, Any]]

_suppliers: list[Supplier] = []


def register(supplier: Supplier) -> None:
    _suppliers.append(supplier)


def status_of(program: Program) -> dict[str, Any]:
    return {key: value for supplier in _suppliers for key, value in supplier(program).items()}
