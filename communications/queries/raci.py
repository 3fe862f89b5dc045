"""Who is responsible, accountable, consulted and informed for each deliverable."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from communications.models.stakeholders import Group, Involvement, Party, Stakeholder
from communications.queries.stakeholders import find_stakeholder, group_named
from orprogram.programs.models import Program
from orprogram.work.models import Task


@dataclass(frozen=True)
class Raci:
    """One deliverable's row of the matrix."""

    task: Task
    roles: dict[Party, str]

    @property
    def program(self) -> Program:
        return self.task.program

    @property
    def reference(self) -> str:
        return self.task.number

    def having(self, *roles: str) -> list[Party]:
        return [party for party, role in self.roles.items() if role in roles]

    @property
    def gaps(self) -> list[str]:
        needed = {
            _("Nobody accountable"): Involvement.ACCOUNTABLE,
            _("Nobody responsible"): Involvement.RESPONSIBLE,
        }
        return [gap for gap, roles in needed.items() if not self.having(*roles)]


def deliverables(program: Program) -> QuerySet[Task]:
    """Every task but milestones, follow-ups and the parts of a synthesis."""
    return (
        program.tasks.exclude(status=Task.Status.CANCELLED)
        .exclude(type__in=(Task.FOLLOW_UP, Task.CONTRIBUTION))
        .exclude(type="", duration_days=0)
        .select_related("gate")
        .defer("input_package")
        .order_by("due_date", "pk")
    )


def matrix(program: Program, tasks: Iterable[Task]) -> list[Raci]:
    """A stakeholder who was deactivated leaves a gap."""
    roles: dict[int, dict[Party, str]] = defaultdict(dict)
    cells = Involvement.objects.filter(task__program=program).exclude(stakeholder__active=False)
    for cell in cells.select_related("stakeholder__group", "group"):
        roles[cell.task_id][cell.party] = cell.role
    return [Raci(task, roles[task.pk]) for task in tasks]


def raci_of(task: Task) -> Raci:
    return matrix(task.program, [task])[0]


def parties_in(rows: Iterable[Raci]) -> list[Party]:
    """Group by group, each before its people."""

    def place(party: Party) -> tuple[int, int]:
        return (party.pk, 0) if isinstance(party, Group) else (party.group_id, party.pk)

    return sorted({party for row in rows for party in row.roles}, key=place)


def export_columns(rows: Iterable[Raci]) -> dict[str, str | Callable[[Raci], object]]:
    def role_of(party: Party) -> Callable[[Raci], object]:
        return lambda row: row.roles.get(party)

    return {
        _("Number"): "task__number",
        _("Deliverable"): "task__title",
        _("Gate"): "task__gate__code",
        _("Due"): "task__due_date",
        _("Gaps"): "gaps",
        **{
            f"{party} ({party.number if isinstance(party, Stakeholder) else _('group')})": role_of(party)
            for party in parties_in(rows)
        },
    }


def find_party(program: Program, text: str) -> Party:
    """A group by its name, or a stakeholder by number, address or name."""
    return group_named(program, text) or find_stakeholder(program, text)
