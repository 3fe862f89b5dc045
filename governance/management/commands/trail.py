from argparse import ArgumentParser
from typing import Any

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from governance.management.history import behind
from governance.queries.past import records_on
from governance.queries.trails import FoundTrail, all_trails, find_trail
from orprogram.programs.command import ProgramCommand, paragraphs, table
from orprogram.programs.verbs import day
from orprogram.web.command import Output

LONGEST_VALUE = 60


class Command(ProgramCommand):
    help = "Show where a figure comes from, and who approved its sources. With none named, list the figures."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("figure", nargs="?", metavar="FIGURE", help="such as overdue or G3.readiness")
        parser.add_argument("--gate", default="", metavar="G", help="a gate's figures, not the dashboard's")
        parser.add_argument("--as-of", type=day, metavar="DATE", help="as it stood at the end of a past day")
        parser.add_argument("--decision", default="", metavar="N", help="as kept with a gate's Nth decision")

    def run(self, **options: Any) -> Output:
        records, figure, gate = records_on(self.program, options["as_of"]), options["figure"], options["gate"]
        asked = {"reader": self.actor, "decision": options["decision"]}
        if figure:
            if gate and not figure.upper().startswith(f"{gate.upper()}."):
                figure = f"{gate}.{figure}"
            found = find_trail(records, figure, **asked)
            return Output(found.as_json(), _text(found))
        lines = [each.as_line() for each in all_trails(records, gate=gate, **asked)]
        rows = ([each["figure"], Truncator(each["value"]).chars(LONGEST_VALUE)] for each in lines)
        return Output({"figures": lines}, table([_("Figure"), _("Value")], rows))


def _text(found: FoundTrail) -> str:
    trail = found.trail
    when = _("As kept with the decision of %(day)s.") if found.decision else _("From the records of %(day)s.")
    return paragraphs(
        [f"{trail.title}: {trail.value}", trail.note, trail.method, when % {"day": found.day}],
        (
            line
            for each in trail.origins
            for line in (each.label, f"    {each.says}" if each.says else "", behind(each.provenance))
        ),
    )
