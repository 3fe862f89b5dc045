"""Runs in each state, for tests that sweep every URL of a program that has other work too."""

from django.test import override_settings

from agents.actions.consulting import consult, keep
from agents.actions.pauses import pause_drafting
from agents.actions.runs import request_draft
from agents.drafting.prose_form import ProseAnswer
from agents.orchestrator.drafting import start_queued
from agents.orchestrator.steps import take_step
from orprogram.llm.types import Request
from orprogram.work.actions.approvals import approve
from orprogram.work.actions.planning import add_task
from tests.agents.drafting.support import configure
from tests.cast import run_jobs
from tests.standin import author
from tests.standin.server import StandIn

BARE = author.saying("The total FTE will be 285.")
QUESTION = "How many supervisors have been hired?"
ASKING = author.changed(lambda answer: answer.update(missing_records=[QUESTION]))


def _drafted(team, task):
    """Without the orchestrator, which would have the program's other tasks drafted too."""
    run = request_draft(task, actor=team.manager)
    start_queued(team.program)
    while (run := task.runs.get()).state == "running":
        take_step(run, run.step)
        if (run := task.runs.get()).state == "proposed":
            approval = run.plans.last().approval
            approve(approval, actor=team.hse, subject_hash=approval.subject_hash)
            start_queued(team.program)
    return run


def confidential_attempt(program, prompt):
    exchange = consult(program, Request(system=(), prompt=prompt, schema=ProseAnswer))
    about = {"workstream": "operations", "purpose": "draft", "outcome": "passed", "prompt_version": ""}
    return keep(program, exchange, confidential=True, **about)


def furnish_runs(team, secret="A salary.", assignee=None):
    """It leaves drafting paused, so that nothing asks for the stand-in once it has stopped."""
    types = ("staffing_plan", "staffing_plan", "staffing_plan", "staffing_plan", "risks")
    plan = {"actor": team.manager, "gate": team.gate("G3"), "assignee": assignee}
    added = [
        add_task(team.program, title=f"Drafted {n}", type=type, workstream=workstream, **plan)
        for n, (type, workstream) in enumerate(zip(types, [*["operations"] * 4, "hse"], strict=True))
    ]
    run_jobs()
    undrafted, *tasks = (team.task(each.key) for each in added)
    blank = author.changed(lambda answer: answer["rows"][1].update(controls=""))
    scripts = {"handed_in": [], "escalated": [BARE] * 3, "waiting": [ASKING], "escalated_rows": [blank] * 3}
    with StandIn() as standin, override_settings(**standin.settings):
        configure(team, standin, canary_tasks=1)
        made = {"undrafted": undrafted}
        for task, (name, script) in zip(tasks, scripts.items(), strict=True):
            standin.script(*script)
            made[name] = _drafted(team, team.task(task.key))
        standin.script("{}")
        made["confidential_attempt"] = confidential_attempt(team.program, secret)
    pause_drafting(team.program, team.program.policy, "The key was refused.")
    return made
