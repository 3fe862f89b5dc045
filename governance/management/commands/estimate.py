from typing import Any

from django.utils.translation import gettext as _

from agents.management.handing_in import find_task
from governance.actions.estimates import clear_estimate, set_estimate
from governance.api.forecast import EstimateSerializer
from governance.queries.forecast import estimates_of
from orprogram.programs.command import ProgramCommand, table
from orprogram.programs.verbs import WithVerbs, argument, verb
from orprogram.web.command import Output

TASK = argument("task", metavar="TASK", help="its number, key or title")


class Command(WithVerbs, ProgramCommand):
    help = "Give a task its own three-point estimate for the forecast."

    @verb("list", "List the estimates.")
    def list_them(self) -> Output:
        found = estimates_of(self.program)
        text = table(
            [_("Task"), _("Optimistic"), _("Most likely"), _("Pessimistic")],
            ([each.task, each.optimistic, each.task.duration_days, each.pessimistic] for each in found),
            _("No task has its own estimate."),
        )
        return Output({"estimates": EstimateSerializer(found, many=True).data}, text)

    @verb(
        "set",
        "Set the two ends, in working days for the whole task.",
        TASK,
        argument("--optimistic", type=int, required=True, metavar="N"),
        argument("--pessimistic", type=int, required=True, metavar="N"),
    )
    def set_one(self, task: str, **ends: Any) -> Output:
        data = EstimateSerializer(set_estimate(find_task(self.program, task), actor=self.actor, **ends)).data
        text = _(
            "%(task)s takes %(optimistic)d to %(pessimistic)d working days, most likely %(most_likely)d."
        )
        return Output(data, text % data)

    @verb("clear", "Use the program's usual spread again.", TASK)
    def clear(self, task: str) -> Output:
        found = find_task(self.program, task)
        clear_estimate(found, actor=self.actor)
        data = {"task": found.number}
        return Output(data, _("%(task)s has the program's usual spread again.") % data)
