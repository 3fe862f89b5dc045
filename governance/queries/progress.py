"""The S-curve: what the baseline planned, against what the tasks' own history shows."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from functools import cached_property

from django.utils.translation import gettext as _

from governance.kpis.progress import State, days_to_plot, earned_on, planned_on
from governance.queries.records import Records
from orprogram.formats.reports.model import Curve, TrendChart
from orprogram.work.models import Task, Transition
from orprogram.work.readiness import counts_toward_progress, readiness_of


class Progress:
    def __init__(self, records: Records) -> None:
        self.records, self.policy = records, records.policy
        self.tasks = [task for task in records.tasks if counts_toward_progress(task)]
        self.baseline = records.so_far(records.program.baselines.defer("replaced"), "taken_at").last()

    def plan(self, tasks: Iterable[Task]) -> list[tuple[str, date]]:
        """A task that was added since the baseline has its own date."""
        dated = self.baseline.plan.tasks if self.baseline else {}
        return [
            (task.priority, dated[task.number].due if task.number in dated else task.due_date)
            for task in tasks
        ]

    def today(self, workstream: str = "") -> tuple[Decimal, Decimal] | None:
        """Planned and earned, in percent. None with no tasks."""
        tasks = [task for task in self.tasks if workstream in ("", task.workstream)]
        if not tasks:
            return None
        return planned_on(self.plan(tasks), self.records.today, self.policy), readiness_of(tasks, self.policy)

    def _priority_edits(self) -> dict[str, list[tuple[date, str, str]]]:
        """By the task's number: the day, the old priority and the new."""
        edits = defaultdict(list)
        events = self.records.events.filter(action="task.edited", text__contains='"priority"')
        for event in events.order_by("sequence"):
            if change := event.details["changes"].get("priority"):
                edits[event.subject].append((self.records.program.day_of(event.at), change[0], change[1]))
        return edits

    @cached_property
    def histories(self) -> list[list[State]]:
        program, edits = self.records.program, self._priority_edits()
        tasks = [
            each for each in self.records.tasks if each.type != Task.GATE_PACKAGE and not each.is_corrective
        ]
        moves = defaultdict(list)
        rows = self.records.so_far(Transition.objects.filter(task__program=program), "at")
        for pk, at, status, stale in rows.values_list("task", "at", "status", "stale"):
            done = status == Task.Status.COMPLETED and not stale
            moves[pk].append((program.day_of(at), done, status == Task.Status.CANCELLED))
        found = []
        for task in tasks:
            own = edits[task.number]
            states = [State(day, own[0][1] if own else task.priority, *rest) for day, *rest in moves[task.pk]]
            for day, _old, new in own:
                before = [each for each in states if each.day <= day]
                later = [replace(each, priority=new) for each in states if each.day > day]
                states = [*before, replace(before[-1], day=day, priority=new), *later]
            found.append(states)
        return found

    def curve(self) -> TrendChart:
        title, today, program = _("Progress against plan"), self.records.today, self.records.program
        if not (plan := self.plan(self.tasks)):
            return TrendChart(title=title, days=[], curves=[])
        dues = [due for _priority, due in plan]
        days = days_to_plot(
            min(program.or_start, *dues), max(dues) + timedelta(1), program.tracked_from, today
        )
        planned = [planned_on(plan, day, self.policy) for day in days]
        actual = [earned_on(self.histories, day, self.policy) for day in days if day < today]
        actual += [readiness_of(self.tasks, self.policy), *(None for day in days if day > today)]
        return TrendChart(
            title=title,
            days=days,
            curves=[
                Curve(label=_("Actual"), values=actual),
                Curve(label=_("Planned"), values=planned, tone="neutral", dashed=True),
            ],
            today=today,
            unit="%",
            source=_("The due dates of baseline %(number)s, and tasks weighted as in readiness.")
            % {"number": self.baseline},
        )
