import sys
from argparse import BooleanOptionalAction
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from communications.actions import stakeholders as actions
from communications.actions.raci import set_roles
from communications.actions.stakeholder_import import import_stakeholders
from communications.api import stakeholders as shapes
from communications.api.raci import RaciSerializer, roles_named
from communications.models.deliveries import Channel
from communications.models.stakeholders import Audience, Stakeholder
from communications.queries import raci
from communications.queries.stakeholder_grid import quarters
from communications.queries.stakeholders import (
    export_columns,
    find_group,
    find_stakeholder,
    groups,
    stakeholders,
)
from communications.stakeholder_table import stakeholder_template
from documents.management.arguments import DRY_RUN, OUT, given, required
from orprogram.errors import NotFound
from orprogram.programs.access import Permission, require
from orprogram.programs.command import ProgramCommand, find_numbered, paragraphs, table
from orprogram.programs.verbs import TABLE, WithVerbs, argument, pairs, table_in, verb
from orprogram.web.command import Output, write_file
from orprogram.web.listing import as_table

WHO = argument("who", metavar="WHO", help="a number, an email address or a name")
NEEDED = (argument("--name"), argument("--group"))
OPTIONAL = (
    *map(argument, ("--organisation", "--position", "--email", "--phone", "--notes")),
    *(argument(name, type=int, choices=range(1, 6)) for name in ("--influence", "--interest")),
    argument("--channel", choices=["", *Channel.values]),
    argument("--external", action=BooleanOptionalAction, help="outside the organisation"),
)
AUDIENCE = argument("--audience", choices=Audience.values)
GROUP = argument("group", metavar="GROUP")


def _saved(out: Path, rows: Any, columns: Any) -> Output:
    write_file(out, as_table(rows, columns, out.stem, out.suffix.lower()[1:] or out.name))
    return Output({"file": str(out)}, _("Wrote %(file)s.") % {"file": out})


