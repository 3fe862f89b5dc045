from datetime import date
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _

from communications.management.roadmap import amount
from governance.actions import kpis as actions
from governance.actions.breaches import close_action
from governance.api.kpi_shapes import CorrectiveActionSerializer
from governance.kpis.metrics import Perspective
from governance.management.kpis import as_json
from governance.models.kpis import Kpi
from governance.queries.breaches import breaches, find_breach
from governance.queries.kpi_catalogue import Catalogue
from governance.queries.kpi_page import KpiFile, find_place
from orprogram.programs.command import ProgramCommand, paragraphs, table
from orprogram.programs.verbs import WithVerbs, argument, day, verb
from orprogram.web.command import Output

KEY = argument("key", metavar="KEY")
PLACE = argument("--workstream", metavar="NAME", help="this workstream's, not the program's")
DAYS_PRINTED = 10


class Command(WithVerbs, ProgramCommand):
    help = "Set targets, add KPIs, enter readings and close corrective actions."

    @verb("list", "List the KPIs and the quality criteria, with their keys and targets.")
    def listed(self) -> Output:
        catalogue = Catalogue(self.program)
        rows = [
            {"key": key, "title": str(each.title), "group": each.group.value, **vars(catalogue.limits(each))}
            | {"manual": each.is_manual, "enabled": key not in catalogue.off}
            for key, each in catalogue.metrics.items()
        ]
        headings = [_("Key"), _("KPI"), _("Group"), _("Target"), _("Red limit"), _("Manual"), _("On")]
        words = {True: _("yes"), False: _("no")}
        lines = ([words[each] if isinstance(each, bool) else each for each in row.values()] for row in rows)
        return Output(rows, table(headings, lines))

    def _shown(self, key: str, workstream: str | None = None, said: str = "") -> Output:
        self.program.refresh_from_db()
        file = KpiFile(self.program, key, workstream)
        data = {
            "key": key,
            "enabled": file.enabled,
            "readings": [as_json(each) for each in file.readings],
            "history": [vars(each) for each in file.history],
        }
        today = (
            [each.place, each.shown, each.colour, each.target_shown, each.limit, each.basis]
            for each in file.readings
        )
        before = ([each.day, each.value, each.health] for each in file.history[:DAYS_PRINTED])
        text = paragraphs(
            said,
            [
                str(file.metric.title),
                str(file.metric.method),
                "" if file.enabled else _("It is switched off."),
            ],
            table([_("Scorecard"), _("Value"), _("Status"), _("Target"), _("Red limit"), _("Basis")], today),
            "" if said else table([_("Snapshot"), _("Value"), _("Status")], before),
        )
        return Output(data, text)

    @verb("show", "Show one KPI, with its history.", KEY, PLACE)
    def one(self, key: str, workstream: str | None) -> Output:
        return self._shown(key, workstream)

    @verb(
        "set-target",
        "Set the target, the red limit or both.",
        KEY,
        argument("--target", type=amount),
        argument("--limit", type=amount, help="red beyond this"),
        PLACE,
    )
    def set_target(self, key: str, workstream: str | None, **limits: Decimal | None) -> Output:
        place = find_place(self.program, workstream)
        actions.set_target(
            self.program,
            key,
            actor=self.actor,
            workstream=place,
            target=limits["target"],
            limit=limits["limit"],
        )
        return self._shown(key, place, _("The target is saved."))

    @verb("reset-target", "Put both back to their defaults.", KEY, PLACE)
    def reset_target(self, key: str, workstream: str | None) -> Output:
        place = find_place(self.program, workstream)
        actions.reset_target(self.program, key, actor=self.actor, workstream=place)
        return self._shown(key, place, _("The target is back to its default."))

    @verb("off", "Take a KPI off the scorecard.", KEY)
    def off(self, key: str) -> Output:
        actions.switch_kpi(self.program, key, actor=self.actor, enabled=False)
        return self._shown(key, said=_("The KPI is switched off."))

    @verb("on", "Put it back.", KEY)
    def on(self, key: str) -> Output:
        actions.switch_kpi(self.program, key, actor=self.actor, enabled=True)
        return self._shown(key, said=_("The KPI is switched on."))

    @verb(
        "add",
        "Add a KPI whose readings people enter.",
        argument("title", metavar="TITLE"),
        argument("--perspective", choices=Perspective.values, required=True),
        argument("--target", type=amount, required=True),
        argument("--limit", type=amount, required=True, help="red beyond this"),
        argument("--better", choices=Kpi.Better.values, default=Kpi.Better.HIGHER.value),
        argument("--unit", default=""),
        argument("--method", default="", help="how it is measured"),
        argument("--key", default="", help="made from TITLE if left out"),
        argument("--workstream", metavar="NAME", help="the one that keeps it"),
    )
    def add(self, workstream: str | None, **values: Any) -> Output:
        kpi = actions.add_kpi(
            self.program, actor=self.actor, workstream=find_place(self.program, workstream), **values
        )
        return self._shown(kpi.key, said=_("Added as %(key)s.") % {"key": kpi.key})

    @verb(
        "record",
        "Enter a reading of a manual KPI.",
        KEY,
        argument("value", type=amount, metavar="VALUE"),
        argument("--on", type=day, metavar="DATE", help="today if left out"),
        argument("--note", default=""),
        PLACE,
    )
    def record(self, key: str, value: Decimal, on: date | None, note: str, workstream: str | None) -> Output:
        place = find_place(self.program, workstream)
        actions.record_reading(
            self.program, key, actor=self.actor, value=value, workstream=place, day=on, note=note
        )
        return self._shown(key, place, _("The reading is entered."))

    @verb("actions", "List the corrective actions.")
    def corrective_actions(self) -> Output:
        found = list(breaches(self.program))
        lines = (
            [each.task, each.task.assignee, each.task.due_date, each.task.get_status_display()]
            for each in found
        )
        text = table([_("Action"), _("Owner"), _("Due"), _("Status")], lines, _("No KPI has opened one."))
        return Output(CorrectiveActionSerializer(found, many=True).data, text)

    @verb(
        "close",
        "Close a corrective action.",
        argument("task", metavar="TASK"),
        argument("--note", required=True, help="what was done"),
    )
    def close(self, task: str, note: str) -> Output:
        breach = close_action(find_breach(self.program, task), actor=self.actor, note=note)
        return Output(CorrectiveActionSerializer(breach).data, _("The corrective action is closed."))
