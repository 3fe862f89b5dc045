"""Where each of a gate's tasks stands, and who has to move it."""

from collections.abc import Iterator
from datetime import date

from django.utils.translation import gettext as _

from communications.models.rfis import Rfi
from communications.money import names_money
from governance.gates.parts import Source
from governance.gates.review import CriterionResult, Review
from governance.gates.tracking import AtRisk, Tracked, Tracker, colour_of
from governance.queries.criteria import DELIVERABLES
from governance.queries.cycle import cycle_of
from governance.queries.gates import evaluate, review_of, tasks_of
from governance.queries.records import Records
from orprogram.formats.reports.content import one_line
from orprogram.programs import addresses
from orprogram.programs.access import members
from orprogram.programs.models import Gate, Role
from orprogram.programs.workstreams import Workstream
from orprogram.work.health import Health, days_late, task_health
from orprogram.work.models import Task
from orprogram.work.queries.tasks import upstream_ids

MOST_NAMED = 3


def address_of(workstream: str) -> str:
    """Whoever answers for it."""
    return Role.MANAGER.value if workstream == Workstream.GOVERNANCE else Workstream(workstream).agent


def _sentence(text: str) -> str:
    """Every member reads it, and so does whoever is sent the package."""
    return _("for a reason that names an amount.") if names_money(text) else one_line(text).rstrip(".") + "."


def _some_of(names: list[str]) -> str:
    rest = [_("and %(count)d more") % {"count": len(names) - MOST_NAMED}] if names[MOST_NAMED:] else []
    return "; ".join([*names[:MOST_NAMED], *rest])


def _in_the_way(criterion: CriterionResult) -> str:
    rows = [each.label for each in criterion.obstacles if each.key]
    return _("In the way: %(rows)s.") % {"rows": _some_of(rows)} if rows else ""


