from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from agents.actions.deliverables import upload_deliverable
from agents.actions.registers import find_register, submit_register
from agents.management.handing_in import find_task, outcome
from agents.management.marking import add_marked_flag, check_marked_path
from agents.management.reading import add_reading_flags, flag_hint, reading_options
from agents.models import Submission
from agents.queries.clashes import OnClash
from agents.queries.files import marked_file_of
from agents.queries.production import facts_of, form_of
from agents.registers.catalogue import register_types
from documents.management.uploads import upload_of
from orprogram.errors import Unreadable
from orprogram.programs.command import ProgramCommand
from orprogram.programs.verbs import pairs
from orprogram.web.command import Output, write_file

_FOR_REGISTERS = (
    "sheet",
    "date_order",
    "decimal",
    "header_row",
    "column",
    "figures_changed",
    "reason",
    "evidence",
    "marked",
    "merge",
    "overwrite",
)


class Command(ProgramCommand):
    help = "Hand in a register, or a task's document."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE")
        what = parser.add_mutually_exclusive_group(required=True)
        what.add_argument("--type", help="The register. One of: " + ", ".join(register_types()))
        what.add_argument("--task", help="The task that FILE, a PDF or DOCX, is the deliverable of.")
        add_reading_flags(parser)
        add_marked_flag(parser)
        parser.add_argument(
            "--figures-changed", default="", metavar="REASON", help="Why it differs from baseline facts."
        )
        parser.add_argument("--reason", default="", help="Why the rows that it clears no longer block.")
        parser.add_argument("--evidence", metavar="FILE", help="The document that shows it.")
        clashes = parser.add_mutually_exclusive_group()
        clashes.add_argument("--merge", action="store_true", help="Keep what was done since FILE's export.")
        clashes.add_argument("--overwrite", action="store_true", help="Undo what was done since its export.")
        parser.add_argument(
            "--fact", action="append", default=[], metavar="KEY=VALUE", help="A fact that the document uses."
        )
        parser.add_argument(
            "--document", action="append", default=[], metavar="NUMBER", help="A document that it rests on."
        )

    def run(self, **options: Any) -> Output:
        task = None if options["task"] is None else find_task(self.program, options["task"])
        if task is None or form_of(task) == "register":
            if options["fact"] or options["document"]:
                raise Unreadable(
                    _("A register takes no --fact or --document: its rows say what it rests on.")
                )
            check_marked_path(options["marked"], options["file"])
            submission = self._register(task.type if task else options["type"], options)
            if options["marked"]:
                write_file(options["marked"], marked_file_of(submission).data)
            return outcome(submission, self.membership)
        if flags := [f"--{name.replace('_', '-')}" for name in _FOR_REGISTERS if options[name]]:
            raise Unreadable(_("Only a register takes %(flags)s.") % {"flags": ", ".join(flags)})
        submission = upload_deliverable(
            task,
            actor=self.actor,
            upload=upload_of(options["file"]),
            facts=dict.fromkeys(facts_of(task)) | pairs(options["fact"], "--fact"),
            documents=options["document"],
        )
        return outcome(submission, self.membership)

    def _register(self, type: str, options: dict[str, Any]) -> Submission:
        try:
            return submit_register(
                find_register(self.program, type),
                actor=self.actor,
                upload=upload_of(options["file"]),
                options=reading_options(options),
                figures_changed=options["figures_changed"],
                reason=options["reason"],
                evidence=upload_of(options["evidence"]) if options["evidence"] else None,
                on_clash=next((each for each in OnClash if options.get(each)), OnClash.REJECT),
            )
        except Unreadable as error:
            raise Unreadable(error.message + flag_hint(error), problems=error.problems) from error
