"""What a routing comes to in a program, as the page, the command and REST tell it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.utils.translation import gettext as _

from agents.drafting.catalogue import can_be_drafted
from agents.queries.drafting import pause_of
from agents.routing.choices import GENERAL, Choice, Routing
from orprogram.programs.models import Gate, Program
from orprogram.work.models import Task
from orprogram.work.queries.tasks import tasks


def _choice(choice: Choice, type: str = "") -> dict[str, str]:
    return {"agent": choice.workstream.agent, "skill_group": choice.skill_group, "type": type or choice.type}


def _task(task: Task) -> dict[str, Any]:
    return {
        "task": task.number,
        "title": task.title,
        "agent": task.agent,
        "type": task.type,
        "status": task.status,
        "due": task.due_date,
    }


@dataclass(frozen=True)
class Assignment:
    program: Program
    routing: Routing
    gate: Gate | None
    due: date | None
    # The open tasks of the chosen type.
    existing: Sequence[Task]
    created: Sequence[Task] = ()

    @property
    def would_be_a_twin(self) -> bool:
        """A program has one register of a type, and so one report that is compiled from it."""
        return bool(self.existing) and self.routing.chosen[0].kind.form in ("register", "compiled")

    @property
    def about_existing(self) -> str:
        if not self.existing:
            return ""
        words = {"tasks": "; ".join(map(str, self.existing))}
        if self.would_be_a_twin:
            return _("This work already has an open task, so no other is added: %(tasks)s.") % words
        return _("Work of this type is already open: %(tasks)s.") % words

    @property
    def producer(self) -> str:
        kind, policy, joint = self.routing.chosen[0].kind, self.program.policy, self.routing.is_joint
        if kind.form == "compiled" and not joint:
            return _("It is compiled from the accepted registers.")
        if not (joint or can_be_drafted(kind)):
            return _("It is a record that people keep, so it goes to the workstream's lead.")
        if not policy.model_provider:
            return _("No model is configured, so it goes to the workstream's lead.")
        if pause_of(self.program):
            return _("Drafting is paused. The specialist drafts it once that is over.")
        return _("The specialist drafts it with %(model)s, and another reviews it.") % {
            "model": policy.model_name
        }

    def as_json(self) -> dict[str, Any]:
        routing, joint = self.routing, self.routing.is_joint
        whole = {"agent": "orchestrator", "skill_group": "orchestration", "type": Task.SYNTHESIS}
        return {
            **(whole if joint else _choice(routing.chosen[0])),
            "contributions": [_choice(each, Task.CONTRIBUTION) for each in routing.chosen if joint],
            "method": routing.method,
            "model": routing.model or None,
            "fallback": routing.fallback or None,
            "attempt": routing.attempt or None,
            "reason": routing.reason,
            "runners_up": [_choice(each) | {"choice": each.key} for each in routing.runners_up],
            "gate": self.gate.code if self.gate else None,
            "due": self.due,
            "existing": [_task(each) for each in self.existing],
            "created": [_task(each) for each in self.created],
        }


def foreseen(program: Program, routing: Routing, gate: Gate | None, due: date | None) -> Assignment:
    type = routing.chosen[0].type
    alike = tasks(program).filter(type=type).exclude(status__in=Task.CLOSED)
    return Assignment(program, routing, gate, due, [] if routing.is_joint or type == GENERAL else list(alike))
