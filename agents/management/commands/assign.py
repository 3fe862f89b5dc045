import re
from argparse import ArgumentParser
from collections.abc import Iterator
from datetime import date
from typing import Any

from django.utils.translation import gettext as _

from agents.actions.assigning import Order, agents_named, assign, propose
from agents.queries.assignments import Assignment
from agents.routing.choices import find_choice
from orprogram.errors import NotFound, Refused
from orprogram.programs.command import ProgramCommand, paragraphs
from orprogram.programs.models import Gate
from orprogram.web.command import Output


def _choice_lines(assignment: Assignment) -> Iterator[str]:
    routing, shown = assignment.routing, assignment.as_json()
    parts = (f"{each['agent']} ({each['skill_group']})" for each in shown["contributions"])
    lines = {
        _("Agent"): shown["agent"],
        _("Skill group"): shown["skill_group"],
        _("Type"): shown["type"],
        _("Contributions"): ", ".join(parts),
        _("Gate"): shown["gate"],
        _("Finish by"): shown["due"],
        _("Method"): f"{routing.method} {routing.model}".strip(),
        _("Why not the model"): routing.fallback,
        _("Reason"): routing.reason,
        _("Runners-up"): ", ".join(each.key for each in routing.runners_up) or _("none"),
    }
    yield from (f"{label}: {text}" for label, text in lines.items() if text)


def _outcome_lines(assignment: Assignment) -> Iterator[str]:
    yield assignment.about_existing
    for task in assignment.created:
        yield _("Added %(task)s, due %(due)s.") % {"task": task, "due": task.due_date}
    if not assignment.would_be_a_twin:
        yield assignment.producer
        yield "" if assignment.created else _("This was a dry run, so no task was made.")


class Command(ProgramCommand):
    help = "Give work to a specialist, in plain words."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--task", required=True, metavar="WORDS", help="what is to be done")
        who = parser.add_mutually_exclusive_group()
        who.add_argument(
            "--agents", nargs="+", action="extend", metavar="LIST", help="who does it; several share it"
        )
        who.add_argument("--choice", metavar="AGENT/GROUP/TYPE", help="do the routing yourself")
        when = parser.add_mutually_exclusive_group()
        when.add_argument("--gate", help="the next gate, unless this or --due is given")
        when.add_argument("--due", type=date.fromisoformat, metavar="DATE")
        parser.add_argument("--dry-run", action="store_true", help="show the choice, and make no task")

    def _gate(self, code: str) -> Gate:
        if gate := self.program.gates.filter(code__iexact=code).first():
            return gate
        raise NotFound(_("There is no gate %(code)s.") % {"code": code})

    def run(self, **options: Any) -> Output:
        order = Order(
            options["task"],
            agents_named(re.findall(r"[^\s,\[\]]+", " ".join(options["agents"] or []))),
            self._gate(options["gate"]) if options["gate"] else None,
            options["due"],
        )
        choice = find_choice(options["choice"]) if options["choice"] else None
        try:
            assignment = propose(self.program, actor=self.actor, order=order, choice=choice)
        except Refused as refusal:
            if refusal.field != "agents" or order.agents or choice:
                raise
            hint = _("Use --agents with any of: %(agents)s.")
            agents = ", ".join(each.agent for each in self.program.workstreams)
            raise Refused(f"{refusal.message} {hint % {'agents': agents}}") from refusal
        routing, dry_run = assignment.routing, options["dry_run"]
        assignment = assign(self.program, actor=self.actor, order=order, routing=routing, dry_run=dry_run)
        return Output(assignment.as_json(), paragraphs(_choice_lines(assignment), _outcome_lines(assignment)))
