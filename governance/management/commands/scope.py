from typing import Any

from django.utils.translation import gettext as _

from governance.management.replanning import HOW, REASON, replanned
from governance.planning.changes import NewWork, ScopeChange
from orprogram.programs.command import ProgramCommand, table
from orprogram.programs.verbs import WithVerbs, argument, verb
from orprogram.programs.workstreams import SPECIALISTS
from orprogram.web.command import Output


def _several(flag: str, metavar: str, help: str) -> Any:
    return argument(flag, action="extend", nargs="+", default=[], metavar=metavar, help=help)


class Command(WithVerbs, ProgramCommand):
    help = "Show the program's scope, or add and remove work. Each change can be previewed first."

    @verb("show", "Show which workstreams are in scope.")
    def display(self) -> Output:
        scope = self.program.scope
        rows = ((each.value, each.label, _("yes") if each in scope else _("no")) for each in SPECIALISTS)
        return Output({"workstreams": scope}, table([_("Workstream"), _("Name"), _("In scope")], rows))

    @verb(
        "change",
        "Add or remove workstreams, and remove tasks.",
        _several("--add", "WORKSTREAM", "plan its work"),
        _several("--remove", "WORKSTREAM", "cancel its open work"),
        _several("--remove-task", "TASK", "cancel an open task"),
        REASON,
        *HOW,
    )
    def change(self, add: list[str], remove: list[str], remove_task: list[str], **how: Any) -> Output:
        terms = ScopeChange(add=tuple(add), remove=tuple(remove), remove_tasks=tuple(remove_task))
        return replanned(self, terms, **how)

    @verb(
        "add-task",
        "Add one piece of work.",
        argument("title"),
        argument("--workstream", required=True),
        argument("--gate", required=True, metavar="G"),
        argument("--type", default="document", help="a deliverable type"),
        argument("--description", default=""),
        argument("--days", dest="duration_days", type=int, default=5, metavar="N", help="working days"),
        argument("--gate-deliverable", action="store_true", help="the gate cannot pass without it"),
        _several("--depends-on", "TASK", "it waits for these"),
        _several("--needed-by", "TASK", "open tasks wait for it, and accepted ones turn stale"),
        REASON,
        *HOW,
    )
    def add_task(self, **given: Any) -> Output:
        work = NewWork(**{name: given.pop(name) for name in NewWork.model_fields})
        return replanned(self, ScopeChange(add_tasks=(work,)), **given)
