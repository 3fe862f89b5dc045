from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from typing import Any

from django.utils.translation import gettext as _

from governance.actions.watches import watch_item
from governance.gates.tracking import AtRisk, Tracked
from governance.queries.gates import find_gate, next_gate
from governance.queries.tracking import tracker_of
from orprogram.errors import Unreadable
from orprogram.programs.command import ProgramCommand, paragraphs, table
from orprogram.web.command import Output


class Command(ProgramCommand):
    help = "Show a gate's deliverables by colour and what is at risk, or flag a watch item."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--gate", metavar="G", help="the next one, if left out")
        parser.add_argument("--watch", metavar="ITEM", help="flag this task or criterion as a watch item")
        parser.add_argument("--note", help="what is being done about it; an empty one stops the watch")

    def run(self, **options: Any) -> Output:
        code = options["gate"]
        if (gate := next_gate(self.program) if code is None else find_gate(self.program, code)) is None:
            raise Unreadable(_("Every gate has been passed. Name one with --gate."))
        if (options["watch"] is None) != (options["note"] is None):
            raise Unreadable(_("--watch and --note go together."))
        if options["watch"] is not None:
            watch_item(gate, options["watch"], actor=self.actor, note=options["note"])
        tracker = tracker_of(gate)
        words = {"gate": gate, "day": gate.target_date, "colours": tracker.in_words}
        text = paragraphs(
            _("%(gate)s, target %(day)s. Deliverables: %(colours)s.") % words,
            _deliverables(tracker.deliverables),
            _at_risk(tracker.at_risk),
        )
        return Output(tracker.as_json(gate.code), text)


def _deliverables(tasks: Sequence[Tracked]) -> str:
    return table(
        [
            *(_("Task"), _("Deliverable"), _("Contributors"), _("Progress"), _("Colour")),
            *(_("FM check"), _("Due"), _("Expected"), _("Risk")),
        ],
        (
            [
                *(each.number, each.title, each.contributor_names, f"{each.progress}%", each.colour.label),
                *(each.fm_result, each.due, each.expected_finish),
                (_("watched") if each.watch else _("at risk")) if each.at_risk else "",
            ]
            for each in tasks
        ),
    )


def _at_risk(items: Sequence[AtRisk]) -> Iterator[str]:
    yield _("At risk:") if items else _("Nothing is at risk.")
    for each in items:
        yield f"  {each.label} ({each.owner}): {each.why}"
        yield from (f"    {line}" for line in each.mitigation.splitlines())
