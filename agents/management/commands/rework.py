from django.utils.translation import gettext as _

from agents.management.handing_in import find_task
from orprogram.errors import NotFound
from orprogram.facts.lineage.confirming import confirm_deliverables, news_of
from orprogram.facts.lineage.neighbours import Above, neighbourhood
from orprogram.facts.lineage.queue import rework_queue
from orprogram.facts.lineage.reading import Lineage
from orprogram.programs.command import ProgramCommand, paragraphs, table
from orprogram.programs.verbs import WithVerbs, argument, verb
from orprogram.web.command import Output


def _state(each: Above) -> str:
    return each.link.news if each.link.has_moved else _("Stale") if each.stale else ""


class Command(WithVerbs, ProgramCommand):
    help = "See what is stale and what a deliverable rests on, or confirm that it still holds."

    @verb("list", "Show what is stale, in the order of rework.")
    def listing(self) -> Output:
        rows = [each.as_json() for each in rework_queue(self.program, self.membership)]
        lines = (
            [f"{row['place']}. {row['task'] or ''} {row['title']} ({row['owner']})"]
            + [f"   {line}" for line in (*row["reasons"], row["next_step"])]
            for row in rows
        )
        return Output({"rework": rows}, paragraphs(*lines) or _("Nothing is stale."))

    @verb(
        "lineage", "Show what a deliverable rests on, and what rests on it.", argument("task", metavar="TASK")
    )
    def lineage(self, task: str) -> Output:
        found, lineage = find_task(self.program, task), Lineage(self.program)
        if (product := lineage.product_of(found)) is None:
            raise NotFound(_("%(task)s has no accepted deliverable.") % {"task": found.number})
        around = neighbourhood(lineage, product, self.membership)
        text = paragraphs(
            f"{product.name} ({product.document})",
            table(
                [_("It rests on"), _("Kind"), _("As"), _("Since")],
                ([each.link.source.title, each.kind, each.used, _state(each)] for each in around.above),
                _("It rests on nothing that is recorded here."),
            ),
            table(
                [_("Resting on it"), _("How"), _("State")],
                (
                    [
                        e.product.name,
                        _("directly") if e.direct else _("downstream"),
                        _("Stale") if e.stale else "",
                    ]
                    for e in around.below
                ),
                _("Nothing rests on it."),
            ),
        )
        return Output(around.as_json(), text)

    @verb(
        "confirm",
        "Say that stale deliverables still hold.",
        argument("tasks", metavar="TASK", nargs="+"),
        argument("--reason", required=True),
    )
    def confirm(self, tasks: list[str], reason: str) -> Output:
        self.require_person()
        found = [find_task(self.program, name) for name in tasks]
        given = confirm_deliverables(self.program, actor=self.actor, tasks=found, reason=reason)
        data = [
            {
                "number": each.number,
                "task": each.task and each.task.number,
                "approval": each.approval and each.approval.number,
            }
            for each in given
        ]
        return Output({"confirmations": data}, "\n".join(map(news_of, given)))
