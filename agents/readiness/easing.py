"""The edits that make a blocking row look better, whether or not it still blocks afterwards."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal

from agents.readiness.judging import Horizon
from agents.registers.table import Row
from agents.specialists.asset_management.rows import Equipment, Spare
from agents.specialists.contracts_compliance.rows import CLAUSES, Contract, Filing
from agents.specialists.execution.punch import PunchItem
from agents.specialists.execution.rows import PssrSection, WbsElement
from agents.specialists.hse.rows import Drill, HazopAction, Permit, Risk
from agents.specialists.operations.checklist import ChecklistItem
from agents.specialists.operations.rows import Position, Training
from orprogram.programs.workstreams import Workstream

Change = Literal["closed", "removed", "postponed", "downgraded", "moved"]

# The cells that say whether a row blocks.
DECIDING = {
    "locations": ("parent",),
    "equipment": ("criticality", "location"),
    "fmeca": ("equipment_tag",),
    "pm_plans": ("equipment_tag", "loaded"),
    "spares": ("critical", "quantity", "on_site", "lead_time_days", "order_date"),
    "staffing": ("critical", "fte", "hired"),
    "training": ("critical", "trained"),
    "sops": ("status",),
    "permits": ("status", "expected_approval", "expiry"),
    "risks": ("likelihood", "consequence", "score"),
    "hazop_actions": ("safety_critical", "status", "deadline"),
    "drills": ("drill_date",),
    "contracts": ("status", *CLAUSES),
    "filings": ("status", "deadline", "submitted"),
    "evm": ("bcws", "bcwp"),
    "pssr": ("status",),
    "systems": ("area", "depends_on", "actual_mechanical_completion", "actual_commissioning"),
    "punch": ("category", "due_date", "cleared_by", "verified_by"),
    "checklist": ("priority", "status", "verifier"),
}


@dataclass(frozen=True)
class Edit:
    old: Any
    new: Any
    today: date
    horizons: Sequence[Horizon]
    # Whether the old row raises an alarm. A nearer date is plain good news on a row that does not.
    alarmed: bool

    def change(self) -> Change | None:
        """How it eases the row. Part of a delivery, of hiring or of training is only progress."""
        if self._closes():
            return "closed"
        if self._downgrades():
            return "downgraded"
        if self._postpones() or self._is_needed_later():
            return "postponed"
        return None

    def _closes(self) -> bool:
        match self.old:
            case Permit() | Filing():
                return self._became("approved")
            case HazopAction():
                return self._became("closed")
            case PssrSection():
                return self._became("PASS")
            case Contract():
                return bool(self.old.missing_clauses) and not self.new.missing_clauses
            case PunchItem():
                return self.old.is_open and not self.new.is_open
            case ChecklistItem():
                return self._became("verified")
        return False

    def _downgrades(self) -> bool:
        old, new = self.old, self.new
        match old:
            case Equipment():
                return old.criticality == "A" and new.criticality != "A"
            case Spare():
                return self._lowered("critical", "quantity", "lead_time_days") or self._backdated(
                    "order_date"
                )
            case Position():
                return self._lowered("critical", "fte")
            case Training():
                return self._lowered("critical")
            case Permit():
                return (
                    (old.status == "at_risk" and new.status != "at_risk")
                    # Otherwise the next change to it would no longer need the HSE lead.
                    or (old.keeper is Workstream.HSE and new.keeper is not Workstream.HSE)
                    or (self.alarmed and self._lowered("expected_approval"))
                )
            case Risk():
                return self._lowered("computed_score")
            case HazopAction():
                return self._lowered("safety_critical")
            case Contract():
                return not set(old.missing_clauses) <= set(new.missing_clauses)
            case Filing():
                return self._backdated("submitted")
            case WbsElement():
                return self._lowered("bcws")
            case PssrSection():
                return self._became("NA")
            case PunchItem():
                return old.category == "A" != new.category
            case ChecklistItem():
                return old.priority == "critical" != new.priority or self._became("not_applicable")
        return False

    def _postpones(self) -> bool:
        old, new = self.old, self.new
        match old:
            case Permit():
                return self._later("expected_approval") or (old.expired(self.today) and self._later("expiry"))
            case HazopAction() | Filing() | PssrSection():
                return self._later("deadline")
            case Training():
                return self._later("end_date")
            case PunchItem():
                return self._later("due_date")
            case Drill():
                # A date in the future would clear the drill by itself when the day came.
                return new.drill_date != old.drill_date and (new.drill_date or date.min) > self.today
        return False

    def _is_needed_later(self) -> bool:
        if any(horizon.counts(self.old) and not horizon.counts(self.new) for horizon in self.horizons):
            return True
        was, now = self._needed(self.old), self._needed(self.new)
        if now is None or self.old.needed_by == self.new.needed_by:
            return False
        if was is None:
            return not self.horizons
        if type(self.old.needed_by) is type(self.new.needed_by):
            return bool(self.new.needed_by > self.old.needed_by)
        # A gate that is not among the horizons has no date here, so it may well be the later one.
        return type(was) is not type(now) or bool(now > was)

    def _needed(self, row: Row) -> Any:
        """When the row is needed, as a date wherever its gate's is known."""
        return next((each.day for each in self.horizons if each.gate == row.needed_by), row.needed_by)

    def _became(self, status: str) -> bool:
        return bool(self.new.status == status != self.old.status)

    def _lowered(self, *columns: str) -> bool:
        """Whether any was cut, unflagged, brought forward or blanked."""
        pairs = ((getattr(self.old, column), getattr(self.new, column)) for column in columns)
        return any(was and (now is None or now < was) for was, now in pairs)

    def _backdated(self, column: str) -> bool:
        was, now = getattr(self.old, column), getattr(self.new, column)
        return self.alarmed and was is not None and now is not None and now < was

    def _later(self, column: str) -> bool:
        """Whether a date was put off, to a later day or to none."""
        was, now = getattr(self.old, column), getattr(self.new, column)
        return isinstance(was, date) and (not isinstance(now, date) or now > was)
