"""What a gate's cycle has done, and what it does next. All of it follows from the gate's date and steps."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Any

from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext as _

from documents.models import Revision
from governance.models import Outcome
from governance.models.cycle import GateStep
from orprogram import clock
from orprogram.programs.models import Gate

Kind = GateStep.Kind
BEFORE_THE_GATE = (Kind.READINESS, Kind.CUT_OFF, Kind.DISTRIBUTION)


@dataclass(frozen=True)
class Entry:
    """One line of the timeline."""

    step: str
    title: str
    # Done, planned, or skipped.
    state: str
    due_on: date | None = None
    done_on: date | None = None
    days_late: int = 0
    note: str = ""
    revision: Revision | None = None

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {"revision": self.revision and self.revision.number}


def _done(step: GateStep) -> Entry:
    label, note = step.get_kind_display(), step.reason
    if step.decision:
        label, note = _("Decision: %(outcome)s") % {"outcome": step.decision.get_outcome_display()}, label
    return Entry(step.kind, label, "done", step.due_on, step.done_on, step.days_late, note, step.revision)


class Cycle:
    def __init__(self, gate: Gate, steps: Sequence[GateStep], open_before: Gate | None) -> None:
        self.gate, self.steps, self.open_before = gate, steps, open_before
        self.program, self.policy = gate.program, gate.program.policy
        follow_up = self.last(Kind.FOLLOW_UP)
        self.decision = follow_up.decision if follow_up else None
        # Those toward the next decision.
        self.current = [each for each in steps if follow_up is None or each.pk > follow_up.pk]

    def last(self, kind: str) -> GateStep | None:
        return next((each for each in reversed(self.steps) if each.kind == kind), None)

    def has_done(self, kind: str) -> bool:
        return any(each.kind == kind for each in self.current)

    def next_round(self, kind: str) -> int:
        return sum(each.kind == kind for each in self.steps) + 1

    def day_of(self, kind: str) -> date:
        """A day off gives way to the working day before. A new program has a day to load its records."""
        days = self.policy.readiness_days if kind == Kind.READINESS else self.policy.cut_off_days
        calendar, target = self.program.calendar, self.gate.target_date
        earliest = min(calendar.add_days(self.program.tracked_from, 1), target)
        return max(calendar.on_or_before(target - timedelta(days=days)), earliest)

    def is_planned(self, kind: str) -> bool:
        """Whether the readiness report or the cut-off is still to come by itself."""
        if self.gate.passed_on or self.gate.target_date <= self.program.tracked_from:
            return False
        if self.has_done(kind) or self.has_done(Kind.CUT_OFF):
            return False
        decision = self.decision
        return decision is None or (
            decision.outcome == Outcome.HOLD and self.day_of(kind) > decision.decided_on
        )

    def has_come(self, kind: str) -> bool:
        at = self.policy.cut_off_at if kind == Kind.CUT_OFF else time.min
        return datetime.combine(self.day_of(kind), at, self.program.zone) <= clock.now()

    @property
    def coming_cut_off(self) -> date | None:
        is_ahead = self.is_planned(Kind.CUT_OFF) and not self.has_come(Kind.CUT_OFF)
        return self.day_of(Kind.CUT_OFF) if is_ahead else None

    @property
    def undistributed(self) -> GateStep | None:
        """A cut-off whose package has yet to go out."""
        last = next((each for each in reversed(self.current) if each.kind != Kind.READINESS), None)
        return last if last and last.kind == Kind.CUT_OFF else None

    @property
    def due(self) -> Kind | None:
        """The step to take now. A gate waits until the one before it is passed."""
        if self.undistributed:
            return Kind.DISTRIBUTION
        timed = () if self.open_before else (Kind.READINESS, Kind.CUT_OFF)
        return next((kind for kind in timed if self.is_planned(kind) and self.has_come(kind)), None)

    @property
    def package_is_old(self) -> bool:
        cut_off = self.last(Kind.CUT_OFF)
        if cut_off is None or self.gate.passed_on or self.is_planned(Kind.CUT_OFF):
            return False
        age = max(self.gate.target_date, self.program.today()) - cut_off.done_on
        return age.days > self.policy.cut_off_days + self.policy.package_age_days

    @property
    def note(self) -> str:
        """Why nothing happens by itself, where that is so."""
        gate, is_planned = self.gate, self.is_planned(Kind.CUT_OFF)
        if gate.passed_on:
            return "" if self.steps else _("It was passed before this system, so it had no cycle here.")
        if is_planned:
            waits = _("Its steps wait until %(gate)s is passed.")
            return waits % {"gate": self.open_before.code} if self.open_before else ""
        if self.has_done(Kind.CUT_OFF):
            return ""
        if self.decision and self.decision.outcome == Outcome.STOP:
            return _("It was stopped, so no step runs by itself.")
        if self.decision:
            return _("It is held. Give it a new date, and the steps that fall after the hold run again.")
        return _("Its date had come when the program was set up. Give it a new date to start its cycle.")

    def _ahead(self) -> Iterator[Entry]:
        for kind in BEFORE_THE_GATE:
            timed = Kind.CUT_OFF if kind == Kind.DISTRIBUTION else kind
            if self.is_planned(timed):
                yield Entry(kind.value, str(kind.label), "planned", self.day_of(timed))
            elif kind == Kind.DISTRIBUTION and (cut_off := self.undistributed):
                yield Entry(kind.value, str(kind.label), "planned", cut_off.due_on)
        follow_up = Kind.FOLLOW_UP
        yield Entry(
            follow_up.value, _("Decision"), "planned", self.gate.target_date, note=str(follow_up.label)
        )

    def _skipped(self) -> Iterator[Entry]:
        """The steps that a later one overtook, the first time round."""
        order = list(Kind)
        for kind in order[: order.index(Kind(self.steps[0].kind))] if self.steps else ():
            yield Entry(kind.value, str(kind.label), "skipped", note=_("A later step came first."))

    @property
    def timeline(self) -> list[Entry]:
        return [*self._skipped(), *map(_done, self.steps), *(() if self.gate.passed_on else self._ahead())]

    def as_json(self) -> dict[str, Any]:
        return {
            "gate": self.gate.code,
            "target_date": self.gate.target_date,
            "note": self.note,
            "package_is_old": self.package_is_old,
            "steps": [each.as_json() for each in self.timeline],
        }


def _steps() -> QuerySet[GateStep]:
    related = GateStep.objects.select_related("decision", "revision__document__program")
    return related.defer("review", "decision__review")


def cycle_of(gate: Gate) -> Cycle:
    open_before = gate.program.gates.filter(code__lt=gate.code, passed_on=None).last()
    return Cycle(gate, list(_steps().filter(gate=gate)), open_before)


def open_cycles(chain: str) -> list[Cycle]:
    """Those of a program's open gates, in two queries."""
    found = Gate.objects.filter(program__chain__name=chain, passed_on=None).select_related("program")
    gates = list(found.prefetch_related(Prefetch("steps", _steps())))
    return [
        Cycle(gate, list(gate.steps.all()), before)
        for before, gate in zip([None, *gates], gates, strict=False)
    ]
