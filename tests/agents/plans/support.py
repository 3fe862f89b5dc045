from orprogram.work.actions.approvals import reject
from tests.cast import run_jobs
from tests.standin import author
from tests.standin.asides.plan import SOUND

STUCK = {
    "understood": "A staffing plan is wanted.",
    "tried": "I searched for a roster.",
    "stuck": "No roster can be found.",
    "would_help": "The shift pattern.",
}
INDUCTION = {"what": "length of induction", "value": "6 weeks"}


def plan(**changes):
    return SOUND | changes


def adding(**fields):
    return author.changed(lambda answer: answer.update(fields))


def unattended(team, key="work"):
    """The task's run, once the workers have done all that they can with nobody signing."""
    run_jobs()
    return team.task(key).runs.first()


def phases(run):
    return [each.phase for each in run.phases.all()]


def decline(team, run, reason="Do not assume that."):
    approval = run.plans.last().approval
    reject(approval, actor=team.operations, subject_hash=approval.subject_hash, comment=reason)
