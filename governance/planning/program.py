"""A program as its config describes it."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from orprogram.facts.values import Value
from orprogram.programs.policy import Policy
from orprogram.programs.workstreams import Priority, Workstream


@dataclass(frozen=True)
class InputFile:
    name: str
    data: bytes


@dataclass(frozen=True)
class CriterionConfig:
    """A gate criterion that a person attests."""

    name: str
    mandatory: bool = True


@dataclass(frozen=True)
class GateConfig:
    code: str
    name: str
    target_date: date
    passed_on: date | None = None
    deliverables: tuple[str, ...] = ()  # as written, such as "HSE Plan (agent-hse)"
    criteria: tuple[CriterionConfig, ...] = ()


@dataclass(frozen=True, kw_only=True)
class TaskConfig:
    """A task before it has dates."""

    key: str
    title: str
    description: str
    workstream: Workstream
    gate: str | None
    type: str  # a deliverable type's key, or "" for a milestone
    skill_group: str
    priority: Priority
    duration_days: int
    depends_on: tuple[str, ...] = ()
    gate_deliverable: bool = False
    done_when: tuple[str, ...] = ()


@dataclass(frozen=True)
class KpiConfig:
    key: str
    workstream: str
    target: Decimal | None
    limit: Decimal | None
    enabled: bool
    definition: dict[str, Any]  # empty unless it is the program's own


@dataclass(frozen=True, kw_only=True)
class ProgramConfig:
    name: str
    code: str
    client: str
    phase: str
    timezone: str
    holidays: tuple[date, ...]
    or_start: date
    commissioning_start: date | None
    commercial_operation: date | None
    scope: tuple[Workstream, ...]
    gates: tuple[GateConfig, ...]
    uses_template: bool
    tasks: tuple[TaskConfig, ...]  # the config's own
    policy: Policy
    facts: dict[str, Value]
    registers: dict[str, InputFile]
    fm_table: InputFile | None
    stakeholders: InputFile | None
    kpis: tuple[KpiConfig, ...] = ()
    raw: dict[str, Any]  # the sections that are kept as written, fit for JSON
