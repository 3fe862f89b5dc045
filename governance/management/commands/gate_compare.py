from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from governance.gates.differences import Change
from governance.management.history import differences_text
from governance.queries.comparison import compare_gates
from orprogram.programs.command import ProgramCommand, paragraphs
from orprogram.web.command import Output


class Command(ProgramCommand):
    help = "Show what was added, removed, moved or re-approved between two gates."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("first", metavar="FROM", help="a gate, such as G1")
        parser.add_argument("second", metavar="TO")
        parser.add_argument("--change", default="", choices=Change.values, help="only changes of this sort")

    def run(self, **options: Any) -> Output:
        asked = {name: options[name] for name in ("first", "second", "change")}
        found = compare_gates(self.program, reader=self.actor, **asked)
        sides = (
            _("%(gate)s, %(when)s: readiness %(readiness)s%%, recommendation %(recommendation)s.")
            % (side.as_json() | {"when": side.when})
            for side in found.sides
        )
        return Output(found.as_json(), paragraphs(sides, *differences_text(found.changes)))
