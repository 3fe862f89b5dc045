"""The program at a glance. The dashboard, REST and `status` all read this."""

from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from functools import cached_property
from typing import Any

from communications.queries import rfis
from communications.queries.newsletters import next_newsletter
from communications.queries.surveys import program_phase
from governance.kpis.results import Scorecard
from governance.queries.records import Records
from governance.queries.scorecard import scorecard_of
from governance.queries.since import Since, since_passing
from orprogram import clock
from orprogram.programs.models import Gate, Program
from orprogram.programs.workstreams import Workstream
from orprogram.work.health import Health, days_late, program_health, workstream_health
from orprogram.work.models import Task
from orprogram.work.readiness import readiness_of


@dataclass(frozen=True)
class WorkstreamStatus:
    workstream: Workstream
    total: int
    completed: int
    blocked: int
    overdue: int
    stale: int
    progress: Decimal | None
    health: Health | None


@dataclass(frozen=True)
class GateStatus:
    gate: Gate
    is_next: bool
    # For a gate that was passed here, what it was passed on.
    progress: Decimal
    # Its date is still ahead, and its tasks are not late and fit in the time that is left.
    # None for a past day on which only the last of these is in question, since float is not kept.
    on_track: bool | None

    def as_json(self) -> dict[str, Any]:
        if self.gate.passed_on:
            return {"status": "completed", "date_completed": self.gate.passed_on}
        return {
            "status": "in_progress" if self.is_next else "pending",
            "progress": self.progress,
            "target": self.gate.target_date,
            "on_track": self.on_track,
        }


class ProgramStatus:
    def __init__(self, program: Program, records: Records | None = None) -> None:
        self.records = records = records or Records(program)
        self.program, self.policy, self.today = records.program, records.policy, records.today
        self.tasks = [task for task in records.tasks if task.status != Task.Status.CANCELLED]
        self.progress = readiness_of(self.tasks, self.policy) if self.tasks else None
        self.workstreams = [self._workstream(each) for each in self.program.workstreams]
        self.health = program_health(each.health for each in self.workstreams)
        gates = records.gates
        upcoming = next((gate for gate in gates if gate.passed_on is None), None)
        self.gates = [self._gate(gate, gate == upcoming) for gate in gates]
        self.next_gate = next((each for each in self.gates if each.is_next), None)
        self.days_to_gate = (upcoming.target_date - self.today).days if upcoming else None
        self.blocked = sum(each.blocked for each in self.workstreams)
        self.overdue = sum(each.overdue for each in self.workstreams)

    def _workstream(self, workstream: Workstream) -> WorkstreamStatus:
        own = [task for task in self.tasks if task.workstream == workstream]
        return WorkstreamStatus(
            workstream=workstream,
            total=len(own),
            completed=sum(task.status == Task.Status.COMPLETED for task in own),
            blocked=sum(task.status == Task.Status.BLOCKED for task in own),
            overdue=sum(days_late(task, self.today) > 0 for task in own),
            stale=sum(task.stale for task in own),
            progress=readiness_of(own, self.policy) if own else None,
            health=workstream_health(own, self.program, self.policy),
        )

    def _gate(self, gate: Gate, is_next: bool) -> GateStatus:
        own = [task for task in self.tasks if task.gate_id == gate.pk]
        remaining = [task for task in own if not task.is_closed]
        on_track: bool | None = False
        if self.today <= gate.target_date and not any(days_late(task, self.today) for task in remaining):
            unknown = self.records.until and remaining
            on_track = None if unknown else all(task.float_days >= 0 for task in remaining)
        kept = self.records.passed_here(gate)
        progress = self.records.readiness_decided[kept.pk] if kept else readiness_of(own, self.policy)
        return GateStatus(gate, is_next, progress, on_track)

    @cached_property
    def scorecard(self) -> Scorecard:
        return scorecard_of(self.records, criteria=False)

    @cached_property
    def outdated_gates(self) -> list[Since]:
        return [each for each in since_passing(self.records) if each.rests_on_old_numbers]

    @property
    def messages_pending(self) -> int:
        asking = self.program.messages.exclude(due_at=None)
        return self.records.still_open(asking, "sent_at", "acknowledged_at").count()

    def as_json(self) -> dict[str, Any]:
        """Null stands for what the program has no data on."""
        documents, upcoming = self.records.currency, self.next_gate
        until = self.records.until
        return {
            "project": self.program.name,
            "timestamp": until - timedelta(seconds=1) if until else clock.now(),
            "overall_progress": self.progress,
            "health": self.health,
            "gates": {each.gate.code: each.as_json() for each in self.gates},
            "agents": {
                each.workstream.agent: {
                    "tasks_total": each.total,
                    "completed": each.completed,
                    "blocked": each.blocked,
                    "health": each.health,
                }
                for each in self.workstreams
                if each.workstream is not Workstream.GOVERNANCE
            },
            "governance": {
                "kpi_summary": self.scorecard.summary if self.scorecard.readings else None,
                "next_gate": upcoming.gate.code if upcoming else None,
                "days_to_gate": self.days_to_gate,
                "gate_readiness": upcoming.progress if upcoming else None,
                "gates_on_old_numbers": [each.review.gate for each in self.outdated_gates],
            },
            "document_management": {
                "total_documents": documents.total,
                "current": documents.current - documents.expiring_soon,
                "expiring_soon": documents.expiring_soon,
                "overdue_reviews": documents.overdue,
            },
            "communications": {
                **dict(zip(("rfis_open", "rfis_overdue"), rfis.counts(self.program), strict=True)),
                "adkar_phase": program_phase(self.program),
                "next_newsletter": None if until else next_newsletter(self.program),
            },
            "blockers": self.blocked,
            "overdue_tasks": self.overdue,
            "messages_pending": self.messages_pending,
        } | ({"as_of": self.today, "not_known": self.records.not_known} if until else {})


def status_json(program: Program) -> dict[str, Any]:
    return ProgramStatus(program).as_json()
