"""Programs whose specialists draft through the real SDK, against the stand-in."""

import pytest

from agents.queries.snapshot import stored_table
from documents.rendering import stored_report
from orprogram.formats.texts import report_text
from orprogram.programs.actions.programs import change_settings
from tests.cast import Team, as_upload, run_jobs, small_project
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


def approve_plans(team):
    """The workers do all that they can, and whoever may signs each plan that waits."""
    run_jobs()
    team.approve_deliverables(kinds=["run_plan"])


def run_of(team, key="work"):
    """After the workers have done all that they can, with their plans approved."""
    approve_plans(team)
    return team.task(key).runs.first()


def outcomes(run):
    return [(each.piece, each.stage, each.outcome) for each in run.attempts.filter(purpose="draft")]


@pytest.fixture
def drafting(db, days, standin):
    """One staffing plan, about to be drafted."""
    return configure(one_task(), standin)


def plant(standin, *types, items=7, **settings):
    """A program with an accepted equipment register of class A pumps, and a task for each of `types`."""
    tasks = [{"key": each, "type": each, "gate": "G1", "duration_days": 5} for each in ("equipment", *types)]
    team = one_task(tasks=tasks)
    equipment = [{"tag": pump(n), "location": "P-1", "criticality": "A"} for n in range(1, items + 1)]
    team.submit("equipment", as_upload(equipment), "assets")
    return configure(team, standin, **settings)


def pump(number):
    return f"300-PU-{number:03d}"


def rows_of(submission):
    return list(stored_table(submission.type, submission.content_id))


def text_of(submission):
    return report_text(stored_report(submission.content_id)).text
