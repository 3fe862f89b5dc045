from orprogram.work.actions.approvals import reject
from orprogram.work.actions.planning import add_task
from tests.agents.drafting.support import configure, one_task, run_of
from tests.cast import run_jobs


def last(team, key="work"):
    """The task's latest submission, once the workers have done all that they can."""
    run_of(team, key)
    return team.task(key).submissions.first()


def states(submission):
    return [(each.reviewer, each.state) for each in submission.peer_reviews.all()]


def turn_down(team, submission, by="operations"):
    approval = submission.standing.approval
    reject(approval, actor=getattr(team, by), subject_hash=approval.subject_hash, comment="Too thin.")
    run_jobs()


def another(team, key, type="staffing_plan", **more):
    plan = {"actor": team.manager, "gate": team.gate("G1"), "workstream": "operations"}
    add_task(team.program, title=key, key=key, type=type, **plan | more)
    return last(team, key)


def trusted(standin):
    """Operations has had five tasks approved by its peer."""
    team = configure(one_task(count=5), standin)
    run_of(team)
    return team
