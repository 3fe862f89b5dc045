from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from governance.management.history import differences_text
from governance.queries.gates import find_gate
from governance.queries.since import since_decision
from orprogram.programs.command import ProgramCommand, paragraphs
from orprogram.web.command import Output


class Command(ProgramCommand):
    help = "Show what has changed in a gate's evidence since it was decided."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--gate", required=True, metavar="G")

    def run(self, **options: Any) -> Output:
        since = since_decision(find_gate(self.program, options["gate"]), reader=self.actor)
        data = since.as_json()
        heading = [
            _("%(gate)s was decided on %(decided_on)s: %(outcome)s.") % data,
            _("It rests on old numbers. The decision stands.") if since.rests_on_old_numbers else "",
        ]
        return Output(data, paragraphs(heading, *differences_text(since.changes)))
