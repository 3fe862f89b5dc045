"""The messages that go with a readiness report. These run within its action."""

from collections.abc import Iterator, Sequence
from datetime import date

from django.urls import reverse
from django.utils.translation import gettext as _

from governance.gates.review import Review
from governance.gates.tracking import AtRisk, Tracked, Tracker
from governance.models import Outcome
from governance.models.cycle import GateStep
from governance.queries.tracking import address_of
from orprogram.programs.models import Actor, Gate, Role
from orprogram.programs.workstreams import Priority
from orprogram.work.actions.inbox import notify, settle

MOST_NAMED = 15


def _key(gate: Gate) -> str:
    return f"submissions:{gate.code}:"


def _listed(heading: str, lines: Sequence[str]) -> str:
    rest = [_("And %(count)d more.") % {"count": len(lines) - MOST_NAMED}] if lines[MOST_NAMED:] else []
    return "\n".join([heading, *(f"- {line}" for line in (*lines[:MOST_NAMED], *rest))]) if lines else ""


def tell_of_readiness(step: GateStep, review: Review, tracker: Tracker) -> None:
    words = {
        "gate": step.gate,
        "colours": tracker.in_words,
        "advice": Outcome(review.recommendation).label.lower(),
        "ready": review.readiness,
    }
    summary = _(
        "Deliverables: %(colours)s. Readiness is %(ready)s%%, and the evidence recommends: %(advice)s."
    )
    at_risk = _listed(_("At risk:"), [f"{each.label} ({each.owner})" for each in tracker.at_risk])
    notify(
        step.program,
        f"readiness:{step.gate.code}:{step.round}",
        to=[Role.MANAGER],
        cc=[Role.DIRECTOR],
        subject=_("Readiness report: %(gate)s") % words,
        body=f"{summary % words}\n\n{at_risk}".strip(),
        link=step.revision.get_absolute_url() if step.revision else "",
        tags=["gate"],
        skill_group="governance",
    )


def _request(gate: Gate, owed: list[Tracked], at_risk: list[AtRisk], cut_off: date | None) -> Iterator[str]:
    words = {
        "gate": gate,
        "target": gate.target_date,
        "day": cut_off,
        "time": f"{gate.program.policy.cut_off_at:%H:%M}",
    }
    yield _("%(gate)s is planned for %(target)s.") % words
    if cut_off:
        yield _("Its evidence is cut off on %(day)s at %(time)s. Have your work approved by then.") % words
    yield _listed(_("Still to hand in:"), [f"{each.number} {each.title} ({each.progress}%)" for each in owed])
    if at_risk:
        yield _listed(_("At risk:"), [f"{each.label}. {each.why}" for each in at_risk])
        yield _("What is blocking? Reply with the cause, what you will do about it, and the day you expect.")


def request_submissions(step: GateStep, tracker: Tracker, cut_off: date | None) -> None:
    """One message for each workstream that still owes something."""
    gate, program = step.gate, step.program
    for workstream in program.workstreams:
        owed = list(tracker.owed_by(workstream))
        at_risk = [each for each in tracker.at_risk if each.workstream == workstream]
        if not (owed or at_risk):
            continue
        assigned = program.tasks.filter(number__in=[each.number for each in owed]).select_related("assignee")
        subject = (
            _("Urgent: final submissions for %(gate)s by %(day)s. What is blocking?")
            if at_risk
            else _("Final submissions for %(gate)s by %(day)s")
        )
        notify(
            program,
            f"{_key(gate)}{step.round}:{workstream.value}",
            to=[address_of(workstream)],
            cc=[task.assignee.address for task in assigned if task.assignee],
            subject=subject % {"gate": gate.code, "day": cut_off or gate.target_date},
            body="\n\n".join(filter(None, _request(gate, owed, at_risk, cut_off))),
            link=reverse("gate-tracker", args=[program.code, gate.code]),
            priority=Priority.CRITICAL if at_risk else Priority.HIGH,
            requires_action=True,
            tags=["gate"],
            skill_group="governance",
        )


def settle_requests(gate: Gate, actor: Actor) -> None:
    """A newer request, a cut-off or a decision makes them moot."""
    settle(gate.program.messages.filter(key__startswith=_key(gate)), actor)
