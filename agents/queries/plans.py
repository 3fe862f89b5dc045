"""A run's plans and phases, for its page, REST and command."""

from collections.abc import Iterator

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from agents.models import Run
from agents.models.plans import PhaseChange, Plan


def plans_of(run: Run) -> list[Plan]:
    """Oldest first: the one that a rework took on, and then its own."""
    inherited = Plan.objects.filter(pk=run.plan_id or 0)
    return list((run.plans.all() | inherited).select_related("approval", "attempt", "run"))


def phases_of(run: Run) -> QuerySet[PhaseChange]:
    return run.phases.select_related("actor__user", "actor__on_behalf_of")


def plan_lines(run: Run) -> Iterator[str]:
    yield _("Phases: %(phases)s.") % {"phases": " → ".join(map(str, phases_of(run)))}
    for plan in plans_of(run)[-1:]:
        how = (
            f"{plan.approval.number}, {plan.approval.get_state_display()}"
            if plan.approval
            else _("fast path")
        )
        yield f"{plan} ({how}): {plan.intent}"
        parts = {
            _("Scope"): plan.scope,
            _("Left out"): plan.left_out,
            _("Risks"): plan.risks,
            _("Assumptions"): [f"{each['what']}: {each['value']}" for each in plan.assumptions],
            _("Checks"): plan.checks,
        }
        yield from (f"{label}: {'; '.join(texts)}" for label, texts in parts.items() if texts)
