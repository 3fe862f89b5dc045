from agents.actions.pauses import pause_agents
from agents.actions.returns import rescope_task
from agents.actions.runs import retry_run
from tests.agents.drafting.support import configure, one_task, run_of
from tests.agents.reviews.support import another, last, turn_down
from tests.standin.asides import review

SHORT = {"sections": []}


def three_tasks(standin, days):
    """Ten days of operations' work.

    work: a bad plan, a failed attempt and a good retry; accepted after three hours, ten days ago.
    returned: sound at once; returned by its peer, reworked, returned by its lead, and given to a person.
    stuck: fails twice alike and is escalated; passes when a person retries it.
    """
    team = configure(one_task(), standin, input_price=3, output_price=15, canary_days=100, canary_tasks=100)
    standin.script_aside("plan", {})
    standin.script(SHORT)
    submission = last(team)
    days.pass_by(hours=3)
    team.approve(submission.standing.approval, "operations")
    days.pass_by(10)
    standin.script_aside("review", review.returning())
    turn_down(team, another(team, "returned"))
    rescope_task(team.task("returned"), actor=team.manager, reason="Vague", assignee=team.operations.user)
    standin.script(SHORT, SHORT)
    another(team, "stuck")
    retry_run(run_of(team, "stuck"), actor=team.operations, guidance="Write every section.")
    run_of(team, "stuck")
    pause_agents(team.program, actor=team.manager, reason="To look", workstream="operations")
    return team
