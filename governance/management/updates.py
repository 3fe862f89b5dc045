from argparse import BooleanOptionalAction
from typing import Any

from django.utils.translation import gettext as _

from communications.actions import plans
from communications.api.plans import PlanLineSerializer, reach_report
from communications.models.deliveries import Channel
from communications.models.plans import PlanLine
from communications.models.stakeholders import Audience
from communications.queries.plans import plan_lines
from communications.queries.stakeholders import find_group
from documents.management.arguments import given, required
from governance.actions.updates import draft_update
from governance.api.updates import StakeholderUpdateSerializer
from governance.queries.updates import find_readers
from orprogram.programs.command import ProgramCommand, find_numbered, paragraphs, table
from orprogram.programs.verbs import argument, day, verb
from orprogram.web.command import Output

LINE = argument("number", metavar="LINE")
NEEDED = (
    argument("--group", dest="groups", action="append", metavar="NAME"),
    argument("--frequency", choices=PlanLine.Frequency.values),
)
OPTIONAL = (
    argument("--content", choices=[*Audience.values, "own"], help="own: each group's own update"),
    argument("--channel", choices=Channel.values),
    argument("--starts", dest="starts_on", type=day, metavar="DATE"),
    argument("--unaided", action=BooleanOptionalAction, help="no approval, unless a reader is outside"),
)


def _plan(lines: list[PlanLine], empty: str) -> Output:
    rows = (
        [
            line.number,
            ", ".join(map(str, line.groups.all())),
            line.content or _("own"),
            line.channel,
            line.frequency,
            _("outside only") if line.unaided else _("always"),
            line.next_on if line.active else _("paused"),
        ]
        for line in lines
    )
    headers = [_("Line"), _("Groups"), _("Content"), _("Channel"), _("Frequency"), _("Approval"), _("Next")]
    return Output({"lines": PlanLineSerializer(lines, many=True).data}, table(headers, rows, empty))


def _line(line: PlanLine) -> Output:
    return Output(PlanLineSerializer(line).data, _plan([line], "").text)


class PlanVerbs(ProgramCommand):
    def _terms(self, values: dict[str, Any]) -> dict[str, Any]:
        terms = given(values)
        if "groups" in terms:
            terms["groups"] = [find_group(self.program, name) for name in terms["groups"]]
        return terms | ({"content": ""} if terms.get("content") == "own" else {})

    @verb(
        "stakeholder-update",
        "Draft an update from the program's records, and print it.",
        argument("--audience", required=True, help=f"{', '.join(Audience.values)}, or a group's name"),
    )
    def stakeholder_update(self, audience: str) -> Output:
        readers = find_readers(self.program, audience)
        draft = draft_update(self.program, actor=self.actor, readers=readers)
        words = {"number": draft.number, "groups": ", ".join(map(str, readers.groups))}
        note = (
            _("%(number)s is a draft for: %(groups)s. Nothing goes before it is submitted and approved.")
            if readers.groups
            else _("%(number)s is a draft. No group has this audience yet, so it has no readers.")
        )
        return Output(
            StakeholderUpdateSerializer(draft).data, paragraphs(draft.subject, draft.body, note % words)
        )

    @verb("plan", "Show the communication plan.")
    def plan(self) -> Output:
        return _plan(list(plan_lines(self.program)), _("There is no plan yet. Begin with: comms plan-usual"))

    @verb("plan-usual", "Add a regular update for each group that has none, and word of gate decisions.")
    def plan_usual(self) -> Output:
        return _plan(plans.add_usual_lines(self.program, actor=self.actor), _("No group needs a line."))

    @verb("plan-add", "Add a line to the plan.", *map(required, NEEDED), *OPTIONAL)
    def plan_add(self, **values: Any) -> Output:
        return _line(plans.add_line(self.program, actor=self.actor, **self._terms(values)))

    @verb(
        "plan-edit",
        "Change a line, or pause it.",
        *(LINE, *NEEDED, *OPTIONAL),
        argument("--active", action=BooleanOptionalAction),
    )
    def plan_edit(self, number: str, **values: Any) -> Output:
        line = find_numbered(self.program.plan_lines.all(), number)
        return _line(plans.edit_line(line, actor=self.actor, **self._terms(values)))

    @verb("plan-remove", "Remove a line that has sent nothing.", LINE)
    def plan_remove(self, number: str) -> Output:
        plans.remove_line(find_numbered(self.program.plan_lines.all(), number), actor=self.actor)
        return self.plan.method(self)

    @verb("reach", "Copies delivered and acknowledged, for each line and group.")
    def reach(self) -> Output:
        data = reach_report(self.program)
        figures = {
            "intended": _("Intended"),
            "delivered": _("Delivered"),
            "percent": _("Reach (%)"),
            "acknowledged": _("Acknowledged"),
        }
        parts = [(line["number"], *each) for line in data["lines"] for each in line["groups"].items()]
        rows = (
            [line, group, *(reach[name] for name in figures)]
            for line, group, reach in (*parts, (_("All"), "", data["reach"]))
        )
        target = _("The target is %(target)g%%.") % data
        return Output(data, paragraphs(table([_("Line"), _("Group"), *figures.values()], rows), target))
