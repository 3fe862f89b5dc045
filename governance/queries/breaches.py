"""Corrective actions, and what a scorecard asks to be done about them."""

from dataclasses import dataclass, field

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from governance.kpis.breaches import has_recovered, spot_of, unanswered
from governance.kpis.results import Reading, Scorecard
from governance.models.kpis import Breach
from governance.queries.kpi_catalogue import Catalogue
from governance.queries.kpis.registers import start_up_gate
from governance.queries.records import Records
from orprogram.errors import NotFound
from orprogram.programs.models import Program
from orprogram.work.health import Health
from orprogram.work.models import Task

_OPEN = ~Q(task__status__in=Task.CLOSED)


def breaches(program: Program) -> QuerySet[Breach]:
    return Breach.objects.filter(kpi__program=program).select_related(
        "kpi__program", "task__program", "task__assignee"
    )


def open_actions(program: Program) -> QuerySet[Breach]:
    return breaches(program).filter(_OPEN)


def find_breach(program: Program, task: str) -> Breach:
    if found := breaches(program).filter(task__number__iexact=task).first():
        return found
    raise NotFound(_("There is no corrective action %(task)s.") % {"task": task[:40]})


@dataclass
class Due:
    to_open: list[Reading] = field(default_factory=list)
    recovered: list[Breach] = field(default_factory=list)
    # Red again while its action is still open.
    relapsed: list[Breach] = field(default_factory=list)
    # Its KPI is switched off, or its workstream has left the scope.
    moot: list[Breach] = field(default_factory=list)

    def __bool__(self) -> bool:
        return any(vars(self).values())


def what_is_due(records: Records, scorecard: Scorecard) -> Due:
    program, policy, today, due = records.program, records.policy, records.today, Due()
    catalogue = Catalogue(program)
    metrics, answered = catalogue.metrics, set()
    readings = [each for each in scorecard.readings if each.key not in catalogue.off]
    for breach in breaches(program).filter(Q(ended_on=None) | _OPEN):
        spot = breach.cause, breach.workstream
        own = [each for each in readings if spot_of(each, metrics) == spot]
        if not own:
            due.moot.append(breach)
            continue
        if breach.ended_on is None and has_recovered(own):
            due.recovered.append(breach)
        elif breach.ended_on and any(each.health == Health.RED for each in own):
            due.relapsed.append(breach)
        if breach not in due.recovered or not breach.task.is_closed:
            answered.add(spot)

    settled = (today - program.tracked_from).days >= policy.kpi_grace_days
    gate = start_up_gate(records)
    near = gate is not None and (gate.target_date - today).days <= policy.kpi_start_up_days
    pressing = [
        each for each in readings if each.manual or (settled and (near or not metrics[each.key].for_start_up))
    ]
    if due_now := list(unanswered(pressing, metrics, answered)):
        room = policy.kpi_daily_actions - breaches(program).filter(began_on=today).count()
        due.to_open = due_now[: max(room, 0)]
    return due
