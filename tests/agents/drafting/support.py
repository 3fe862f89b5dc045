"""Programs whose specialists draft through the real SDK, against the stand-in."""

import pytest

from orprogram.programs.actions.programs import change_settings
from tests.cast import Team, run_jobs, small_project
from tests.standin import author


def configure(team, standin, **settings):
    """Name the model. Nothing is drafted until jobs are next run."""
    standin.author = author.sound
    values = {"model_provider": "anthropic", "model_name": standin.model, **settings}
    change_settings(team.program, actor=team.director, values=values)
    return team


def one_task(type="staffing_plan", agent="agent-operations", count=1, **changes):
    """A program whose tasks `work`, `work2`, ... are independent, and no gate's deliverables."""
    tasks = [
        {"key": f"work{n if n > 1 else ''}", "type": type, "agent": agent, "gate": "G1", "duration_days": 5}
        | {"title": f"Work {n}"}
        for n in range(1, count + 1)
    ]
    gates = [{"gate": "G1", "name": "Strategy", "target_date": "2027-03-31", "deliverables": []}]
    return Team(small_project(tasks=tasks, gates=gates) | changes)


def run_of(team, key="work"):
    """After the workers have done all that they can."""
    run_jobs()
    return team.task(key).runs.first()


def outcomes(run):
    return [(each.piece, each.stage, each.outcome) for each in run.attempts.filter(purpose="draft")]


@pytest.fixture
def drafting(db, days, standin):
    """One staffing plan, about to be drafted."""
    return configure(one_task(), standin)
