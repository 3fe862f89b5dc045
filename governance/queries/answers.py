"""What the orchestrator says when it is asked about a gate."""

from django.urls import reverse
from django.utils.translation import gettext as _

from agents.queries.answers import listed
from agents.queries.snapshot import Snapshot
from agents.routing.questions import Answer, Question, Source
from governance.queries.gates import evaluate, next_gate
from orprogram.programs.models import Gate, Program

ASKING = "gate when date planned target status stand how ready readiness passed holding holds blocking way"


def _dated(gate: Gate) -> str:
    line = _("%(gate)s was passed on %(day)s.") if gate.passed_on else _("%(gate)s is planned for %(day)s.")
    return line % {"gate": gate, "day": gate.passed_on or gate.target_date}


def _standing(gate: Gate) -> Answer:
    """It names the criteria and not their evidence, which the gate's page shows to each reader as it may."""
    source = Source(str(gate), reverse("gate", args=[gate.program.code, gate.code]))
    if gate.passed_on:
        return Answer(_dated(gate), [source])
    review = evaluate(gate)
    words = {"readiness": review.readiness, "recommendation": _(review.recommendation)}
    standing = _("Readiness is %(readiness)s%%, and the recommendation is: %(recommendation)s.") % words
    lines = [_("Not met: %(criterion)s.") % {"criterion": each.title} for each in review.in_the_way]
    return listed(f"{_dated(gate)} {standing}", lines, [source])


def about_a_gate(question: Question, snapshot: Snapshot) -> Answer | None:
    program = snapshot.program
    for gate in program.gates.all():
        by_code = question.is_only_about(gate.code, f"{ASKING} {gate.name}")
        if by_code or question.is_only_about(f"{gate.name} gate", ASKING):
            return _standing(gate)
    ahead = next_gate(program) if question.is_only_about("next gate", ASKING) else None
    return _standing(ahead) if ahead else None


def the_gates(program: Program) -> Answer:
    ahead = next_gate(program)
    lines = (_standing(gate).text if gate == ahead else _dated(gate) for gate in program.gates.all())
    return Answer("\n".join(lines), [Source(_("Gates"), reverse("gates", args=[program.code]))])
