from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from agents.actions.failed_jobs import discard_failed_job, retry_failed_job
from agents.api.health import FailedJobSerializer
from agents.models.health import FailedJob
from agents.queries.health import failed_jobs, require_keeper
from orprogram.programs.command import DatabaseCommand, find_numbered, find_program, table
from orprogram.programs.verbs import WithVerbs, argument, verb
from orprogram.web.command import Output

NUMBER = argument("number", metavar="JOB", help="such as JOB-001")


def _settled(failed: FailedJob) -> Output:
    return Output(FailedJobSerializer(failed).data, f"{failed}: {failed.get_state_display()}")


class Command(WithVerbs, DatabaseCommand):
    help = "List, retry and discard the background jobs that keep failing."

    def add_shared_arguments(self, parser: ArgumentParser) -> None:
        super().add_shared_arguments(parser)
        whose = parser.add_mutually_exclusive_group()
        whose.add_argument("--project", help="a program's code or name; not needed where there is only one")
        whose.add_argument("--installation", action="store_true", help="the jobs that are no program's")

    def prepare(self, options: dict[str, Any]) -> None:
        program = None if options["installation"] else find_program(options["project"], self.actor)
        require_keeper(self.actor, program)
        self.failed = failed_jobs(program)

    @verb("list", "List those that wait.", argument("--all", action="store_true", help="settled ones too"))
    def listing(self, all: bool) -> Output:
        rows = self.failed if all else self.failed.filter(state=FailedJob.State.WAITING)
        text = table(
            [_("Job"), _("State"), _("Purpose"), _("Error")],
            ([each.number, each.get_state_display(), each.purpose, each.error] for each in rows),
            _("No failed job is waiting."),
        )
        return Output({"jobs": FailedJobSerializer(rows, many=True).data}, text)

    @verb("retry", "Give one all its tries afresh.", NUMBER)
    def retry(self, number: str) -> Output:
        return _settled(retry_failed_job(find_numbered(self.failed, number), actor=self.actor))

    @verb("discard", "Leave one undone.", NUMBER, argument("--reason", required=True))
    def discard(self, number: str, reason: str) -> Output:
        failed = find_numbered(self.failed, number)
        return _settled(discard_failed_job(failed, actor=self.actor, reason=reason))
