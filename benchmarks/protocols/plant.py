"""The small plant for which every chain drafts, and what has been accepted for it so far."""

from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Any

from agents.deliverables.types import deliverable_type
from agents.drafting.brief import Brief, Shelf, Text
from agents.registers.context import Context
from agents.registers.table import Table
from agents.specialists.asset_management.rows import Equipment
from orprogram.facts.values import Value
from orprogram.programs.policy import Policy

TODAY = date(2026, 12, 21)
COMMISSIONING = date(2027, 6, 1)
FACTS: dict[str, Value] = {
    "schedule.commissioning_start": COMMISSIONING,
    "schedule.commercial_operation": date(2027, 12, 1),
    "workforce.total_fte": Decimal(120),
    "workforce.maintenance_fte": Decimal(35),
    "workforce.crews": 4,
    "workforce.payroll_annual_estimate": Decimal(9_400_000),
    "financials.or_budget": Decimal(6_500_000),
    "design.capacity": "20,000 t/a",
}
# Seven critical items are two batches of an FMECA.
EQUIPMENT = (
    ("300-PU-001", "Brine feed pump", "A"),
    ("300-PU-002", "Acid dosing pump", "A"),
    ("300-AG-001", "Reactor agitator", "A"),
    ("300-FL-001", "Filter press", "A"),
    ("400-CV-001", "Product conveyor", "A"),
    ("400-DR-001", "Rotary dryer", "A"),
    ("500-CP-001", "Air compressor", "A"),
    ("500-FN-001", "Workshop fan", "C"),
)
DUTIES = (
    "The operator shall keep a written emergency plan at the site",
    "Pressure vessels shall be inspected at least every 24 months",
    "A spill of more than 200 litres shall be reported within 12 hours",
    "No person shall enter a confined space without a permit",
)
REGULATION = Text(
    "LAW-001",
    "Plant safety regulation",
    "\n".join(f"Article {n}. {duty}, unless the authority exempts it." for n, duty in enumerate(DUTIES, 1)),
    is_regulation=True,
)
MANUAL = Text(
    "MAN-001",
    "Pump manual",
    "See drawing PID-300-014. The discharge pressure must not exceed 12.5 bar. "
    "It is not safe to run the pump dry. Grease the bearings every 2,000 hours.",
)
# A chain takes one type from each.
STEPS = (
    ("risks",),
    ("fmeca",),
    ("spares",),
    ("maintenance_strategy", "spares_strategy", "maintenance_manual"),
    ("hse_gap_analysis", "hse_obligations", "compliance_gap_analysis", "sop", "risk_assessment"),
    ("commissioning_plan", "budget_estimate", "procurement_plan", "training_plan", "ramp_up_plan"),
)

_POLICY = Policy.model_construct()
_EQUIPMENT = Table(
    "equipment",
    (
        Equipment(row=number, tag=tag, description=description, location="PLANT", criticality=criticality)
        for number, (tag, description, criticality) in enumerate(EQUIPMENT, 2)
    ),
    ("tag", "description", "location", "criticality"),
)


@dataclass
class Plant:
    # Enhanced monitoring, which asks for a self-audit and cuts a single batch in two.
    enhanced: bool = False
    registers: dict[str, Table[Any]] = field(default_factory=lambda: {"equipment": _EQUIPMENT})
    # The prose of the step before.
    upstream: list[Text] = field(default_factory=list)

    def brief(self, type: str) -> Brief:
        kind = deliverable_type(type)
        return Brief(
            program_code="SP",
            program_name="Small plant",
            kind=kind,
            workstream=kind.workstream,
            skill_group=kind.skill_group,
            context=Context(TODAY, _POLICY, FACTS, registers=dict(self.registers)),
            task=Text("T-001", kind.title, ""),
            upstream=self.upstream,
            regulations=[REGULATION] if kind.regulations else [],
            library=Shelf([REGULATION, MANUAL]),
            register_versions=dict.fromkeys(self.registers, "1"),
            self_audit=self.enhanced,
        )