class Command(WithVerbs, ProgramCommand):
    help = "Keep the register of stakeholders, their groups and the RACI."

    def _listed(self, people: list[Stakeholder]) -> Output:
        data = shapes.StakeholderSerializer(people, many=True, context={"membership": self.membership}).data
        columns = {
            "number": _("Number"),
            "name": _("Name"),
            "organisation": _("Organisation"),
            "group": _("Group"),
        }
        if self.sees_confidential:
            columns |= {"email": _("Email"), "influence": _("Influence"), "interest": _("Interest")}
        rows = ([*(each[name] for name in columns), _("yes") if each["active"] else _("no")] for each in data)
        return Output({"stakeholders": data}, table([*columns.values(), _("Active")], rows, _("None.")))

    def _shown(self, person: Stakeholder) -> Output:
        data = shapes.StakeholderSerializer(person, context={"membership": self.membership}).data
        return Output(
            data, "\n".join(f"{name}: {value}" for name, value in data.items() if value not in (None, ""))
        )

    def _details(self, values: dict[str, Any]) -> dict[str, Any]:
        details = given(values)
        return details | ({"group": find_group(self.program, details["group"])} if "group" in details else {})

    @verb(
        "list",
        "List them.",
        argument("--group"),
        argument("--inactive", action="store_true", help="those too"),
    )
    def listing(self, group: str | None, inactive: bool) -> Output:
        filters = self._details({"group": group, "active": None if inactive else True})
        return self._listed(list(stakeholders(self.program).filter(**filters)))

    @verb("show", "Show one.", WHO)
    def show_one(self, who: str) -> Output:
        return self._shown(find_stakeholder(self.program, who))

    @verb("add", "Add one.", *map(required, NEEDED), *OPTIONAL)
    def add(self, **values: Any) -> Output:
        return self._shown(actions.add_stakeholder(self.program, actor=self.actor, **self._details(values)))

    @verb("edit", "Change their details.", WHO, *NEEDED, *OPTIONAL)
    def edit(self, who: str, **values: Any) -> Output:
        person = find_stakeholder(self.program, who)
        return self._shown(actions.edit_stakeholder(person, actor=self.actor, **self._details(values)))

    @verb("deactivate", "Write to them no more.", WHO)
    def deactivate(self, who: str) -> Output:
        return self.edit.method(self, who, active=False)

    @verb("reactivate", "Write to them again.", WHO)
    def reactivate(self, who: str) -> Output:
        return self.edit.method(self, who, active=True)

    @verb("webhook", "Read their Teams webhook from standard input. An empty line removes it.", WHO)
    def webhook(self, who: str) -> Output:
        return self.edit.method(self, who, webhook=sys.stdin.readline())

    @verb("import", "Add and change them from a table: every row, or none.", *TABLE, DRY_RUN)
    def import_table(self, dry_run: bool, **source: Any) -> Output:
        outcome = import_stakeholders(self.program, actor=self.actor, dry_run=dry_run, **table_in(**source))
        rows = (
            [
                each.row,
                each.stakeholder,
                each.name,
                "; ".join(
                    f"{name}: {_('erased') if new == '' else new}"
                    for name, (_old, new) in each.changes.items()
                ),
            ]
            for each in outcome.rows
        )
        text = paragraphs(
            [outcome.summary, _("Nothing is saved.") if dry_run else ""],
            table([_("Row"), _("Number"), _("Name"), _("Now")], rows),
            outcome.warnings,
            outcome.notes,
        )
        return Output(outcome.as_json(), text)

    @verb("export", "Write the register as a table that imports back.", OUT)
    def export(self, out: Path) -> Output:
        return _saved(out, stakeholders(self.program), export_columns(confidential=self.sees_confidential))

    @verb("template", "Write a blank workbook to fill in.", OUT)
    def template(self, out: Path) -> Output:
        write_file(out, stakeholder_template())
        return Output({"file": str(out)}, _("Wrote %(file)s.") % {"file": out})

    @verb("groups", "List the groups.")
    def list_groups(self) -> Output:
        data = shapes.StakeholderGroupSerializer(groups(self.program), many=True).data
        rows = ([each["name"], each["audience"], each["size"]] for each in data)
        return Output({"groups": data}, table([_("Group"), _("Audience"), _("People")], rows, _("None.")))

    @verb("group-add", "Add a group.", GROUP, required(AUDIENCE))
    def add_group(self, group: str, audience: str) -> Output:
        actions.add_group(self.program, actor=self.actor, name=group, audience=audience)
        return self.list_groups.method(self)

    @verb("group-edit", "Change a group's name or audience.", GROUP, argument("--name"), AUDIENCE)
    def edit_group(self, group: str, **values: Any) -> Output:
        actions.edit_group(find_group(self.program, group), actor=self.actor, **values)
        return self.list_groups.method(self)

    @verb("group-remove", "Remove a group that nothing uses.", GROUP)
    def remove_group(self, group: str) -> Output:
        actions.remove_group(find_group(self.program, group), actor=self.actor)
        return self.list_groups.method(self)

    @verb("grid", "Who is in each quarter of the influence and interest grid.")
    def grid(self) -> Output:
        require(self.actor, Permission.SEE_CONFIDENTIAL, self.program)
        found = quarters(stakeholders(self.program).filter(active=True))
        data = shapes.QuarterSerializer(found, many=True, context={"membership": self.membership}).data
        blocks = ([f"{each.strategy.label}. {each.advice}", self._listed(each.people).text] for each in found)
        return Output({"quarters": data}, paragraphs(*blocks))

    def _matrix(self, rows: list[raci.Raci]) -> Output:
        lines = (
            [
                row.task.number,
                row.task.title,
                "; ".join(f"{role} {party}" for party, role in row.roles.items()),
                "; ".join(row.gaps),
            ]
            for row in rows
        )
        text = table([_("Number"), _("Deliverable"), _("Roles"), _("Gaps")], lines, _("None."))
        return Output({"deliverables": RaciSerializer(rows, many=True).data}, text)

    @verb(
        "raci",
        "Show the RACI, or write it as a table.",
        argument("--gate"),
        argument("--gaps", action="store_true", help="only deliverables with a gap"),
        argument("--out", type=Path, metavar="FILE"),
    )
    def show_raci(self, gate: str | None, gaps: bool, out: Path | None) -> Output:
        if gate and not self.program.gates.filter(code__iexact=gate).exists():
            raise NotFound(_("This program has no gate %(code)s.") % {"code": gate})
        tasks = raci.deliverables(self.program).filter(**given({"gate__code__iexact": gate}))
        rows = [row for row in raci.matrix(self.program, tasks) if row.gaps or not gaps]
        return _saved(out, rows, raci.export_columns(rows)) if out else self._matrix(rows)

    @verb(
        "raci-set",
        "Give roles in one deliverable.",
        argument("task", metavar="TASK"),
        argument("roles", nargs="+", metavar="WHO=ROLE", help="R, A, AR, C or I; nothing takes it away"),
    )
    def set_raci(self, task: str, roles: list[str]) -> Output:
        found, named = (
            find_numbered(self.program.tasks.all(), task),
            roles_named(self.program, pairs(roles, "raci-set")),
        )
        return self._matrix([set_roles(found, actor=self.actor, roles=named)])