class _Tracking:
    def __init__(self, gate: Gate, records: Records) -> None:
        self.gate, self.records, program = gate, records, records.program
        self.tasks, self.links = {task.pk: task for task in records.tasks}, upstream_ids(program)
        self.members = list(members(program))
        self.notes = dict(gate.watches.values_list("item", "note"))
        self.rfis = list(program.rfis.filter(state__in=(*Rfi.UNISSUED, *Rfi.OPEN)).exclude(task=None))
        # Work is wanted by the cut-off, and after it by the gate.
        self.wanted_by: date = cycle_of(gate).coming_cut_off or gate.target_date

    def owner(self, workstream: str, user_id: int | None = None) -> str:
        address = address_of(workstream)
        people = [each for each in self.members if each.user_id == user_id]
        people = people or [each for each in self.members if address in each.addresses]
        return ", ".join(str(each.user) for each in people) or addresses.label(address)

    def _inputs(self, task: Task) -> list[Task]:
        return [self.tasks[pk] for pk in self.links.get(task.pk, [])]

    def _waited_for(self, task: Task) -> list[Task]:
        """The open tasks that it waits for, directly or not."""
        found, ahead = {task.pk: task}, [task]
        for each in ahead:
            for source in self._inputs(each):
                if source.pk not in found and source.status != Task.Status.COMPLETED:
                    ahead.append(found.setdefault(source.pk, source))
        return [each for each in ahead[1:] if not each.is_closed]

    def _timing(self, task: Task) -> Iterator[str]:
        today, words = self.records.today, {"day": self.wanted_by, "finish": task.expected_finish}
        if days_late(task, today):
            yield _("It was due on %(due)s.") % {"due": task.due_date}
        if task.status == Task.Status.REVIEW:
            return
        if task.expected_finish and task.expected_finish >= today:
            if task.expected_finish > self.wanted_by:
                yield _("It is expected on %(finish)s, after %(day)s.") % words
        elif task.float_days < 0 and task.due_date >= today:
            message = _("The work that is left has a float of %(days)d working days.")
            yield message % {"days": task.float_days}

    def _risks(self, task: Task, waited_for: list[Task]) -> Iterator[str]:
        if task.stale:
            yield _("It is stale, and awaits a new revision.")
        if task.is_closed:
            return
        if task.blocker:
            yield _("Blocked: %(why)s") % {"why": _sentence(task.blocker)}
        yield from self._timing(task)
        late = [str(each) for each in waited_for if each.blocker or days_late(each, self.records.today)]
        if late:
            yield _("It waits for work that is late or blocked: %(tasks)s.") % {"tasks": _some_of(late)}

    def _rfis(self, tasks: list[Task]) -> Iterator[Source]:
        ids = {each.pk for each in tasks}
        for rfi in reversed(self.rfis):
            if rfi.task_id in ids:
                state = rfi.get_state_display().lower()
                due = _("%(state)s, due %(day)s") % {"state": state, "day": rfi.due_on}
                yield Source(
                    label=f"{rfi.mention} ({due if rfi.due_on else state})", url=rfi.get_absolute_url()
                )

    def line(self, task: Task) -> Tracked:
        waited_for = [] if task.is_closed else self._waited_for(task)
        parts = [each for each in self._inputs(task) if each.type == Task.CONTRIBUTION]
        finish = None if task.status in (*Task.CLOSED, Task.Status.REVIEW) else task.expected_finish
        # The owner's word on when it will be done says more about the gate than how late it is.
        is_red = task_health(task, self.records.program, self.records.policy) == Health.RED
        return Tracked(
            number=task.number,
            title=task.title,
            url=task.get_absolute_url(),
            workstream=task.workstream,
            contributors=tuple(dict.fromkeys(each.workstream for each in parts or [task])),
            owner=self.owner(task.workstream, task.assignee_id),
            gate_deliverable=task.gate_deliverable,
            status=task.status,
            progress=task.progress,
            colour=colour_of(
                done=task.is_done,
                waiting=task.status in (Task.Status.PENDING, Task.Status.REVIEW),
                in_trouble=finish > self.gate.target_date
                if finish and finish >= self.records.today
                else is_red,
            ),
            fm_check=task.fm_table_verified,
            due=task.due_date,
            expected_finish=finish,
            risks=tuple(self._risks(task, waited_for)),
            watch=self.notes.get(task.number, ""),
            rfis=() if task.is_done else tuple(self._rfis([task, *waited_for])),
        )

    def criteria(self, review: Review) -> Iterator[AtRisk]:
        for each in sorted(review.criteria, key=lambda each: not each.mandatory):
            if each.obstacles and each.name != DELIVERABLES:
                waivers = [waiver for waiver in review.waivers if waiver.criterion == each.name]
                title = _("Mandatory criterion: %(name)s") if each.mandatory else _("Criterion: %(name)s")
                registers = {obstacle.register_type for obstacle in each.obstacles} - {""}
                mitigation = [
                    self.notes.get(each.key, ""),
                    *(f"{waiver.number}: {waiver.control}" for waiver in waivers),
                    *(
                        rfi.label
                        for rfi in self._rfis([t for t in self.tasks.values() if t.type in registers])
                    ),
                ]
                yield AtRisk(
                    key=each.key,
                    label=title % {"name": each.title},
                    url=f"{self.gate.get_absolute_url()}#criteria",
                    workstream=each.workstream,
                    why=f"{each.evidence} {_in_the_way(each)}".strip(),
                    owner=self.owner(each.workstream),
                    mitigation="\n".join(filter(None, mitigation)),
                )


def track(gate: Gate, review: Review, records: Records) -> Tracker:
    tracking = _Tracking(gate, records)
    planned = (task for task in tasks_of(gate, records) if task.status != Task.Status.CANCELLED)
    return Tracker(tasks=tuple(map(tracking.line, planned)), criteria=tuple(tracking.criteria(review)))


def tracker_of(gate: Gate) -> Tracker:
    """A passed gate's is as it stood at its decision."""
    records = Records(gate.program)
    if gate.passed_on is None:
        return track(gate, evaluate(gate, records), records)
    review = review_of(gate, records)
    return review.tracker or track(gate, review, records)
