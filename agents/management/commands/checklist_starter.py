from argparse import ArgumentParser
from typing import Any

from agents.actions.starter import apply_starter
from agents.management.handing_in import outcome
from orprogram.programs.command import ProgramCommand
from orprogram.web.command import Output


class Command(ProgramCommand):
    help = "Add the model-written starter checklist's items to each area that lacks them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--area", action="append", default=[], help="Only this one. May be repeated.")

    def run(self, **options: Any) -> Output:
        return outcome(apply_starter(self.program, actor=self.actor, areas=options["area"]), self.membership)
