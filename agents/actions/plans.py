"""A plan's way from analysis to approval. These run within other actions, which have locked."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from agents.actions import run_states
from agents.actions.impasses import escalate_run
from agents.drafting.brief import Assumption
from agents.drafting.forms import Form
from agents.drafting.phases import Phase
from agents.drafting.plans import Assumed, Judged, PlanAnswer, why_not_routine
from agents.models import Attempt, Run
from agents.models.plans import Plan
from agents.queries.done_when import criteria_of, task_digest
from orprogram import clock
from orprogram.ledger.chain import digest
from orprogram.programs.models import Actor
from orprogram.programs.workstreams import Workstream
from orprogram.programs.writing import next_number, record
from orprogram.work.actions.approvals import request_approval
from orprogram.work.queries.approvals import lead_or_management

APPROVAL_KIND = "run_plan"


def assumes_too_much(run: Run, count: int) -> bool:
    return run.task.on_critical_path and count >= run.program.policy.critical_assumptions


def _put_forward(run: Run, form: Form[Any], stated: PlanAnswer, attempt: Attempt | None) -> None:
    program, task, number = run.program, run.task, next_number(run.program, "PLN")
    reasons = why_not_routine(form, stated, was_queued=run.plans.exclude(approval=None).exists())
    content = stated.model_dump() | {
        "left_out": [unit for unit in form.task_units if unit not in stated.scope],
        "criteria": criteria_of(task),
        "task_digest": task_digest(task),
    }
    sha256, approval = digest([number, content]), None
    if reasons:
        signing = Workstream.HSE if run.kind.safety_critical else Workstream(run.workstream)
        approval = request_approval(
            program,
            actor=run.specialist,
            kind=APPROVAL_KIND,
            subject=number,
            subject_hash=sha256,
            title=_("Plan for %(task)s") % {"task": task},
            summary=" ".join(reasons),
            seats=[lead_or_management(program, signing, [])],
            authors=[],
        )
    plan = program.run_plans.create(
        number=number,
        run=run,
        attempt=attempt,
        not_routine=reasons,
        approval=approval,
        made_at=clock.now(),
        **content,
    )
    record(run.specialist, "run_plan.made", plan, run=run.number, sha256=sha256, fast_path=not reasons)
    with run.tallying() as tally:
        tally.plans, tally.plan_attempts, tally.plan_findings = tally.plans + 1, 0, []
    run_states.enter(run, Phase.APPROVAL, " ".join([f"{number}.", *reasons]))
    if approval:
        run.faults, run.not_before = 0, None
        run_states.move(run, Run.State.PROPOSED, "run.proposed", reason=" ".join(reasons))
    else:
        run.plan = plan
        run_states.enter(run, Phase.EXECUTION, _("Fast path: the plan is routine, and has no assumption."))
        run_states.go_on(run)


def take_plan(run: Run, form: Form[Any], judged: Judged, attempt: Attempt, output: str) -> None:
    if judged.outcome == "refused":
        escalate_run(run, "refused")
    elif judged.plan and assumes_too_much(run, len(judged.plan.assumptions)):
        escalate_run(run, "assumptions", [f"{each.what}: {each.value}" for each in judged.plan.assumptions])
    elif judged.plan:
        _put_forward(run, form, judged.plan, attempt)
    else:
        with run.tallying() as tally:
            tally.plan_attempts, tally.plan_findings = tally.plan_attempts + 1, judged.findings
            is_over = (
                tally.repeats(["plan"], output) or tally.plan_attempts >= run.program.policy.plan_attempts
            )
        if is_over:
            escalate_run(run, "plan")
        else:
            run_states.go_on(run)


def plan_of_returned_draft(run: Run, form: Form[Any]) -> Plan | None:
    """For a rework, unless the task has changed or grown since that plan was approved."""
    if not run.occasion.startswith("returned:") or run.phases.filter(phase=Phase.APPROVAL).exists():
        return None
    last = run.task.runs.filter(state=Run.State.SUBMITTED).select_related("plan").first()
    if last is None or (plan := last.plan) is None or plan.task_digest != task_digest(run.task):
        return None
    return plan if set(form.task_units) <= {*plan.scope, *plan.left_out} else None


def go_on_under(run: Run, plan: Plan) -> None:
    run.plan, words = plan, {"plan": plan.number}
    run_states.enter(run, Phase.APPROVAL, _("It reworks a returned draft, under %(plan)s.") % words)
    run_states.enter(run, Phase.EXECUTION, _("%(plan)s was already approved.") % words)
    run_states.go_on(run)


def add_assumptions(run: Run, form: Form[Any], found: Sequence[Assumption]) -> None:
    """The draft is held, and a person is asked what they would have been asked had the plan said so."""
    plan = run.plan
    assert plan is not None
    assumed = [Assumed(**each) for each in (*plan.assumptions, *(one._asdict() for one in found))]
    stated = PlanAnswer(
        intent=plan.intent, scope=plan.scope, risks=plan.risks, assumptions=assumed, checks=plan.checks
    )
    _put_forward(run, form, stated, None)


def approve_plan(plan: Plan, actor: Actor) -> None:
    run = plan.run
    run.plan = plan
    run_states.enter(run, Phase.EXECUTION, _("%(plan)s was approved.") % {"plan": plan.number}, actor)
    run_states.move(run, Run.State.QUEUED, "run.plan_approved", actor=actor, plan=plan.number)


def plan_again(run: Run, why: str, actor: Actor | None = None) -> None:
    run_states.enter(run, Phase.ANALYSIS, why, actor)
    if run.counts.plans >= run.program.policy.plan_rounds:
        escalate_run(run, "plans")
    else:
        run_states.move(run, Run.State.QUEUED, "run.planning_again", actor=actor, reason=why)


def decline_plan(plan: Plan, actor: Actor, reason: str) -> None:
    run = plan.run
    run_states.add_note(run, _("Why your plan was declined"), reason, actor)
    plan_again(run, _("%(plan)s was declined.") % {"plan": plan.number}, actor)
