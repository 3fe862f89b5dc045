"""A small program whose G0 was passed on a headcount that has changed since."""

import pytest

from governance.actions.decisions import decide_gate
from governance.queries.gates import evaluate
from orprogram.facts.actions import propose_change
from tests.cast import run_jobs

FTE, PAYROLL = "workforce.total_fte", "workforce.payroll_annual_estimate"
ROOT = "/programs/SP/"


def decide(team, gate, outcome, **terms):
    seen = evaluate(team.gate(gate)).evidence_hash
    decide_gate(team.gate(gate), actor=team.director, outcome=outcome, evidence_hash=seen, **terms)
    run_jobs()


def finish_g0(team):
    team.write("survey", by="hse")
    charter = team.write("charter", by="operations", facts={FTE: None, PAYROLL: None})
    team.approve(charter.standing.approval, by="manager")


def change_facts(team, values):
    change = propose_change(team.program, actor=team.operations, values=values, reason="The roster study.")
    team.approve(change.approval, by="manager")


@pytest.fixture
def outdated(team, days):
    """Passed on Monday 21 December. On the Tuesday, two facts that the charter cites changed."""
    finish_g0(team)
    decide(team, "G0", "pass")
    days.pass_by(1)
    change_facts(team, {FTE: 320, PAYROLL: 29_500_000})
    return team
