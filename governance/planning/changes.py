"""The terms of a change to the plan. A proposal keeps them until it is approved."""

from datetime import date
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from orprogram.work.plans import Value


class GateDates(Value):
    kind: Literal["gate"] = "gate"
    gate: str
    target_date: date
    # The gates after it slip by as many working days.
    with_later: bool = False


class NewWork(Value):
    title: str
    workstream: str
    gate: str
    type: str = "document"
    description: str = ""
    duration_days: int = 5
    gate_deliverable: bool = False
    # The numbers of the tasks that it waits for, and of those that must take it in.
    depends_on: tuple[str, ...] = ()
    needed_by: tuple[str, ...] = ()


class ScopeChange(Value):
    kind: Literal["scope"] = "scope"
    # Workstreams.
    add: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()
    add_tasks: tuple[NewWork, ...] = ()
    # Their numbers.
    remove_tasks: tuple[str, ...] = ()


class LinkedDates(Value):
    """Gates and tasks take the dates that an imported schedule implies."""

    kind: Literal["schedule"] = "schedule"
    # The import that was read. A later one makes the change void.
    schedule: str = ""
    # Without any, all that differ.
    only: tuple[str, ...] = ()


Terms = GateDates | ScopeChange | LinkedDates

read_terms = TypeAdapter[Terms](Annotated[Terms, Field(discriminator="kind")]).validate_python
