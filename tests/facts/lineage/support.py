from orprogram.facts.actions import propose_change
from orprogram.facts.lineage.confirming import confirm_deliverables
from orprogram.facts.lineage.reading import Lineage
from tests.cast import run_jobs

FTE = "workforce.total_fte"
PAYROLL = "workforce.payroll_annual_estimate"


def accept_all(team, facts=(FTE,)):
    """Facts → survey → charter → plan, and a report apart."""
    team.write("survey", "hse", facts=dict.fromkeys(facts))
    team.write("charter", "operations", facts={})
    team.approve_deliverables()
    team.write("plan", "operations", facts={})
    team.write("report", "execution", facts={})
    return team


def propose(team, values):
    return propose_change(team.program, actor=team.operations, values=values, reason="More crews")


def change(team, values):
    team.approve(propose(team, values).approval, "manager")


def confirm(team, *keys, by, reason="Nothing in it depends on that.", **more):
    tasks = [team.task(key) for key in keys]
    given = confirm_deliverables(team.program, actor=getattr(team, by), tasks=tasks, reason=reason, **more)
    run_jobs()
    return given


def stale(team):
    """In the order of rework. The tasks' own marks must agree."""
    keys = [task.key for each in Lineage(team.program).rework.values() for task in each.product.tasks]
    assert set(keys) == set(team.program.tasks.exclude(stale_reason="").values_list("key", flat=True))
    return keys


def told(team, address, tag="rework"):
    messages = team.program.messages.filter(recipients__address=address).order_by("pk")
    return [each for each in messages if tag in each.tags]
