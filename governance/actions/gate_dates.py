"""Moving gates. This runs within `change_plan`, which has locked and authorised."""

from collections.abc import Iterator, Mapping
from datetime import date

from django.utils.translation import gettext as _

from governance.planning.changes import GateDates
from governance.planning.impact import Consequence, Made, Topic
from governance.queries.gates import find_gate
from orprogram.errors import Refused
from orprogram.programs.models import Actor, Gate, Program
from orprogram.programs.writing import assign, record
from orprogram.work.actions.planning import require_plausible
from orprogram.work.models import Task


def _require_order(program: Program, dates: Mapping[str, date]) -> None:
    days = {
        gate.code: gate.passed_on or dates.get(gate.code, gate.target_date) for gate in program.gates.all()
    }
    for code, day in dates.items():
        for other, theirs in days.items():
            if day < theirs if other < code else day > theirs:
                message = _("Gates stay in order, and %(gate)s is on %(day)s.")
                raise Refused(message % {"gate": other, "day": theirs}, field="target_date")


def set_gate_dates(program: Program, dates: Mapping[str, date], *, actor: Actor, reason: str) -> list[str]:
    """The order is checked once all have moved. Says in words what did."""
    gates = [find_gate(program, code) for code in sorted(dates)]
    for gate in gates:
        if gate.passed_on:
            raise Refused(_("%(gate)s has been passed, so its date stands.") % {"gate": gate.code})
        require_plausible(dates[gate.code], "target_date")
    _require_order(program, dates)
    moves = []
    for gate in gates:
        if changes := assign(gate, {"target_date": dates[gate.code]}):
            gate.save()
            record(actor, "gate.moved", gate, changes=changes, reason=reason)
            moves.append("{}: {} → {}".format(gate.code, *changes["target_date"]))
    return moves


def _slip(gate: Gate, day: date) -> dict[str, date]:
    """The later gates, each as many working days away as `day` is from this gate's date."""
    calendar = gate.program.calendar
    days = calendar.days_between(gate.target_date, day)
    later = gate.program.gates.filter(code__gt=gate.code)
    return {each.code: max(day, calendar.add_days(each.target_date, days)) for each in later}


def _pinned(program: Program, dates: Mapping[str, date]) -> Iterator[Consequence]:
    for task in (
        program.tasks.filter(gate__code__in=dates).exclude(status__in=Task.CLOSED).select_related("gate")
    ):
        if task.gate and task.deadline and task.deadline < task.gate.target_date:
            text = _("It must still finish by %(day)s.") % {"day": task.deadline}
            yield Consequence(topic=Topic.PINNED, subject=str(task), text=text)
    for link in program.milestone_links.filter(target__in=dates):
        text = _("It follows %(id)s %(name)s in the schedule, which does not move with it.")
        words = {"id": link.milestone, "name": link.milestone_name}
        yield Consequence(topic=Topic.PINNED, subject=link.target, text=text % words)


def move_gates(program: Program, terms: GateDates, *, actor: Actor, reason: str) -> Made:
    gate, day = find_gate(program, terms.gate), terms.target_date
    require_plausible(day, "target_date")
    dates = {gate.code: day} | (_slip(gate, day) if terms.with_later and day != gate.target_date else {})
    if not (moves := set_gate_dates(program, dates, actor=actor, reason=reason)):
        message = _("%(gate)s is already on %(day)s.") % {"gate": gate.code, "day": day}
        raise Refused(message, field="target_date")
    return Made("; ".join(moves), reason, list(_pinned(program, dates)), dates=dates)
