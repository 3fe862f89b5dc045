from contextlib import suppress
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from documents.management.uploads import upload_of
from documents.uploads import Upload
from governance.actions import milestone_links
from governance.actions.schedules import already_current, import_schedule
from governance.api import schedule_shapes as shapes
from governance.management.replanning import HOW, replanned
from governance.management.schedules import file_output, import_output, links_table
from governance.planning.changes import LinkedDates
from governance.queries.schedules import plan_file, require_schedule
from governance.schedules.projects import ProjectNeeded
from orprogram.errors import Unreadable
from orprogram.formats.schedules import limits, read_schedule
from orprogram.programs.command import ProgramCommand
from orprogram.programs.verbs import WithVerbs, argument, verb
from orprogram.web.command import Output, write_file

FILE = argument("file", help="Primavera XER, Primavera XML or MS Project XML")
TARGET = argument("target", help="a date fact's key, a gate's code or a task's number")


def _load(file: str) -> Upload:
    # A huge file is refused before it is loaded; upload_of explains one that cannot be opened.
    with suppress(OSError):
        limits.check_size(Path(file).stat().st_size)
    return upload_of(file)


class Command(WithVerbs, ProgramCommand):
    help = "Inspect or import a Primavera or MS Project file, link its milestones, or export the plan."

    def perform(self, options: dict[str, Any]) -> Output:
        return self.run(**options) if self.verb.name == "inspect" else super().perform(options)

    @verb("inspect", "Show a file's projects and milestones. Needs no database.", FILE)
    def inspect(self, file: str) -> Output:
        upload = _load(file)
        return file_output(read_schedule(upload.data, upload.name))

    @verb(
        "import",
        "Import a file as the current schedule.",
        FILE,
        argument("--choose", default="", metavar="PROJECT", help="which of the file's projects"),
    )
    def import_file(self, file: str, choose: str) -> Output:
        try:
            result = import_schedule(self.program, actor=self.actor, upload=_load(file), project=choose)
        except ProjectNeeded as question:
            raise Unreadable(f"{question} {_('Name it with --choose.')}") from question
        news = _("Imported as %(number)s.") % {"number": result.schedule}
        return import_output(result.schedule, news if result.is_new else already_current(result.schedule))

    @verb("show", "Show the current schedule, what moved, and the linked dates.")
    def show_schedule(self) -> Output:
        schedule = require_schedule(self.program)
        return import_output(schedule, schedule.number)

    @verb(
        "link",
        "Make a date follow a milestone.",
        argument("milestone", help="its ID in the schedule"),
        TARGET,
        argument("--lag", type=int, default=0, metavar="DAYS", help="working days after it; may be negative"),
    )
    def link(self, milestone: str, target: str, lag: int) -> Output:
        linked = milestone_links.link_milestone(
            self.program, actor=self.actor, milestone=milestone, target=target, lag_days=lag
        )
        return Output(shapes.LinkedDateSerializer(linked).data, links_table([linked]))

    @verb("unlink", "Remove a link.", TARGET)
    def unlink(self, target: str) -> Output:
        milestone_links.unlink_milestone(self.program, actor=self.actor, target=target)
        return Output({"target": target}, _("%(target)s no longer follows a milestone.") % {"target": target})

    @verb(
        "apply",
        "Give linked gates and tasks their implied dates.",
        argument("targets", nargs="*", metavar="TARGET", help="without any, all that differ"),
        *HOW,
    )
    def apply(self, targets: list[str], **how: Any) -> Output:
        return replanned(self, LinkedDates(only=tuple(targets)), **how)

    @verb("propose", "Propose the linked facts that differ again.")
    def propose(self) -> Output:
        change = milestone_links.propose_linked_facts(self.program, actor=self.actor)
        news = _("%(number)s is waiting for approval.") % {"number": change.number}
        return Output(shapes.ProposedSerializer(change).data, news)

    @verb("export", "Write the OR plan as MS Project XML.", argument("--out", required=True, metavar="FILE"))
    def export(self, out: str) -> Output:
        write_file(out, plan_file(self.program).data)
        return Output({"file": out}, _("Wrote %(file)s.") % {"file": out})
