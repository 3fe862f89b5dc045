from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from governance.api.reports import gate_named
from governance.management.reports import as_of_now
from governance.models.reports import Level
from orprogram.programs.command import ProgramCommand
from orprogram.web.command import Output


class Command(ProgramCommand):
    help = (
        "Print the executive briefing as of now, or write its slides. `report issue briefing` registers it."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--executive", action="store_true", help="the only kind, so it may be left out")
        parser.add_argument("--gate", metavar="G", help="for the meeting of this gate")
        parser.add_argument("--out", type=Path, metavar="FILE", help=".pptx, .pdf, .xlsx or .docx")

    def run(self, **options: Any) -> Output:
        gate = gate_named(self.program, options["gate"])
        return as_of_now(self.program, Level.BRIEFING, gate, options["out"])
