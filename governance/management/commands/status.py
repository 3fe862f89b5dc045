from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from governance.queries.past import records_on
from governance.queries.status import GateStatus, ProgramStatus
from orprogram.programs.command import ProgramCommand, paragraphs, table
from orprogram.programs.verbs import day
from orprogram.web.command import Output


class Command(ProgramCommand):
    help = "Show a program's progress, gates and workstreams."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--as-of", type=day, metavar="DATE", help="as it stood at the end of a past day")

    def run(self, **options: Any) -> Output:
        status = ProgramStatus(self.program, records_on(self.program, options["as_of"]))
        data = status.as_json()
        words = {"name": self.program.name, "code": self.program.code, "today": status.today}
        text = paragraphs(
            _("%(name)s (%(code)s) on %(today)s") % words,
            table(
                [_("Progress"), _("Health"), _("Blocked"), _("Overdue"), _("Messages waiting")],
                [
                    [
                        _percent(status.progress),
                        status.health,
                        status.blocked,
                        status.overdue,
                        data["messages_pending"],
                    ]
                ],
            ),
            table(
                [_("Gate"), _("Target"), _("Readiness"), _("State")],
                ([g.gate, g.gate.target_date, _percent(g.progress), _state(g)] for g in status.gates),
            ),
            table(
                [_("Workstream"), _("Tasks"), _("Completed"), _("Blocked"), _("Overdue"), _("Health")],
                (
                    [
                        each.workstream.label,
                        each.total,
                        each.completed,
                        each.blocked,
                        each.overdue,
                        each.health,
                    ]
                    for each in status.workstreams
                ),
            ),
            _("KPIs: %(green)d green, %(amber)d amber, %(red)d red, %(no_data)d with no data") % colours
            if (colours := data["governance"]["kpi_summary"])
            else "",
            (
                _("%(gate)s rests on old numbers. See: orprogram gate-since --gate %(gate)s")
                % {"gate": each.review.gate}
                for each in status.outdated_gates
            ),
            status.records.not_known,
        )
        return Output(data, text)


def _percent(value: object) -> str:
    return "" if value is None else f"{value}%"


def _state(status: GateStatus) -> str:
    if status.gate.passed_on:
        return _("Passed on %(day)s") % {"day": status.gate.passed_on}
    if status.on_track is None:
        return _("Next") if status.is_next else _("Later")
    pace = _("on track") if status.on_track else _("not on track")
    return (_("Next, %(pace)s") if status.is_next else _("Later, %(pace)s")) % {"pace": pace}
